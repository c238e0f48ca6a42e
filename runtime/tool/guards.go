package tool

import (
	"cmp"
	"errors"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// guards walks the guarded values in one tool's arguments: those that Validate, ApproveWhen and approvalWhen apply to.
type guards struct {
	codec.Guards
	revision2 *revision2Guards // in place of Walk, for a file that an earlier release generated
}

var noGuards guards

// guardsOf returns nil if only the argument struct itself can be guarded.
func guardsOf(handler any, caseName string) *guards {
	switch handler := handler.(type) {
	case codec.GuardedTools:
		g := guards{Guards: handler.Guards(caseName)}
		if g.Walk == nil && !g.Secrets {
			return nil
		}
		// A type may have been given its method since the file was generated.
		g.Validate = g.Validate || slices.ContainsFunc(g.Types, isValidator)
		return new(g)
	case codec.PartLister:
		return &guards{revision2: &revision2Guards{lister: handler, caseName: caseName}}
	}
	return nil
}

func isValidator(value any) bool {
	_, ok := value.(wire.Validator)
	return ok
}

// walk makes one pass over the arguments, and over the values that codecs converted into them.
func (g *guards) walk(w *wire.Walk, args any, report *wire.Report) {
	if g.revision2 != nil {
		g.revision2.walk(w, args)
	} else if g.Walk != nil {
		g.Walk(codec.Root(w), args)
	}
	for _, value := range cmp.Or(report, new(wire.Report)).Converted {
		w.Prefix = value.Path
		value.Walk(w)
	}
}

// eachType calls see with a pointer to a value of each type that ApproveWhen could be shown inside the arguments.
func (g *guards) eachType(args any, see func(value any)) {
	if g.revision2 != nil {
		g.revision2.list(args, true, func(_ string, value any, _ bool) { see(value) })
	}
	for _, value := range slices.Concat(g.Types, g.UnvalidatedTypes) {
		see(value)
	}
}

// validatesInside spares most tools a walk on each call.
func (g *guards) validatesInside(args any) bool {
	return g.Validate || g.revision2 != nil && g.revision2.validatesInside(args)
}

// validate runs the Validate method of the arguments and of each guarded value, and returns all their problems.
func (c *callState) validate() *Error {
	t := c.tool
	if t.guards != nil && t.guards.validatesInside(c.args) {
		return c.validateAll(t, c.args, c.decoding)
	}
	if whole, ok := c.args.(wire.Validator); ok {
		if err := whole.Validate(); err != nil {
			return c.validateError(t, err)
		}
	}
	return nil
}

func (d *Dispatcher) validateAll(t *preparedTool, args any, report *wire.Report) *Error {
	var found struct { // one allocation
		walk     wire.Walk
		segments [4]wire.Segment
		problems []Problem
		causes   []error
		other    *Error // of another kind than invalid arguments
	}
	found.walk.HasSecrets, found.walk.Segments = t.options.HasSecrets, found.segments[:0]
	found.walk.Validate = func(value wire.Validator) {
		if found.other != nil || len(found.causes) > wire.MaxProblems {
			return
		}
		switch refusal := d.validateError(t, value.Validate()); {
		case refusal == nil:
		case refusal.Kind != KindInvalidArguments:
			found.other = refusal
		default:
			found.causes = append(found.causes, refusal.cause)
			found.problems = appendProblems(found.problems, found.walk.Path(), refusal)
		}
	}
	t.guards.walk(&found.walk, args, report)
	if found.other != nil || found.problems == nil {
		return found.other
	}
	return t.invalid(found.problems, false, errors.Join(found.causes...))
}

// appendProblems adds the problems of a refusal, whose paths start at path.
func appendProblems(problems []Problem, path string, refusal *Error) []Problem {
	found := refusal.Problems
	if len(found) == 0 {
		found = []Problem{{Message: refusal.Message}}
	}
	for _, problem := range found {
		problem.Path = path + problem.Path
		problems = lists.AppendNew(problems, problem) // A struct's method may have called that of a value in it.
	}
	return problems
}
