package codec

import (
	"hash/maphash"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/decimal"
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

// text returns a JSON string that stands for the same value as d.
func (d digest) text() string {
	return `"` + strconv.FormatUint(d[0], 32) + "-" + strconv.FormatUint(d[1], 32) + `"`
}

// uniqueItems reads an array, and refuses the first item that repeats another once both are repaired.
func (r *Reader) uniqueItems(length Range, read func(i int)) int {
	// Inside another such array, this one's digest stands in for it, so that no level digests it again.
	start, nested := r.pos, r.recording == forDigest
	seen := map[digest]int{}
	var whole digest
	var waiting, repeat string // a lone item needs no digest, so the first waits for a second
	add := func(item string, i int) {
		var sum digest
		r.within(item, func() { sum = r.digest() })
		if earlier, found := seen[sum]; found {
			repeat = "item " + strconv.Itoa(i) + " repeats item " + strconv.Itoa(earlier)
		}
		if seen[sum] = i; nested {
			whole = whole.then(sum)
		}
	}
	n := r.items(func(i int) {
		if r.full() || !length.hasRoomFor(i) {
			r.skip(lax)
			return
		}
		item, valid := r.capture(forDigest, func() { read(i) })
		switch {
		case !valid || repeat != "":
		case i == 0 && !nested:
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
	if nested {
		r.replace(start, whole.text())
	}
	return n
}
