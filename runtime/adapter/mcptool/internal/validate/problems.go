package validate

import (
	"cmp"
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/tool"
)

// mostProblems is one more than the dispatcher shows, which tells it that there are others.
const mostProblems = wire.MaxProblems + 1

type problem struct{ path, message string }

func (p problem) String() string { return strings.TrimPrefix(p.path+": "+p.message, ": ") }

func pointer(path []string) string {
	var b strings.Builder
	for _, name := range path {
		b.WriteString("/" + wire.EscapePointer(name))
	}
	return b.String()
}

// sorted keeps the first problem at each path. The validator's order is that of a map.
func sorted(problems []problem) []problem {
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.path, b.path) })
	return slices.CompactFunc(problems, func(a, b problem) bool { return a.path == b.path })
}

func asError(problems []problem) error {
	problems = sorted(problems)
	var errs []error
	for _, p := range problems[:min(len(problems), mostProblems)] {
		errs = append(errs, tool.Invalid(p.path, p.message))
	}
	return errors.Join(errs...)
}

// problemsOf returns at least one problem.
func problemsOf(e *jsonschema.ValidationError) (problems []problem) {
	path := pointer(e.InstanceLocation)
	each := func(names []string, message string) []problem {
		for _, name := range names {
			problems = append(problems, problem{path + pointer([]string{name}), message})
		}
		return problems
	}
	switch k := e.ErrorKind.(type) {
	case *kind.Required:
		return each(k.Missing, "this required property is missing")
	case *kind.AdditionalProperties:
		return each(k.Properties, "unknown property")
	case *kind.AnyOf, *kind.OneOf:
		if len(e.Causes) > 0 {
			return alternatives(path, e.Causes)
		}
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range e.Causes {
			problems = append(problems, problemsOf(cause)...)
		}
	}
	if problems == nil {
		problems = []problem{{path, describe(e.ErrorKind)}}
	}
	return problems
}

// alternatives gives the problems of the only branch that takes a value of this type, or else the first of each branch.
func alternatives(path string, branches []*jsonschema.ValidationError) []problem {
	meant := slices.DeleteFunc(slices.Clone(branches), func(branch *jsonschema.ValidationError) bool {
		_, wrongType := branch.ErrorKind.(*kind.Type)
		return wrongType && pointer(branch.InstanceLocation) == path
	})
	if len(meant) == 1 {
		return problemsOf(meant[0])
	}
	if len(meant) == 0 {
		meant = branches
	}
	var reasons []string
	for _, branch := range meant {
		first := sorted(problemsOf(branch))[0]
		first.path = strings.TrimPrefix(first.path, path)
		reasons = append(reasons, first.String())
	}
	return []problem{{path, "fits none of the allowed forms: " + strings.Join(reasons, "; or ")}}
}

var english = message.NewPrinter(language.English)

// describe uses the validator's words, except where they round a number or put a long value before what is expected.
func describe(k jsonschema.ErrorKind) string {
	switch k := k.(type) {
	case *kind.Type:
		return "expected " + strings.Join(k.Want, " or ") + ", got " + k.Got
	case *kind.Enum:
		values, _ := json.Marshal(k.Want) // They were decoded from JSON.
		return "must be one of " + string(values)
	case *kind.Pattern:
		return "must match the pattern " + k.Want
	case *kind.Format:
		return "must have the format " + k.Want
	case *kind.Minimum:
		return "must be at least " + decimal(k.Want)
	case *kind.Maximum:
		return "must be at most " + decimal(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be above " + decimal(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be below " + decimal(k.Want)
	case *kind.FalseSchema:
		return "is not allowed"
	}
	return k.LocalizedString(english)
}

func decimal(r *big.Rat) string {
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}
