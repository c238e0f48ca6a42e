package compat

import (
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// bound is a limit from below. An upper limit is held negated, so that one set of rules serves both.
type bound struct {
	keyword, text string // as written
	value         decimal.Number
	exclusive     bool
}

// maxRoundedDigits keeps a bound such as 1e99999999 from being written out in full.
const maxRoundedDigits = 400

func negate(n decimal.Number) decimal.Number {
	n.Negative = n.Sign() > 0
	return n
}

// implies reports whether all that meets b meets other. Nil means no limit.
func (b *bound) implies(other *bound) bool {
	if b == nil || other == nil {
		return other == nil
	}
	order := b.value.Compare(other.value)
	return order > 0 || order == 0 && (b.exclusive || !other.exclusive)
}

func tighter(a, b *bound) *bound {
	if a.implies(b) {
		return a
	}
	return b
}

// rounded returns the least integer that meets b, as a bound.
func (b *bound) rounded() *bound {
	if b == nil || b.value.IsInteger() && !b.exclusive {
		return b
	}
	n := b.value
	length := max(len(n.Digits)+n.Exponent, 0)
	if length > maxRoundedDigits {
		return b
	}
	whole, _ := new(big.Int).SetString("0"+(n.Digits + strings.Repeat("0", length))[:length], 10)
	if n.Negative {
		whole.Neg(whole)
	}
	// Dropping the fraction of a negative number has already moved it up.
	if !n.Negative || n.IsInteger() {
		whole.Add(whole, big.NewInt(1))
	}
	value, _ := decimal.Parse(whole.String())
	return &bound{value: value}
}

func (s *shape) bound(upper bool) *bound {
	if upper {
		return s.upper
	}
	return s.lower
}

// meets reports whether every value of s is within limit.
func (s *shape) meets(limit *bound, upper bool) bool {
	own := s.bound(upper)
	if s.kind != jsontree.Number && !upper {
		own = tighter(own, &bound{}) // No size is below 0.
	}
	if s.kind != jsontree.Number || s.whole() {
		own = own.rounded()
	}
	return own.implies(limit) || s.enum != nil && lists.All(s.enum, func(v *jsontree.Value) bool {
		n := measure(v)
		if upper {
			n = negate(n)
		}
		return (&bound{value: n}).implies(limit)
	})
}

// measure returns what bounds apply to: a number's value, or another value's size.
func measure(v *jsontree.Value) decimal.Number {
	if v.Kind == jsontree.Number {
		return number(v)
	}
	n, _ := decimal.Parse(fmt.Sprint(utf8.RuneCountInString(v.Text) + len(v.Items) + len(v.Members)))
	return n
}

var one = decimal.Number{Digits: "1"}

// whole reports whether every value of a number is an integer.
func (s *shape) whole() bool { return s.multipleOf(one) }

// multipleOf reports whether every value of a number is a multiple of divisor.
func (s *shape) multipleOf(divisor decimal.Number) bool {
	divides := func(n decimal.Number) bool {
		return n == divisor || len(divisor.Digits) <= decimal.MaxDivisorDigits && n.MultipleOf(divisor)
	}
	step := s.facets["multipleOf"]
	return s.integer && divides(one) ||
		step != nil && divides(number(step)) ||
		s.enum != nil && lists.All(s.enum, func(v *jsontree.Value) bool { return divides(number(v)) })
}

func describeBounds(before, after *bound, upper bool) string {
	switch {
	case before == nil:
		return fmt.Sprintf("%s %s added", after.keyword, after.text)
	case after == nil:
		return fmt.Sprintf("%s %s removed", before.keyword, before.text)
	case before.keyword != after.keyword:
		return fmt.Sprintf("%s %s changed to %s %s", before.keyword, before.text, after.keyword, after.text)
	}
	verb := "lowered"
	if after.implies(before) != upper {
		verb = "raised"
	}
	return fmt.Sprintf("%s %s from %s to %s", before.keyword, verb, before.text, after.text)
}
