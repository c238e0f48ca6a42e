package compat

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// comparer judges the parts of one schema against those of its successor.
type comparer struct {
	output      bool
	tool        Tool // as it is now
	baseVersion int  // of the base's lock file; 0 if it is not one
	verdicts    map[pair]bool
	trail       []pair // the pairs taken to be compatible, oldest first
}

// orient turns before and after into inner and outer, and back. A change is
// safe if outer admits all that inner does: inputs may grow, outputs may shrink.
func orient[T any](output bool, a, b T) (T, T) {
	if output {
		return b, a
	}
	return a, b
}

func (c *comparer) pair(inner, outer variant) pair {
	before, after := orient(c.output, inner.shape, outer.shape)
	return pair{before, after}
}

// compatible reports whether p has no breaking change at any depth.
//
// A pair is assumed compatible while it is examined, which ends recursion. If that
// proves wrong, all that was concluded since may depend on it, and is forgotten. A
// failure depends on no assumption and is kept, so the time is polynomial in the pairs.
func (c *comparer) compatible(p pair) bool {
	if verdict, ok := c.verdicts[p]; ok {
		return verdict
	}
	mark := len(c.trail)
	c.verdicts[p], c.trail = true, append(c.trail, p)
	steps := c.steps(p)
	if lists.All(steps, func(s step) bool { return !s.breaking }) && lists.All(steps, c.covered) {
		return true
	}
	for _, assumed := range c.trail[mark:] {
		delete(c.verdicts, assumed)
	}
	c.verdicts[p], c.trail = false, c.trail[:mark]
	return false
}

// covered reports whether each inner variant of a step's subschemas is compatible with an outer one.
func (c *comparer) covered(s step) bool {
	inner, outer := orient(c.output, s.before, s.after)
	if inner == nil || outer.isAnything() {
		return true
	}
	for i, candidates := range c.candidates(inner, outer) {
		v := inner.variants[i]
		fits := func(m match) bool { return c.compatible(c.pair(v, outer.variants[m.outer])) }
		excused := s.nullIsAbsent && v.kind == jsontree.Null && len(candidates) == 0
		if !excused && !slices.ContainsFunc(candidates, fits) {
			return false
		}
	}
	return true
}
