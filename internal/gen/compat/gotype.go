package compat

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func (s *shape) goType() string {
	if names := s.code[lock.GoType]; len(names) > 0 {
		return names[0].Text
	}
	return ""
}

func (c *comparer) goTypeSteps(p pair) []step {
	before, after := p.before.goType(), p.after.goType()
	if before == after {
		return nil
	}
	if c.output {
		return []step{{text: fmt.Sprintf("encoding changed from %s to %s", cmp.Or(before, "plain JSON"), cmp.Or(after, "plain JSON")), breaking: true}}
	}
	if holdsAll(p) {
		return nil // Where it holds more, the lock file's own diff shows that.
	}
	text := "Go type changed to " + after
	if before != "" {
		text = fmt.Sprintf("Go type changed from %s to %s", before, after)
	}
	return []step{{text: text + ", which accepts less", breaking: true}}
}

// span is a range of numbers.
type span struct{ lower, upper *bound }

func newSpan(least, most string) span {
	low, _ := decimal.Parse(least)
	high, _ := decimal.Parse(most)
	return span{&bound{value: low}, &bound{value: negate(high)}}
}

var (
	// spans has the numbers that each Go type takes. An any takes more, but not all that lie beyond.
	spans = map[string]span{
		"int64":   newSpan("-9223372036854775808", "9223372036854775807"),
		"uint64":  newSpan("0", "18446744073709551615"),
		"float32": newSpan("-3.4028236e38", "3.4028236e38"),
		"float64": newSpan("-1.7976931348623157e308", "1.7976931348623157e308"),
		lock.Any:  newSpan("-9223372036854775808", "18446744073709551615"),
	}
	// exactSpan is where even a float32 tells each integer from the halves around it.
	exactSpan = newSpan("-4194304", "4194304")
)

// within reports whether the bounds or the Go type of a number keep it in a span.
func (s *shape) within(limits span) bool {
	var own span
	if s.goType() != lock.Any {
		own = spans[s.goType()]
	}
	return (own.lower.implies(limits.lower) || s.meets(limits.lower, false)) && (own.upper.implies(limits.upper) || s.meets(limits.upper, true))
}

// holdsAll reports whether the new Go type of an argument takes every value that the old one did.
func holdsAll(p pair) bool {
	before, after := p.before.goType(), p.after.goType()
	switch {
	case after == "", after == lock.RawJSON:
		return true
	case after == "float32": // It would round what it does not refuse.
		return p.before.whole() && p.before.within(exactSpan)
	case p.after.enum != nil: // The generator has checked that the type holds each value.
		return true
	case after == "float64":
		return before == "float32" || (before == lock.Any || p.before.within(spans[after])) && !roundsOntoBound(p)
	case spans[after] != span{}:
		return p.before.kind != jsontree.Number || p.before.within(spans[after])
	}
	// Of two quoted numbers of one kind, the one with more bits holds more.
	kind := strings.TrimRight(after, "0123456789")
	oldBits, oldErr := strconv.Atoi(strings.TrimPrefix(before, kind))
	newBits, newErr := strconv.Atoi(strings.TrimPrefix(after, kind))
	return after == lock.Quoted+"json.Number" || oldErr == nil && newErr == nil && oldBits <= newBits
}

// roundsOntoBound reports whether a number that was exact could, as a float, land on an exclusive bound and be refused.
func roundsOntoBound(p pair) bool {
	risky := func(b *bound) bool {
		if b == nil || !b.exclusive {
			return false
		}
		return !p.before.whole() || !b.implies(exactSpan.lower) || b.implies(&bound{value: negate(exactSpan.upper.value)})
	}
	return risky(p.after.lower) || risky(p.after.upper)
}

// dynamic has, for the Go types that take any JSON, the schema of the values inside an array or object.
var dynamic = map[string]*schema{lock.Any: dynamicSchema(lock.Any), lock.RawJSON: dynamicSchema(lock.RawJSON)}

func dynamicSchema(goType string) *schema {
	s := &schema{}
	code := map[string][]*jsontree.Value{lock.GoType: {jsontree.NewString(goType)}}
	for _, v := range anything.variants {
		s.variants = append(s.variants, variant{shape: &shape{kind: v.kind, code: code, items: s, rest: s}})
	}
	return s
}
