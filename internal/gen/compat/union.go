package compat

import (
	"cmp"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// match proposes that two variants, given by index, are versions of each other.
type match struct {
	inner, outer int
	likeness     float64
}

func likeliestFirst(a, b match) int { return cmp.Compare(b.likeness, a.likeness) }

// candidates returns, for each inner variant, the outer ones that may cover it, likeliest first.
func (c *comparer) candidates(inner, outer *schema) [][]match {
	matches := make([][]match, len(inner.variants))
	best := make([]float64, len(outer.variants))
	for i, a := range inner.variants {
		for o, b := range outer.variants {
			if a.kind == b.kind {
				matches[i] = append(matches[i], match{i, o, likeness(a.shape, b.shape)})
				best[o] = max(best[o], matches[i][len(matches[i])-1].likeness)
			}
		}
	}
	for i, a := range inner.variants {
		if c.output {
			// An output variant may gain properties. But if its successor is
			// another variant, one with more properties is new, not that one grown.
			matches[i] = slices.DeleteFunc(matches[i], func(m match) bool {
				known := func(name string) bool { return outer.variants[m.outer].properties[name] != nil }
				return m.likeness < best[m.outer] && outer.variants[m.outer].closed() && !lists.All(a.names, known)
			})
		}
		slices.SortStableFunc(matches[i], likeliestFirst)
	}
	return matches
}

// partners returns, for each inner variant, the index of the outer one to report it against, or -1.
func (c *comparer) partners(inner, outer *schema) []int {
	partners := slices.Repeat([]int{-1}, len(inner.variants))
	taken := make([]bool, len(outer.variants))
	var broken []match
	for i, candidates := range c.candidates(inner, outer) {
		fits := func(m match) bool { return c.compatible(c.pair(inner.variants[i], outer.variants[m.outer])) }
		if at := slices.IndexFunc(candidates, fits); at >= 0 {
			partners[i], taken[candidates[at].outer] = candidates[at].outer, true
		} else {
			broken = append(broken, candidates...)
		}
	}
	// What nothing covers is set against its likely counterpart, so that the report names the cause.
	slices.SortStableFunc(broken, likeliestFirst)
	for _, m := range broken {
		if partners[m.inner] >= 0 || taken[m.outer] {
			continue
		}
		if kind := inner.variants[m.inner].kind; m.likeness > 0 || inner.count(kind) == 1 && outer.count(kind) == 1 {
			partners[m.inner], taken[m.outer] = m.outer, true
		}
	}
	return partners
}

// likeness scores two shapes of one JSON type. It is 0 if they seem unrelated.
func likeness(a, b *shape) float64 {
	score := 0.0
	if a.kind != jsontree.Object {
		score = 1
		if a.integer == b.integer {
			score++
		}
	}
	for _, name := range a.required {
		if x, y := a.tag(name), b.tag(name); x != nil && y != nil {
			if canonical(x) != canonical(y) {
				return 0
			}
			score += 4 // A discriminator outweighs the properties.
		}
	}
	score += overlap(a.required, b.required) + overlap(a.names, b.names)
	if canonical(a.source) == canonical(b.source) {
		score += 0.5
	}
	return score
}

// overlap returns the share of all the names that is in both lists.
func overlap(a, b []string) float64 {
	shared := 0
	for _, name := range a {
		if slices.Contains(b, name) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}
