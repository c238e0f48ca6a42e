package codec

import (
	"hash/maphash"
	"strconv"

	"github.com/toolgen/toolgen/internal/decimal"
)

// digest stands for a JSON value: equal values have equal digests, whatever their
// key order, escapes or way of writing a number. It has 128 bits under seeds that
// a caller cannot know, so unequal values do not meet.
type digest [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func digestOf(s string) digest {
	return digest{maphash.String(seeds[0], s), maphash.String(seeds[1], s)}
}

// then returns the digest of d followed by next.
func (d digest) then(next digest) digest {
	pair := [2]digest{d, next}
	return digest{maphash.Comparable(seeds[0], pair), maphash.Comparable(seeds[1], pair)}
}

// digest reads any value.
func (r *Reader) digest() digest {
	c := r.peek()
	sum := digest{uint64(typeAt(c))}
	switch {
	case c == '"':
		return sum.then(digestOf(r.text()))
	case c == '[':
		r.items(func(int) { sum = sum.then(r.digest()) })
	case c == '{':
		var members digest
		r.members(func(key string) {
			member := digestOf(key).then(r.digest())
			members[0] += member[0]
			members[1] += member[1]
		})
		sum = sum.then(members)
	case startsNumber(c):
		n, _ := decimal.Parse(r.scanNumber().text)
		sum[1] = uint64(n.Exponent*4 + n.Sign())
		sum = sum.then(digestOf(n.Digits))
	default:
		sum[1] = uint64(c)
		r.skip(lax)
	}
	return sum
}

// uniqueItems reads an array, and refuses the first item that repeats another once both are repaired.
func (r *Reader) uniqueItems(read func(i int)) int {
	seen := map[digest]int{}
	// The first item waits for a second, so that a chain of lone items is not digested once for each level.
	var waiting, repeat string
	add := func(item string, i int) {
		var sum digest
		r.within(item, func() { sum = r.digest() })
		if earlier, found := seen[sum]; found {
			repeat = "item " + strconv.Itoa(i) + " repeats item " + strconv.Itoa(earlier)
		}
		seen[sum] = i
	}
	n := r.items(func(i int) {
		if r.full() {
			r.skip(lax)
			return
		}
		item, valid := r.capture(func() { read(i) })
		switch {
		case !valid || repeat != "":
		case i == 0:
			waiting = item
		default:
			if waiting != "" {
				add(waiting, 0)
				waiting = ""
			}
			add(item, i)
		}
	})
	if repeat != "" {
		r.problem("expected an array with no item twice, but " + repeat)
	}
	return n
}
