package pattern

import (
	"strings"
	"unicode"
)

// What \s and \S mean in ECMA-262, as the inside of a class. Go's \s is ASCII
// only and lacks \v.
const (
	space = `\t-\r \xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`

	notSpace = `\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
)

// escape translates a backslash and what follows, except the assertions \b and \B.
func (t *translator) escape(inClass bool) error {
	text := t.peek(2)
	if text == `\` {
		t.keep(text)
		return nil
	}
	switch c := text[1]; {
	case c == 's', c == 'S':
		set := space
		if c == 'S' {
			set = notSpace
		}
		if !inClass {
			set = "[" + set + "]"
		}
		t.replace(text, set)
	case c == 'p', c == 'P':
		return t.propertyEscape()
	case c == 'x' && !t.at(`\x{`):
		t.keep(t.peek(4))
	case c == '0' && (len(t.rest) == 2 || !isDigit(t.rest[2])),
		c == '-' && inClass,
		strings.IndexByte(`dDwWfnrtv^$\.*+?()[]{}|/`, c) >= 0:
		t.keep(text)
	case c <= unicode.MaxASCII && !isDigit(c) && !unicode.IsLetter(rune(c)):
		t.tolerate(text, text[1:])
		t.keep(text)
	default:
		return t.refuseEscape(text, inClass)
	}
	return nil
}

// refuseEscape explains the escape that is next, which starts with text.
func (t *translator) refuseEscape(text string, inClass bool) error {
	const literally = `write the character itself, or \xHH up to \xFF`
	if isDigit(text[1]) {
		text = strings.TrimSuffix(t.rest, strings.TrimLeft(t.rest[1:], "0123456789"))
		if inClass || text[1] == '0' || len(text) > len(`\99`) {
			return refuse("the octal escape", text, notECMA, literally)
		}
		return refuse("the backreference", text, notGo, useValidate)
	}
	switch text[1] {
	case 'k':
		return refuse("the backreference", text, notGo, useValidate)
	case 'A':
		return refuse("the anchor", text, notECMA, "write `^`")
	case 'z', 'Z':
		return refuse("the anchor", text, notECMA, "write `$`")
	case 'Q', 'E':
		return refuse("the quoting", `\Q…\E`, notECMA, "put a backslash before each special character")
	case 'a':
		return refuse("the escape", text, notECMA, "write `\\x07`")
	case 'b':
		return refuse("the backspace", text, notGo, "write `\\x08`")
	case 'x':
		return refuse("the escape", t.through("}"), notECMA, literally)
	case 'u', 'c':
		return refuse("the escape", text, notGo, literally)
	}
	return refuse("the escape", text, "is valid in neither Go nor ECMA-262", "drop the backslash, or list the characters in a class")
}

// propertyEscape translates \p{Name} or \P{Name}.
func (t *translator) propertyEscape() error {
	text := t.through("}")
	name, opened := strings.CutPrefix(text[2:], "{")
	name, closed := strings.CutSuffix(name, "}")
	switch {
	case !opened || !closed:
		return refuse("the property", t.peek(3), notECMA, "put the name in braces, as in `"+text[:2]+"{L}`")
	case strings.HasPrefix(name, "^"):
		return refuse("the property", text, notECMA, `negate with \P{…} instead`)
	case unicode.Scripts[name] != nil:
		return refuse("the script", text, notECMA+" without Script=, which Go lacks",
			"list the script's ranges in a class, as in [α-ω], or use `\\p{L}`")
	case !isSharedProperty(name):
		return refuse("the property", text, "is not known to both Go and ECMA-262",
			"use a general category in its exact spelling, such as `\\p{Lu}` or `\\p{Uppercase_Letter}`")
	}
	t.property = text
	t.keep(text)
	return nil
}

// isSharedProperty compares exactly, as ECMA-262 does; Go ignores letter case.
func isSharedProperty(name string) bool {
	return unicode.Categories[name] != nil || unicode.CategoryAliases[name] != "" ||
		name == "Any" || name == "ASCII" || name == "Assigned"
}
