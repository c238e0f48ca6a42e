package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// pair is a shape and its successor, both of one JSON type.
type pair struct{ before, after *shape }

// step is one level of the comparison of a pair: either a difference, or two subschemas to compare next.
type step struct {
	at segment

	text         string
	breaking     bool
	fillsDefault bool // a call that is sent as before now gains a property
	dropsEnum    bool

	before, after *schema
	nullIsAbsent  bool
}

// steps compares the shapes of p, without looking into their subschemas.
func (c *comparer) steps(p pair) []step {
	var steps []step
	// constraint adds a step if the shapes differ in what keeps checks: that
	// all values of the first shape meet one constraint of the second.
	constraint := func(keeps func(s, of *shape) bool, describe func() string) {
		inner, outer := orient(c.output, p.before, p.after)
		if safe := keeps(inner, outer); !safe || !keeps(outer, inner) {
			steps = append(steps, step{text: describe(), breaking: !safe})
		}
	}

	constraint(
		func(s, of *shape) bool { return !of.integer || s.whole() },
		func() string {
			return fmt.Sprintf("type changed from %s to %s", p.before.typeName(), p.after.typeName())
		},
	)
	steps = append(steps, c.enumSteps(p)...)
	for _, upper := range []bool{false, true} {
		constraint(
			func(s, of *shape) bool { return s.meets(of.bound(upper), upper) },
			func() string { return describeBounds(p.before.bound(upper), p.after.bound(upper), upper) },
		)
	}
	for _, keyword := range []string{"multipleOf", "pattern", "format", "contentEncoding", "uniqueItems"} {
		constraint(
			func(s, of *shape) bool { return s.keepsFacet(keyword, of.facets[keyword]) },
			func() string { return describeChange(keyword, p.before.facets[keyword], p.after.facets[keyword]) },
		)
	}
	steps = slices.Concat(steps, unknownSteps(p), c.codeSteps(p))

	switch p.before.kind {
	case jsontree.Array:
		steps = append(steps, step{at: segment{marker: "[]"}, before: p.before.items.orAnything(), after: p.after.items.orAnything()})
	case jsontree.Object:
		steps = append(steps, c.objectSteps(p)...)
	}
	return steps
}

// keepsFacet reports whether every value of s is known to meet keyword, set to want.
func (s *shape) keepsFacet(keyword string, want *jsontree.Value) bool {
	switch {
	case want == nil:
		return true
	case keyword == "multipleOf":
		return s.multipleOf(number(want))
	}
	return canonical(s.facets[keyword]) == canonical(want)
}

func (c *comparer) enumSteps(p pair) []step {
	before, after := p.before.enum, p.after.enum
	switch {
	case before == nil && after == nil:
		return nil
	case before == nil:
		return []step{{text: "enum added: only " + listValues(after), breaking: !c.output}}
	case after == nil:
		return []step{{text: "enum removed: no longer only " + listValues(before), breaking: c.output, dropsEnum: true}}
	}
	return valueSteps(before, after, !c.output)
}

// valueSteps lists the values that an enum has lost and gained. Either the losses are breaking, or the gains are.
func valueSteps(before, after []*jsontree.Value, lossBreaks bool) (steps []step) {
	if lost := without(before, after); len(lost) > 0 {
		steps = append(steps, step{text: listValues(lost) + " removed from the enum", breaking: lossBreaks})
	}
	if gained := without(after, before); len(gained) > 0 {
		steps = append(steps, step{text: listValues(gained) + " added to the enum", breaking: !lossBreaks})
	}
	return steps
}

// without returns the values that equal none of others.
func without(values, others []*jsontree.Value) []*jsontree.Value {
	drop := make(map[string]bool, len(others))
	for _, v := range others {
		drop[canonical(v)] = true
	}
	return slices.DeleteFunc(slices.Clone(values), func(v *jsontree.Value) bool { return drop[canonical(v)] })
}

func listValues(values []*jsontree.Value) string {
	const most = 10
	texts := lists.Map(values[:min(len(values), most)], func(v *jsontree.Value) string { return excerpt(v, 0) })
	if len(values) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(texts, ", "), len(values)-most)
	}
	return strings.Join(texts, ", ")
}

func unknownSteps(p pair) []step {
	unmatched := func(list, others []unknown) []unknown {
		return slices.DeleteFunc(slices.Clone(list), func(u unknown) bool {
			return slices.ContainsFunc(others, func(o unknown) bool { return o.keyword == u.keyword && o.fingerprint == u.fingerprint })
		})
	}
	var steps []step
	add := func(keyword string, before, after *jsontree.Value) {
		text := describeChange(quoteName(keyword), before, after)
		if canonical(before) == canonical(after) {
			text = fmt.Sprintf("a schema that %s refers to changed", quoteName(keyword))
		}
		steps = append(steps, step{text: text + ", which cannot be judged", breaking: true})
	}
	gained := unmatched(p.after.unknown, p.before.unknown)
	for _, lost := range unmatched(p.before.unknown, p.after.unknown) {
		successor, _ := take(&gained, func(u unknown) bool { return u.keyword == lost.keyword }) // It has no value if there is none.
		add(lost.keyword, lost.value, successor.value)
	}
	for _, u := range gained {
		add(u.keyword, nil, u.value)
	}
	return steps
}
