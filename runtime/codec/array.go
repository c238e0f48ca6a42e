package codec

import (
	"strconv"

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
	var start int
	r.array(rules, func(i int) {
		if i == 0 {
			start = r.pos
		}
		if i == cap(*s) {
			*s = append(make(S, 0, capacity(i, r.pos-start, len(r.data)-r.pos)), *s...)
		}
		*s = (*s)[:i+1]
		read(i)
	})
}

// capacity is how many items to make room for, when n have taken some bytes of the input and others are left.
func capacity(n, taken, left int) int {
	const first, short = 4, 32
	if n == 0 || n >= short {
		return max(first, 2*n)
	}
	// A short array that goes on like this to the input's end is spared two rounds of doubling.
	return min(short, max(n+first, n+1+left/(taken/n)))
}

// Array reads an array of exactly n items, and calls read with the index of each.
func (r *Reader) Array(n int, unique bool, read func(i int)) {
	r.array(ArrayRules{Length: Between(n, n), Unique: unique}, read)
}

// array skips the items past the most that it admits, so that they take no memory.
func (r *Reader) array(rules ArrayRules, read func(i int)) {
	if r.peek() != '[' {
		if !r.unquote(TypeArray, func() { r.array(rules, read) }) {
			r.mismatch("an array" + rules.Length.describe("item", "items"))
		}
		return
	}
	var n int
	// A rewrite follows a check that passed, and its defaults could make two items equal.
	if rules.Unique && r.options.Rewrite == wire.NoRewrite {
		n = r.uniqueItems(rules.Length, read)
	} else {
		n = r.items(func(i int) {
			if r.full() || !rules.Length.hasRoomFor(i) {
				r.skip(lax)
			} else {
				read(i)
			}
		})
	}
	if !rules.Length.holds(n) {
		r.problem("expected an array" + rules.Length.describe("item", "items") + ", got " + strconv.Itoa(n))
	}
}
