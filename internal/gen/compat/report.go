package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// reporter walks a schema and its successor together, and lists their differences.
type reporter struct {
	comparer
	queue   []visit // breadth first, so that a shared pair is met at its shortest path
	visited map[pair]bool
	said    map[string]bool
	changes []Change

	altersCalls bool // some call that was valid is now refused, or gains a default
}

type visit struct {
	at   place
	pair pair
}

// compareSchemas compares the input or the output of a tool with that of its successor.
func compareSchemas(base, t Tool, output bool) *reporter {
	r := &reporter{
		comparer: comparer{output: output, tool: t, verdicts: map[pair]bool{}},
		visited:  map[pair]bool{},
		said:     map[string]bool{},
	}
	if base.entry != nil {
		r.baseVersion = base.entry.Version
	}
	before, after := base.input, t.input
	if output {
		before, after = base.output, t.output
	}
	r.schemas(place{}, step{before: before.orAnything(), after: after.orAnything()})
	for i := 0; i < len(r.queue); i++ {
		r.shapes(r.queue[i].at, r.queue[i].pair)
	}
	return r
}

func (r *reporter) add(at place, text string, breaking bool) {
	message := at.message(r.output, text)
	r.altersCalls = r.altersCalls || breaking
	// A keyword beside a union is found once in each variant, and a default that breaks a caller is also wording.
	if key := fmt.Sprint(breaking, message); !r.said[key] && !r.said[fmt.Sprint(true, message)] {
		r.said[key] = true
		r.changes = append(r.changes, Change{Output: r.output, Path: slices.Clone(at.path), Breaking: breaking, Message: message})
	}
}

func (r *reporter) wording(at place, before, after wording) {
	for _, text := range compareWording(before, after) {
		r.add(at, text, false)
	}
}

func (r *reporter) schemas(at place, s step) {
	r.wording(at, s.before.wording, s.after.wording)
	broke := r.types(at, s)
	inner, outer := orient(r.output, s.before, s.after)
	if outer.isAnything() || inner.isAnything() && broke {
		return // The change of type says it all.
	}

	innerVerb, outerVerb := orient(r.output, "removed", "added")
	partners := r.partners(inner, outer)
	for i, v := range inner.variants {
		if partners[i] < 0 {
			if outer.count(v.kind) > 0 {
				r.add(at, variantName(v.shape)+" "+innerVerb, true)
			}
			continue
		}
		before, after := orient(r.output, v, outer.variants[partners[i]])
		within := at
		if inner.count(v.kind) > 1 || outer.count(v.kind) > 1 {
			within.variant = variantName(before.shape)
		}
		r.wording(within, before.wording, after.wording)
		if p := (pair{before.shape, after.shape}); !r.visited[p] {
			r.visited[p] = true
			r.queue = append(r.queue, visit{within, p})
		}
	}
	for o, v := range outer.variants {
		// A union that repeats a variant leaves the copy with no partner.
		twin := func(w variant) bool { return w.kind == v.kind && canonical(w.source) == canonical(v.source) }
		if !slices.Contains(partners, o) && inner.count(v.kind) > 0 && !slices.ContainsFunc(inner.variants, twin) {
			r.add(at, variantName(v.shape)+" "+outerVerb, false)
		}
	}
}

// types lists the JSON types that came or went, and reports whether that is breaking.
func (r *reporter) types(at place, s step) bool {
	lacks := func(a, b *schema) bool {
		return slices.ContainsFunc(b.variants, func(v variant) bool { return v.kind != jsontree.Null && a.count(v.kind) == 0 })
	}
	lost, gained := lacks(s.after, s.before), lacks(s.before, s.after)
	wasNullable, isNullable := s.before.count(jsontree.Null) > 0, s.after.count(jsontree.Null) > 0
	lostNull, gainedNull := wasNullable && !isNullable, isNullable && !wasNullable
	breaking, _ := orient(r.output, lost || lostNull && !s.nullIsAbsent, gained || gainedNull)
	_, outer := orient(r.output, s.before, s.after)

	switch before, after := typeText(s.before), typeText(s.after); {
	case lost || gained || outer.isAnything() && before != after:
		r.add(at, fmt.Sprintf("type changed from %s to %s", before, after), breaking)
	case lostNull && s.nullIsAbsent:
		r.add(at, "no longer nullable, so null now means absent", breaking)
	case lostNull:
		r.add(at, "no longer nullable", breaking)
	case gainedNull:
		r.add(at, "now nullable", breaking)
	}
	return breaking
}

func (r *reporter) shapes(at place, p pair) {
	for _, s := range r.steps(p) {
		r.altersCalls = r.altersCalls || s.fillsDefault
		switch within := at.enter(s.at); {
		case s.before != nil:
			r.schemas(within, s)
		case !s.dropsEnum || r.output || r.tool.HasEnumFrom == nil || !r.tool.HasEnumFrom(within.path):
			r.add(within, s.text, s.breaking)
		}
	}
}

func typeText(s *schema) string {
	switch {
	case len(s.variants) == 0:
		return "nothing"
	case s.isAnything(), dynamic[s.variants[0].goType()] != nil && len(s.variants) == len(anything.variants):
		return "any JSON"
	}
	var names []string
	for _, v := range s.variants {
		names = lists.AppendNew(names, v.typeName())
	}
	return strings.Join(names, " or ")
}

// variantName tells a variant from the others in its union, as a caller would.
func variantName(s *shape) string {
	for _, name := range s.required {
		if tag := s.tag(name); tag != nil {
			return fmt.Sprintf("variant %s=%s", quoteName(name), excerpt(tag, 0))
		}
	}
	names := s.required
	if len(names) == 0 {
		names = s.names
	}
	if len(names) == 0 {
		return s.typeName() + " variant"
	}
	return "variant {" + strings.Join(lists.Map(names, quoteName), ", ") + "}"
}
