package validate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// leaveUndecidedToServer loosens what cannot be decided here: a pattern that needs backtracking, and a loop of references.
// To let those pass is not enough, since under "not" and the like, a schema that takes more makes another take less.
func leaveUndecidedToServer(all []*node) {
	undecided := endLoops(all)
	users := map[*node][]*node{}
	for _, n := range all {
		for _, used := range slices.Concat(n.next, nodes(n.within()...)) {
			users[used] = append(users[used], n)
		}
		if n.dropPatterns() {
			undecided = append(undecided, n)
		}
	}
	loose := map[*node]bool{}
	for ; len(undecided) > 0; undecided = undecided[1:] {
		if n := undecided[0]; !loose[n] {
			loose[n], undecided = true, append(undecided, users[n]...)
		}
	}
	anyLoose := func(schemas ...*jsonschema.Schema) bool {
		return slices.ContainsFunc(nodes(schemas...), func(n *node) bool { return loose[n] })
	}
	for n := range loose {
		s := n.applied
		s.UnevaluatedProperties, s.UnevaluatedItems = nil, nil
		if anyLoose(s.Not) {
			s.Not = nil
		}
		if anyLoose(s.Contains) {
			s.MaxContains = nil
		}
		if anyLoose(s.OneOf...) {
			n.requireAnyOf(s.OneOf...)
			s.OneOf = nil
		}
		if anyLoose(s.If) {
			if s.Then != nil && s.Else != nil {
				n.requireAnyOf(s.Then, s.Else)
			}
			s.If = nil
		}
	}
}

// endLoops makes a schema take any value if it applies to its own value one that is being applied already. It returns those.
func endLoops(all []*node) (ended []*node) {
	open := map[*node]bool{}
	var visit func(*node)
	visit = func(n *node) {
		if _, seen := open[n]; seen {
			return
		}
		open[n] = true
		if slices.ContainsFunc(n.next, func(next *node) bool { return open[next] }) {
			n.applied, ended = n.empty(), append(ended, n)
		} else {
			for _, next := range n.next {
				visit(next)
			}
		}
		open[n] = false
	}
	for _, n := range slices.SortedFunc(slices.Values(all), byLocation) {
		visit(n)
	}
	return ended
}

// dropPatterns reports whether n had one that cannot be run.
func (n *node) dropPatterns() (dropped bool) {
	s := n.applied
	if undecidable(s.Pattern) {
		s.Pattern, dropped = nil, true
	}
	s.PatternProperties = maps.Clone(s.PatternProperties)
	for pattern := range s.PatternProperties {
		if undecidable(pattern) {
			delete(s.PatternProperties, pattern)
			s.AdditionalProperties, dropped = nil, true
		}
	}
	return dropped
}

// empty returns a schema in n's place that has no keywords.
func (n *node) empty() *jsonschema.Schema {
	schema := *n.entry
	schema.Extensions = nil
	return &schema
}

func (n *node) requireAnyOf(branches ...*jsonschema.Schema) {
	union := n.empty()
	union.AnyOf = branches
	n.applied.AllOf = append(slices.Clone(n.applied.AllOf), union)
}

func byLocation(a, b *node) int { return cmp.Compare(a.Location, b.Location) }
