package validate

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/toolgen/toolgen/internal/wire"
)

const (
	mostProblems = wire.MaxProblems + 1 // one more than the dispatcher shows, which tells it that there are others
	messageBytes = 300
)

type problem struct{ path, message string }

func newProblem(path, message string) problem {
	return problem{path, wire.BothEnds(message, messageBytes)}
}

func (p problem) String() string { return strings.TrimPrefix(p.path+": "+p.message, ": ") }

// first keeps the first problem at each of the first paths. The validator's order is that of a map.
func first(problems []problem) []problem {
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.path, b.path) })
	problems = slices.CompactFunc(problems, func(a, b problem) bool { return a.path == b.path })
	return problems[:min(len(problems), mostProblems)]
}

// problems returns nil for nil, and otherwise at least one.
func (b *budget) problems(invalid *jsonschema.ValidationError) []problem {
	if invalid == nil {
		return nil
	}
	return wording{b, map[*jsonschema.ValidationError][]problem{}}.of(invalid)
}

// wording words the errors of one validation, which may share their causes.
type wording struct {
	*budget
	known map[*jsonschema.ValidationError][]problem
}

func (w wording) of(e *jsonschema.ValidationError) []problem {
	problems, known := w.known[e]
	if !known {
		if problems = first(w.all(e)); len(e.Causes) > 0 {
			w.known[e] = problems
		}
	}
	w.spend(len(problems) * (1 + len(problems[0].path)/bytesPerStep))
	return problems
}

func (w wording) all(e *jsonschema.ValidationError) (problems []problem) {
	path := wire.ShownPath(e.InstanceLocation...)
	steps := 1 + len(e.InstanceLocation)/8 + len(path)/bytesPerStep
	w.spend(steps)
	each := func(names []string, message string) []problem {
		w.spend(len(names) * steps)
		for _, name := range names {
			problems = append(problems, problem{path + wire.ShownPath(name), message})
		}
		return problems
	}
	switch k := e.ErrorKind.(type) {
	case *kind.Required:
		return each(k.Missing, wire.MissingProperty)
	case *kind.AdditionalProperties:
		return each(k.Properties, "unknown property")
	case *kind.AnyOf, *kind.OneOf:
		if len(e.Causes) > 0 {
			return w.alternatives(e, path)
		}
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range e.Causes {
			problems = append(problems, w.of(cause)...)
		}
	}
	if problems == nil {
		text := describe(e.ErrorKind)
		w.spend(len(text) / 16)
		problems = []problem{newProblem(path, text)}
	}
	return problems
}

// alternatives gives the problems of the only branch that takes a value of this type, or else the first of each branch.
func (w wording) alternatives(union *jsonschema.ValidationError, path string) []problem {
	meant := slices.DeleteFunc(slices.Clone(union.Causes), func(branch *jsonschema.ValidationError) bool {
		_, wrongType := branch.ErrorKind.(*kind.Type)
		return wrongType && len(branch.InstanceLocation) == len(union.InstanceLocation)
	})
	if len(meant) == 1 {
		return slices.Clone(w.of(meant[0]))
	}
	if len(meant) == 0 {
		meant = union.Causes
	}
	var reasons []string
	for _, branch := range meant {
		reason := w.of(branch)[0]
		reason.path = strings.TrimPrefix(reason.path, path)
		reasons = append(reasons, reason.String())
	}
	return []problem{newProblem(path, "fits none of the allowed forms: "+strings.Join(reasons, "; or "))}
}

var english = message.NewPrinter(language.English)

// describe uses the validator's words, except where they round a number or put a long value before what is expected.
func describe(k jsonschema.ErrorKind) string {
	switch k := k.(type) {
	case *kind.Type:
		return "expected " + strings.Join(k.Want, " or ") + ", got " + k.Got
	case *kind.Pattern:
		return "must match the pattern " + wire.BothEnds(k.Want, messageBytes)
	case *kind.Format:
		return "must have the format " + k.Want
	case *kind.Minimum:
		return "must be at least " + exactly(k.Want)
	case *kind.Maximum:
		return "must be at most " + exactly(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be above " + exactly(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be below " + exactly(k.Want)
	case *kind.FalseSchema:
		return "is not allowed"
	}
	return k.LocalizedString(english)
}

func exactly(r *big.Rat) string {
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}
