package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// dot is what "." means in ECMA-262. Go's excludes only \n.
const dot = `[^\n\r\x{2028}\x{2029}]`

// translate returns a Go expression that means what src means in ECMA-262.
func translate(src string) (string, error) {
	t := translator{rest: src}
	for t.rest != "" {
		if err := t.term(); err != nil {
			return "", err
		}
	}
	// Parse the source itself, so that an error quotes what the user wrote.
	if _, err := syntax.Parse(src, syntax.Perl); err != nil {
		return "", explain(err)
	}
	if t.property != "" && t.spelling != "" {
		return "", refuse("the spelling", t.spelling,
			notECMA+" with the u flag, which `"+t.property+"` needs", t.spellingFix)
	}
	return string(t.out), nil
}

// A translator copies a pattern, rewriting what Go would read differently and
// refusing what is not shared. It leaves plain syntax errors to Go's parser.
type translator struct {
	rest  string // Not yet read.
	out   []byte
	names []string // Of the groups so far.

	property              string // A \p escape, which needs the u flag.
	spelling, spellingFix string // A spelling that the u flag forbids, and its remedy.
}

func (t *translator) at(prefix string) bool { return strings.HasPrefix(t.rest, prefix) }

// peek returns the next n characters, or as many as there are.
func (t *translator) peek(n int) string {
	end := 0
	for range n {
		_, size := utf8.DecodeRuneInString(t.rest[end:])
		end += size
	}
	return t.rest[:end]
}

// through returns the input up to and including end, or all of it.
func (t *translator) through(end string) string {
	if i := strings.Index(t.rest, end); i >= 0 {
		return t.rest[:i+len(end)]
	}
	return t.rest
}

// replace consumes text, which is next in the input, and writes with.
func (t *translator) replace(text, with string) {
	t.rest = t.rest[len(text):]
	t.out = append(t.out, with...)
}

// keep consumes text, which is next in the input, and writes it unchanged.
func (t *translator) keep(text string) { t.replace(text, text) }

// tolerate notes a spelling that is valid only without the u flag.
func (t *translator) tolerate(text, instead string) {
	if t.spelling == "" {
		t.spelling, t.spellingFix = text, "write `"+instead+"`"
	}
}

// term translates one construct outside a class.
func (t *translator) term() error {
	switch next := t.peek(1); next {
	case "^", "$":
		return t.assertion(next)
	case `\`:
		if t.at(`\b`) || t.at(`\B`) {
			return t.assertion(t.peek(2))
		}
		return t.escape(false)
	case "[":
		return t.class()
	case "(":
		return t.group()
	case "{":
		return t.brace()
	case "}", "]":
		t.tolerate(next, `\`+next)
		t.keep(next)
	case ".":
		t.replace(next, dot)
	default:
		t.keep(next)
	}
	return nil
}

func (t *translator) assertion(text string) error {
	t.keep(text)
	quantifier := t.peek(1)
	if quantifier != "*" && quantifier != "+" && quantifier != "?" {
		quantifier = t.count()
	}
	if quantifier != "" {
		return refuse("the repeated assertion", text+quantifier, notECMA, "drop the quantifier")
	}
	return nil
}

// count returns the {n}, {n,}, {n,m} or {,m} that is next, if there is one.
func (t *translator) count() string {
	const digits = "0123456789"
	rest, opened := strings.CutPrefix(t.rest, "{")
	rest = strings.TrimLeft(rest, digits)
	rest = strings.TrimLeft(strings.TrimPrefix(rest, ","), digits)
	rest, closed := strings.CutPrefix(rest, "}")
	text := t.rest[:len(t.rest)-len(rest)]
	if !opened || !closed || text == "{}" || text == "{,}" {
		return ""
	}
	return text
}

func (t *translator) brace() error {
	text := t.count()
	if text == "" {
		t.tolerate("{", `\{`)
		t.keep("{")
		return nil
	}
	lo, hi, _ := strings.Cut(text[1:len(text)-1], ",")
	if lo == "" {
		// Go would match it as text, which nobody means.
		return refuse("the count", text, notECMA, "write `{0,"+hi+"}`")
	}
	if len(lo) > 1 && lo[0] == '0' || len(hi) > 1 && hi[0] == '0' {
		return refuse("the count", text, differs, "drop the leading zeros")
	}
	t.keep(text)
	return nil
}

func (t *translator) group() error {
	switch {
	case !t.at("(?"):
		t.keep("(")
	case t.at("(?:"):
		t.keep("(?:")
	case t.at("(?="), t.at("(?!"):
		return refuse("the lookahead", t.peek(3), notGo, useValidate)
	case t.at("(?<="), t.at("(?<!"):
		return refuse("the lookbehind", t.peek(4), notGo, useValidate)
	case t.at("(?<"):
		return t.namedGroup()
	case t.at("(?P<"):
		return refuse("the named group", t.through(">"), notECMA, "drop the P")
	case len(t.rest) > 2 && strings.IndexByte("imsU-)", t.rest[2]) >= 0:
		text := t.through(")")
		if colon := t.through(":"); len(colon) < len(text) {
			text = colon
		}
		return refuse("the flag group", text, "is not portable in ECMA-262",
			`spell it out, as [Aa] for either case or [\s\S] for any character`)
	default:
		return refuse("the group", t.peek(3), notGo, "write (…) or (?:…)")
	}
	return nil
}

func (t *translator) namedGroup() error {
	text := t.through(">")
	name := strings.TrimSuffix(text[len("(?<"):], ">")
	if name != "" && isDigit(name[0]) {
		return refuse("the group name", name, notECMA, "start it with a letter")
	}
	if slices.Contains(t.names, name) {
		return refuse("the repeated group name", name, notECMA, "give each group its own name")
	}
	t.names = append(t.names, name)
	t.keep(text)
	return nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
