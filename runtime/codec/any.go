package codec

import (
	"strconv"
	"strings"
	"unsafe"
)

// Skip checks that the next value is of one of the types, and moves past it.
func (r *Reader) Skip(types Types) {
	if types&TypeString != 0 || !r.unquote(types, func() { r.Skip(types) }) {
		r.ofTypes(types, func() { r.skip(strict) })
	}
}

// Any reads a value of one of the types as encoding/json would, except that
// plain digits that a float64 cannot hold exactly become an int64 or a uint64.
func (r *Reader) Any(types Types) (value any) {
	r.ofTypes(types, func() { value = r.anyValue() })
	return value
}

func (r *Reader) ofTypes(types Types, read func()) {
	if typeAt(r.peek())&types == 0 {
		r.mismatch(types.describe())
		return
	}
	start := r.pos
	read()
	if !r.broken && !types.holds(r.data[start:r.pos]) {
		r.expected(types.describe(), start)
	}
}

func (r *Reader) anyValue() any {
	switch c := r.peek(); {
	case r.full():
	case c == '"':
		text := r.own(r.scanString())
		r.spend(headerBytes + len(text))
		return text
	case c == 't' || c == 'f':
		return r.boolean()
	case startsNumber(c) && r.onlyFloats:
		return r.protoNumber()
	case startsNumber(c):
		r.spend(wordBytes)
		return r.anyNumber()
	case c == '[':
		var items []any
		r.spend(int(unsafe.Sizeof(items)))
		Slice(r, &items, ArrayRules{}, func(i int) { items[i] = r.anyValue() })
		return items
	case c == '{':
		members := map[string]any{}
		r.spend(mapBytes)
		r.members(func(key string) {
			if r.full() {
				r.skip(lax)
				return
			}
			before := len(members)
			r.spend(len(key) + entryBytes(before+1, 2*headerBytes))
			if members[r.keep(key)] = r.anyValue(); len(members) == before {
				r.problem(repeatedKey)
			}
		})
		return members
	}
	r.skip(lax)
	return nil
}

func (r *Reader) anyNumber() any {
	start := r.pos
	n := r.scanNumber()
	value, fits := n.float(64)
	if fits && (n.short || strings.ContainsAny(n.text, ".eE") || strconv.FormatFloat(value, 'f', 0, 64) == n.text) {
		if r.wantsCanonical() {
			r.respellAnyFloat(start, value)
		}
		return value
	}
	if signed, err := strconv.ParseInt(n.text, 10, 64); err == nil {
		return signed
	}
	if unsigned, err := strconv.ParseUint(n.text, 10, 64); err == nil {
		return unsigned
	}
	r.expected("a number that 64 bits can hold", start)
	return nil
}
