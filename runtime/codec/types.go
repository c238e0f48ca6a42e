package codec

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/decimal"
)

// Types is a set of JSON types.
type Types uint8

// The JSON types. TypeNumber takes integers too.
const (
	TypeString Types = 1 << iota
	TypeInteger
	TypeNumber
	TypeBoolean
	TypeArray
	TypeObject
	TypeNull

	AnyType = TypeString | TypeNumber | TypeBoolean | TypeArray | TypeObject | TypeNull

	numeric = TypeInteger | TypeNumber
)

func (t Types) describe() string {
	if t == AnyType {
		return "a JSON value"
	}
	var names []string
	for i, name := range [...]string{"a string", "an integer", "a number", "a boolean", "an array", "an object", "null"} {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// typeAt returns the types that a value starting with c may have.
func typeAt(c byte) Types {
	switch {
	case c == '"':
		return TypeString
	case c == '{':
		return TypeObject
	case c == '[':
		return TypeArray
	case c == 't' || c == 'f':
		return TypeBoolean
	case c == 'n':
		return TypeNull
	case startsNumber(c):
		return numeric
	}
	return 0
}

// holds reports whether the well-formed value is of one of the types.
func (t Types) holds(value string) bool {
	found := t & typeAt(value[0])
	if found == TypeInteger {
		n, _ := decimal.Parse(value)
		return n.IsInteger()
	}
	return found != 0
}

// Range bounds a count of characters, items or properties. The zero Range admits any.
type Range struct {
	least int
	limit uint // one past the most; 0 for no limit
}

// AtLeast admits n or more.
func AtLeast(n int) Range { return Range{least: n} }

// AtMost admits up to n.
func AtMost(n int) Range { return Range{limit: uint(n) + 1} }

// Between admits from least to most.
func Between(least, most int) Range { return Range{least: least, limit: uint(most) + 1} }

func (b Range) holds(n int) bool { return n >= b.least && uint(n) <= b.limit-1 }

// surelyHolds reports whether a string of so many bytes has a fitting count of characters, whatever they are.
func (b Range) surelyHolds(bytes int) bool {
	return uint(bytes) <= b.limit-1 && (bytes+utf8.UTFMax-1)/utf8.UTFMax >= b.least
}

// hasRoomFor reports whether the item of index i is within the most.
func (b Range) hasRoomFor(i int) bool { return uint(i) < b.limit-1 }

// describe completes "a string" or "an array".
func (b Range) describe(one, many string) string {
	most := int(b.limit - 1)
	switch {
	case b == Range{}:
		return ""
	case b.limit == 0:
		return " of at least " + counted(b.least, one, many)
	case b.least == 0:
		return " of at most " + counted(most, one, many)
	case b.least == most:
		return " of exactly " + counted(most, one, many)
	}
	return " of " + strconv.Itoa(b.least) + " to " + counted(most, one, many)
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
