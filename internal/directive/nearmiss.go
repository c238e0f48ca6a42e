package directive

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/diag"
	"github.com/toolgen/toolgen/internal/suggest"
)

// nearMiss matches the opening of a comment, a prefix, the colon with its spaces, and a word.
var nearMiss = regexp.MustCompile(`^(//+|/\*+)[ \t\x{a0}]*[@+]?(\pL+)([ \t]*:+[ \t]*)(\pL*)`)

// meant returns the directive that a comment was meant to be, and how many of its bytes spell that.
// It must leave prose alone: "// Tool: name of the hammer" is no directive.
func meant(comment string) (name string, length int, ok bool) {
	if !strings.Contains(comment, ":") {
		return "", 0, false
	}
	m := nearMiss.FindStringSubmatch(comment)
	if m == nil {
		return "", 0, false
	}
	prefix, tight, word := m[2], !strings.ContainsAny(m[3], " \t"), m[4]
	known := slices.IndexFunc(names(), func(name string) bool { return strings.EqualFold(name, word) })
	if known >= 0 {
		word = names()[known]
	}
	lower := strings.ToLower(prefix)
	switch {
	case strings.HasPrefix(comment, Prefix):
		ok = true
	case prefix == "tool":
		ok = known >= 0 || tight && word != ""
	case lower == "toolgen" || suggest.Distance(lower, "tool") <= 1:
		ok = known >= 0 && tight
	}
	return word, len(m[0]), ok
}

func reportNearMiss(pos token.Position, comment string, report *diag.List) {
	name, length, ok := meant(comment)
	if !ok {
		return
	}
	if near := suggest.Nearest(name, names()); near != nil {
		name = near[0]
	}
	f := report.Addf(pos, diag.MalformedDirective, "%q is not a directive, and would be ignored", comment[:length]).
		Hintf("write %s%s, with no spaces", Prefix, name)
	if strings.HasPrefix(comment, "//") && slices.Contains(names(), name) {
		f.Fix = &diag.Fix{Length: length, Text: Prefix + name}
	}
}

// Attempted reports whether a comment is, or was meant to be, the directive of that name.
// It keeps one slip from being reported twice.
func Attempted(comment, name string) bool {
	word, _, ok := meant(comment)
	return ok && slices.Contains(suggest.Nearest(word, names()), name)
}
