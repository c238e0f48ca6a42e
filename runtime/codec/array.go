package codec

import (
	"strconv"
	"unsafe"

	"github.com/toolgen/toolgen/internal/wire"
)

// ArrayRules constrain an array.
type ArrayRules struct {
	Length Range
	Unique bool
}

// Slice reads an array into *s. For each item it appends a zero value, and calls read with its index.
func Slice[S ~[]E, E any](r *Reader, s *S, rules ArrayRules, read func(i int)) {
	*s = S{}
	size := int(unsafe.Sizeof((*s)[0]))
	var start, counted int
	r.array(rules, func(i int) {
		if i == cap(*s) {
			if i == 0 {
				start = r.pos
			}
			r.spend((i + 1 - counted) * size)
			counted = i + 1
			*s = append(make(S, 0, r.capacity(i, size, start)), *s...)
		}
		*s = (*s)[:i+1]
		r.holds(size)
		read(i)
	})
	r.spend((len(*s) - counted) * size)
}

// capacity is how many items of a size to make room for, when n have been read since start and one more is counted.
func (r *Reader) capacity(n, size, start int) int {
	const first, short, small = 4, 32, 32
	switch {
	case n == 0 && size > small && r.large:
		return 1 // There may be a great many such arrays.
	case n == 0:
		return first
	case n >= short || r.large:
		return n + 1 + min(n-1, r.room/max(size, 1))
	}
	// A short array that goes on like this to the input's end is spared two rounds of doubling.
	return min(short, max(n+first, n+1+(len(r.data)-r.pos)/((r.pos-start)/n)))
}

// Array reads an array of exactly n items, and calls read with the index of each.
func (r *Reader) Array(n int, unique bool, read func(i int)) {
	r.array(ArrayRules{Length: Between(n, n), Unique: unique}, read)
}

// array skips the items past the most that it admits, so that they take no memory.
func (r *Reader) array(rules ArrayRules, read func(i int)) {
	if r.peek() != '[' {
		if !r.unquote(TypeArray, func() { r.array(rules, read) }) {
			r.notArray(rules)
		}
		return
	}
	var n int
	// A rewrite follows a check that passed, and its defaults could make two items equal.
	if rules.Unique && r.options.Rewrite == wire.NoRewrite {
		n = r.uniqueItems(rules.Length, read)
	} else {
		outer := r.inUnique
		r.inUnique = outer || rules.Unique
		for more := r.open(']'); more; more = r.more(']') {
			first := len(r.notes)
			if r.full() || !rules.Length.hasRoomFor(n) {
				r.skip(lax)
			} else {
				read(n)
			}
			r.underIndex(first, n)
			n++
		}
		r.inUnique = outer
	}
	if !rules.Length.holds(n) {
		r.problem("expected an array" + rules.Length.describe("item", "items") + ", got " + strconv.Itoa(n))
	}
}

func (r *Reader) notArray(rules ArrayRules) {
	isItem := r.peek() != 'n' && placeholderAt(r.data[r.pos:]) == "" && rules.Length.holds(1)
	if r.mismatch("an array" + rules.Length.describe("item", "items")); isItem && !r.muted() && !r.broken && len(r.notes) > 0 {
		r.notes[len(r.notes)-1].Message += "; even one item goes in square brackets"
	}
}
