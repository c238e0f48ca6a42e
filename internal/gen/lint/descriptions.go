package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

const describeHint = "say in its doc comment what it does, when to use it and what it returns"

func missingDescription(p *pass) {
	for _, t := range p.tools() {
		if t.Documented == "" {
			p.addf(t.Pos, "the tool %s has no description", t.Name).Hintf(describeHint)
		}
	}
	p.properties(func(s site) {
		if p.described(s.value) {
			return
		}
		f := p.addf(s.field.Pos, "%s has no description", s).Hintf("say in a comment on the field what it holds, and in what form or unit")
		if name := parameterName(s); name != "" {
			f.Hintf("add //tool:param %s TEXT to the function's doc comment", name)
		}
	})
}

// described reports whether a model is told anything of t in words, or the author has said that it need not be.
func (p *pass) described(t *model.Type) bool {
	// A slice or map type can be recursive.
	seen := map[*model.Def]bool{}
	for {
		t = t.EncodedAs()
		switch {
		case t.Description != "", p.skips(t), slices.ContainsFunc(t.Rules.Enum, func(v model.EnumValue) bool { return v.Comment != "" }):
			return true
		case t.Elem != nil:
			t = t.Elem
		case t.Kind == model.Recursive && !seen[t.Def]:
			seen[t.Def], t = true, t.Def.Body
		default:
			return false
		}
	}
}

// parameterName returns the Go name of a property that is a plain parameter, or "".
func parameterName(s site) string {
	if s.tool.Form == model.Plain && slices.Contains(s.tool.Args.Def.Fields, s.field) {
		for param := range s.tool.Func.Signature().Params().Variables() {
			if naming.Snake(param.Name()) == s.field.Name {
				return param.Name()
			}
		}
	}
	return ""
}

func weakDescription(p *pass) {
	for _, t := range p.tools() {
		if t.Documented == "" {
			continue
		}
		if why := weakness(t.Name, t.Func.Name(), t.Documented); why != "" {
			p.addf(t.Pos, "the description of %s %s", t.Name, why).Hintf(describeHint)
		}
	}
}

// The shortest description is a verb, an object and one word more, as in "Reverses a string".
const (
	leastSize    = 3 * wholeWord
	leastContent = 2 * wholeWord
)

var (
	placeholder = regexp.MustCompile(`^[\pP\pS\s]*(?i:(todo|fixme|tbd|wip|xxx)\s*([:(!.]|- |$)|lorem ipsum|no description|` +
		`((add|insert|write|your|tool|an?|the) )*description( goes)? here)`)
	marker = regexp.MustCompile(`^[\pP\pS\s]*(TODO|FIXME|TBD|WIP|XXX)\b`)
)

// weakness says what is wrong with a tool's description, or returns "".
func weakness(name, goName, description string) string {
	text := withoutSubject(name, goName, description)
	named := contentOf(nameWords(name))
	all := split(text)
	content := contentOf(all)
	switch m := marker.FindStringSubmatch(text); {
	// A tool may well be about TODO comments.
	case placeholder.MatchString(text), m != nil && !hasWord(named, stem(strings.ToLower(m[1]))):
		return "is a placeholder"
	case len(content) > 0 && lists.All(content, func(w word) bool { return hasWord(named, w.text) }):
		return "only restates its name"
	case size(all) < leastSize || size(content) < leastContent:
		return "is too short to choose by"
	}
	return ""
}

// withoutSubject drops the name that opens a Go doc comment. A name of one word may be the sentence's verb
// instead, as in "Search the web", so it goes only before another verb or a marker.
func withoutSubject(name, goName, description string) string {
	first, rest, _ := strings.Cut(description, " ")
	if first = strings.TrimRight(first, ":,"); first != name && first != goName {
		return description
	}
	next, _, _ := strings.Cut(rest, " ")
	verb := strings.HasSuffix(next, "s") && (filler[stem(next)] || hasWord(contentOf(nameWords(name)), stem(next)))
	if len(naming.Words(first)) > 1 || verb || marker.MatchString(rest) {
		return rest
	}
	return description
}
