// Package pattern implements the JSON Schema keyword "pattern".
//
// A pattern has the meaning that ECMA-262 gives it under the u flag, but runs
// on Go's regexp, in linear time. So only the syntax that the two share is
// accepted, and it is rewritten where their meanings differ. Unicode categories
// are those of Go's tables, which may be older than a client's.
//
// The runtime imports this package, so it must not depend on reflect.
package pattern

import (
	"regexp"
	"regexp/syntax"
)

// Check returns nil if src is valid in both Go and ECMA-262 and can be given
// the same meaning. Otherwise its error names the construct and a way out.
//
// Some common mistakes that the u flag forbids are accepted, because engines
// without the flag read them as Go does: needlessly escaped punctuation, a bare
// brace or closing bracket, and the hyphen in [\w-.]. They are refused in a
// pattern that has \p, which means nothing without the flag.
func Check(src string) error {
	_, err := Compile(src)
	return err
}

// Matcher is a compiled pattern. It is safe for concurrent use.
type Matcher struct {
	loop loop
	re   *regexp.Regexp // Nil if loop does the work.
}

// Compile prepares src for matching. It fails exactly when [Check] does.
func Compile(src string) (*Matcher, error) {
	expr, err := translate(src)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, explain(err)
	}
	if l, ok := plan(tree); ok {
		return &Matcher{loop: l}, nil
	}
	re, err := regexp.Compile(expr)
	if err != nil {
		return nil, explain(err)
	}
	return &Matcher{re: re}, nil
}

// Syntax returns the syntax tree of a Go expression that means what src means.
func Syntax(src string) (*syntax.Regexp, error) {
	expr, err := translate(src)
	if err != nil {
		return nil, err
	}
	return syntax.Parse(expr, syntax.Perl)
}

// Match reports whether the pattern matches anywhere in s.
func (m *Matcher) Match(s string) bool {
	if m.re != nil {
		return m.re.MatchString(s)
	}
	return m.loop.match(s)
}
