package codec

import (
	"strconv"
	"strings"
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
		return r.own(r.scanString())
	case c == 't' || c == 'f':
		return r.boolean()
	case startsNumber(c):
		return r.anyNumber()
	case c == '[':
		items := []any{}
		r.items(func(int) { items = append(items, r.anyValue()) })
		return items
	case c == '{':
		members := map[string]any{}
		r.members(func(key string) {
			before := len(members)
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
