package tags

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// text is the rules for a string.
type text struct {
	size size
	choice
	forms []ruleForm
}

type ruleForm struct {
	rule rule
	form
}

func (t *text) add(r rule) (why string) {
	first := r.choices[0]
	how, compares := comparisons[first.name]
	switch {
	case lists.All(r.choices, check.lists):
		var values []string
		for _, c := range r.choices {
			values = append(values, c.values()...)
		}
		t.allow(values)
	case len(r.choices) > 1:
		return t.addChoices(r)
	case compares:
		return t.size.compare(how, first.param)
	case first.name == "required" || first == check{name: "ne"}:
		t.size.least = max(t.size.least, 1)
	case first.excludes():
		t.exclude(r, first.values()...)
	case first.name == "boolean":
		t.allow(strings.Fields("true false True False TRUE FALSE t f T F 1 0"))
	default:
		f, ok := formOf(first)
		if !ok {
			return whyNoKeyword
		}
		t.forms = append(t.forms, ruleForm{r, f})
	}
	return ""
}

// addChoices joins choices that are each a pattern.
func (t *text) addChoices(r rule) (why string) {
	var patterns []string
	for _, c := range r.choices {
		f, ok := formOf(c)
		switch {
		case c.lists():
			for _, value := range c.values() {
				patterns = append(patterns, "^"+regexp.QuoteMeta(value)+"$")
			}
		case ok && f.format == "":
			patterns = append(patterns, f.pattern())
		default:
			return whyChoices
		}
	}
	t.forms = append(t.forms, ruleForm{r, form{whole: strings.Join(patterns, "|")}})
	return ""
}

func (t *text) holds(value string) bool {
	return t.size.holds(utf8.RuneCountInString(value)) && lists.All(t.forms, func(f ruleForm) bool { return f.matches(value) })
}

func (t *text) admitsZero() bool { return t.holds("") && t.admits("") }

func (t *text) write(out *output) {
	rules := &out.t.Rules
	t.closed = t.closed && !out.hasOwnEnum()
	switch {
	case rules.EnumFrom != nil: // It takes the place of oneof.
	case rules.Enum != nil || t.closed:
		values := rules.EnumTexts()
		if values == nil {
			values = t.allowed
		}
		out.setEnum(slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !t.holds(value) || !t.admits(value) }))
		return
	}
	size := t.size
	if stated := t.writeForms(out); size.least == 1 && !stated.matches("") {
		size.least = 0
	}
	size.write(out, keyword.MinLength, keyword.MaxLength)
	for _, e := range t.excluded {
		if t.holds(e.value) {
			out.unenforced(e.rule, whyGap)
		}
	}
}

// writeForms states as many forms as one pattern and one format can hold, and returns what it has stated.
func (t *text) writeForms(out *output) form {
	stated := form{format: out.t.Rules.Get(keyword.Format), whole: out.t.Rules.Get(keyword.Pattern)}
	// A format says most of its rule by itself, so the pattern that completes it gives way to the others.
	slices.SortStableFunc(t.forms, func(a, b ruleForm) int { return min(len(a.format), 1) - min(len(b.format), 1) })
	for _, f := range t.forms {
		if both, ok := stated.and(f.form); ok {
			stated = both
		} else if f.format != "" && (stated.format == "" || stated.format == f.format) {
			stated.format = f.format
			out.unenforced(f.rule, "the format "+f.format+" admits a little more, and the string's one pattern is taken")
		} else {
			out.unenforced(f.rule, whyOnePattern)
		}
	}
	if stated.format != "" {
		out.set(keyword.Format, stated.format)
	}
	if pattern := stated.pattern(); pattern != "" {
		out.set(keyword.Pattern, pattern)
	}
	return stated
}
