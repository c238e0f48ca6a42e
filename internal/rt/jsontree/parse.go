package jsontree

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// maxDepth is encoding/json's limit. It bounds the stack of whatever walks a tree.
const maxDepth = 10_000

// Parse reads exactly one JSON value. Like encoding/json, it reads broken
// Unicode as U+FFFD. The strings of the tree may be slices of text.
// An object under one of the keys in keepSource has its own JSON as its Text.
func Parse(text string, keepSource ...string) (*Value, error) {
	p := parser{text: text, keepSource: keepSource}
	v := p.value(0)
	if p.skipSpace(); p.at < len(text) {
		p.unexpected("after top-level value")
	}
	if p.err != nil {
		return nil, p.err
	}
	return v, nil
}

// parser keeps its first error, and is then at the end of the text.
type parser struct {
	text string
	at   int
	err  error

	keepSource []string
}

func (p *parser) fail(message string) {
	if p.err == nil {
		p.err, p.at = errors.New(message), len(p.text)
	}
}

func (p *parser) unexpected(where string) {
	if p.at == len(p.text) {
		p.fail("unexpected end of JSON input")
		return
	}
	c, _ := utf8.DecodeRuneInString(p.text[p.at:])
	p.fail("invalid character " + strconv.QuoteRune(c) + " " + where)
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *parser) accept(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(c byte, where string) {
	if !p.accept(c) {
		p.unexpected(where)
	}
}

func (p *parser) skipSpace() {
	for c := p.peek(); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = p.peek() {
		p.at++
	}
}

func (p *parser) value(depth int) *Value {
	p.skipSpace()
	switch c := p.peek(); {
	case (c == '[' || c == '{') && depth == maxDepth:
		p.fail("JSON nests more than " + strconv.Itoa(maxDepth) + " levels")
	case p.accept('['):
		return p.array(depth + 1)
	case p.accept('{'):
		return p.object(depth + 1)
	case p.accept('"'):
		return NewString(p.string())
	case c == 't':
		return &Value{Kind: Bool, Text: p.literal("true")}
	case c == 'f':
		return &Value{Kind: Bool, Text: p.literal("false")}
	case c == 'n':
		p.literal("null")
		return &Value{Kind: Null}
	case c == '-' || isDigit(c):
		return NewNumber(p.number())
	default:
		p.unexpected("looking for beginning of value")
	}
	return nil
}

func (p *parser) array(depth int) *Value {
	v := NewArray()
	if p.skipSpace(); p.accept(']') {
		return v
	}
	for more := true; more; more = p.accept(',') {
		v.Items = append(v.Items, p.value(depth))
		p.skipSpace()
	}
	p.expect(']', "after array element")
	return v
}

func (p *parser) object(depth int) *Value {
	v := NewObject()
	if p.skipSpace(); p.accept('}') {
		return v
	}
	for more := true; more; more = p.accept(',') {
		p.skipSpace()
		p.expect('"', "looking for beginning of object key string")
		key := p.string()
		p.skipSpace()
		p.expect(':', "after object key")
		start := p.at
		member := p.value(depth)
		if member.Is(Object) && slices.Contains(p.keepSource, key) {
			member.Text = strings.TrimSpace(p.text[start:p.at])
		}
		v.Members = append(v.Members, Member{key, member})
		p.skipSpace()
	}
	p.expect('}', "after object key:value pair")
	return v
}

func (p *parser) literal(word string) string {
	for i := range len(word) {
		if !p.accept(word[i]) {
			p.unexpected("in literal " + word)
		}
	}
	return word
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (p *parser) digits() {
	if !isDigit(p.peek()) {
		p.unexpected("in numeric literal")
	}
	for isDigit(p.peek()) {
		p.at++
	}
}

func (p *parser) number() string {
	start := p.at
	if p.accept('-'); !p.accept('0') {
		p.digits()
	}
	if p.accept('.') {
		p.digits()
	}
	if p.accept('e') || p.accept('E') {
		if !p.accept('+') {
			p.accept('-')
		}
		p.digits()
	}
	return p.text[start:p.at]
}

// string reads from after the opening quote.
func (p *parser) string() string {
	var changed []byte // the string before start, if that differs from its text
	for start := p.at; ; {
		c, size := utf8.DecodeRuneInString(p.text[p.at:])
		switch plain := p.text[start:p.at]; {
		case size == 0 || c < ' ':
			p.unexpected("in string literal")
			return ""
		case p.accept('"'):
			if changed == nil {
				return plain
			}
			return string(append(changed, plain...))
		case p.accept('\\'):
			changed = utf8.AppendRune(append(changed, plain...), p.escape())
			start = p.at
		case c == utf8.RuneError && size == 1:
			changed = utf8.AppendRune(append(changed, plain...), c)
			p.at++
			start = p.at
		default:
			p.at += size
		}
	}
}

// escape reads from after the backslash.
func (p *parser) escape() rune {
	if i := strings.IndexByte(`"\/bfnrt`, p.peek()); i >= 0 {
		p.at++
		return rune("\"\\/\b\f\n\r\t"[i])
	}
	p.expect('u', "in string escape code")
	c := p.hex()
	if next := p.at; utf16.IsSurrogate(c) && strings.HasPrefix(p.text[next:], `\u`) {
		p.at += len(`\u`)
		if pair := utf16.DecodeRune(c, p.hex()); pair != utf8.RuneError || p.err != nil {
			return pair
		}
		p.at = next
	}
	return c
}

func (p *parser) hex() (c rune) {
	for range 4 {
		digit := strings.IndexByte("0123456789abcdefABCDEF", p.peek())
		if digit < 0 {
			p.unexpected(`in \u hexadecimal character escape`)
			break
		}
		if digit >= 16 {
			digit -= len("abcdef")
		}
		c = c<<4 | rune(digit)
		p.at++
	}
	return c
}
