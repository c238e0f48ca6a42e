package validate

import (
	goregexp "regexp"
	"regexp/syntax"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/internal/rt/pattern"
)

// regexp has the meaning that JSON Schema gives a pattern.
type regexp struct {
	*budget
	source  string
	matcher *pattern.Matcher // nil if it is left to the server, as a lookahead is
	states  int              // the most that a match can be in at once
}

const (
	mostStates    = 10_000
	statesPerStep = 64
)

func (v *validator) compilePattern(source string) (jsonschema.Regexp, error) {
	if known := v.patterns[source]; known != nil {
		return known, nil
	}
	v.spend(len(source))
	r := &regexp{budget: &v.budget, source: source, states: statesOf(source)}
	if r.states <= mostStates {
		const stepsPerCategory = 200 // It has hundreds of ranges, which each state may copy.
		categories := strings.Count(strings.ToLower(source), `\p`)
		v.spend(r.states + categories*stepsPerCategory + min(categories, 1)*r.states*16)
		r.matcher, _ = pattern.Compile(source)
	}
	v.patterns[source] = r
	return r, nil
}

func (r *regexp) String() string { return r.source }

func (r *regexp) MatchString(s string) bool {
	r.spend(1 + len(s)*r.states/statesPerStep)
	return r.matcher.Match(s)
}

func undecidable(r jsonschema.Regexp) bool { return r != nil && r.(*regexp).matcher == nil }

// character matches a class or an escape, which is where Go's syntax differs.
var character = goregexp.MustCompile(`(?s)\[(\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\.`)

// statesOf counts without compiling, since a few kilobytes of counted repeats compile to millions of states.
func statesOf(source string) int {
	tree, err := syntax.Parse(character.ReplaceAllLiteralString(source, "(x)"), syntax.Perl)
	if err != nil {
		return mostStates + 1
	}
	return states(tree)
}

func states(tree *syntax.Regexp) int {
	count := len(tree.Rune)
	for _, sub := range tree.Sub {
		count += states(sub)
	}
	switch tree.Op {
	case syntax.OpRepeat:
		return count * max(tree.Min, tree.Max, 1)
	case syntax.OpCapture:
		return count
	}
	return count + 1
}
