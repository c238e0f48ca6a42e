package tags

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/pattern"
)

// form is what a format and a pattern say of a string. A pattern that is
// in parts can be combined with another. A whole one cannot, since Go's regexp has no lookahead.
type form struct {
	format string
	whole  string

	class          string // every character is in it
	ascii          bool   // and it has no others
	nonEmpty       bool   // with a class
	prefix, suffix string
	inside         string // the string holds this
	anyOf          bool   // or else one of its characters
}

const anyCharacter = `[\s\S]`

func (f form) pattern() string {
	inside := regexp.QuoteMeta(f.inside)
	if f.anyOf {
		inside = "[" + classOf(f.inside) + "]"
	}
	prefix, suffix, each := regexp.QuoteMeta(f.prefix), regexp.QuoteMeta(f.suffix), cmp.Or(f.class, anyCharacter)
	switch {
	case f.whole != "":
		return f.whole
	case f.class == "" && f.prefix == "" && f.suffix == "":
		return inside
	case f.class == "" && f.suffix == "":
		return "^" + prefix
	case f.class == "" && f.prefix == "":
		return suffix + "$"
	case f.inside != "":
		return "^" + each + "*" + inside + each + "*$"
	case f.nonEmpty && f.prefix == "" && f.suffix == "":
		return "^" + each + "+$"
	}
	all := "^" + prefix + each + "*" + suffix + "$"
	for i := range f.prefix { // The two ends may overlap.
		if strings.HasPrefix(f.suffix, f.prefix[i:]) {
			all += "|^" + regexp.QuoteMeta(f.prefix[:i]) + suffix + "$"
		}
	}
	return all
}

func (f form) matches(value string) bool {
	known, enforced := format.Lookup(f.format)
	return (!enforced || known.Valid(value)) && matches(f.pattern(), value)
}

func matches(expr, value string) bool {
	m, err := pattern.Compile(expr)
	return err == nil && m.Match(value)
}

// and returns the form of the strings that have both, if there is one.
func (f form) and(g form) (both form, ok bool) {
	conflict := func(a, b string) bool { return a != "" && b != "" && a != b }
	if conflict(f.format, g.format) {
		return f, false
	}
	f.format = cmp.Or(f.format, g.format)
	switch {
	case g.pattern() == "" || g.pattern() == f.pattern():
		return f, true
	case f.pattern() == "":
		g.format = f.format
		return g, true
	case g.format != "":
		return f.withFormat(g)
	case f.whole != "" || g.whole != "" || conflict(f.prefix, g.prefix) || conflict(f.suffix, g.suffix) || f.inside != "" && g.inside != "":
		return f, false
	}
	f.prefix, f.suffix, f.inside = cmp.Or(f.prefix, g.prefix), cmp.Or(f.suffix, g.suffix), f.inside+g.inside
	f.class, ok = intersect(f, g)
	f.ascii, f.nonEmpty, f.anyOf = f.ascii || g.ascii, f.nonEmpty || g.nonEmpty, f.anyOf || g.anyOf
	return f, ok && (f.inside == "" || f.prefix+f.suffix == "") && matches("^"+cmp.Or(f.class, anyCharacter)+"*$", f.prefix+f.inside+f.suffix)
}

// withFormat combines a form with the pattern that completes a format, in the two ways that are common.
func (f form) withFormat(g form) (both form, ok bool) {
	if g.format == "email" && f == (form{format: f.format, suffix: f.suffix}) {
		return form{format: f.format, whole: unquoted + f.pattern()}, matches(emailDomain, f.suffix)
	}
	onlyPrefix := f == form{format: f.format, prefix: f.prefix}
	if onlyPrefix && g.format == "uri" && strings.HasSuffix(f.prefix, "://") && g.matches(f.prefix+"host") {
		return form{format: f.format, whole: "^" + regexp.QuoteMeta(f.prefix) + authority}, true
	}
	return f, onlyPrefix && g.format == "uri" && strings.Count(f.prefix, "/") > 2 && g.matches(f.prefix)
}

// intersect returns the class of the characters that both forms admit.
func intersect(f, g form) (class string, ok bool) {
	switch {
	case f.class == "" || g.class == "":
		return f.class + g.class, true
	case f.ascii || g.ascii:
		var shared []rune
		for c := range rune(unicode.MaxASCII + 1) {
			if matches(f.class, string(c)) && matches(g.class, string(c)) {
				shared = append(shared, c)
			}
		}
		return "[" + classOf(string(shared)) + "]", shared != nil
	case strings.HasPrefix(f.class, "[^") && strings.HasPrefix(g.class, "[^"):
		return strings.TrimSuffix(f.class, "]") + strings.TrimPrefix(g.class, "[^"), true
	}
	return "", false
}

// classOf writes characters as the inside of a class, with ranges for those in sequence.
func classOf(characters string) string {
	member := func(c rune) string {
		switch {
		case strings.ContainsRune(`\]-[^`, c):
			return `\` + string(c)
		case c <= unicode.MaxASCII && unicode.IsControl(c):
			return fmt.Sprintf(`\x%02x`, c)
		}
		return string(c)
	}
	var b strings.Builder
	for rest := []rune(characters); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n] == rest[n-1]+1 {
			n++
		}
		b.WriteString(member(rest[0]))
		if n > 2 {
			b.WriteString("-" + member(rest[n-1]))
		} else {
			n = 1
		}
		rest = rest[n:]
	}
	return b.String()
}
