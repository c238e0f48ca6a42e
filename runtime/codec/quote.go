package codec

import (
	"slices"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func quote(s string) string { return string(appendQuoted(nil, s)) }

func appendQuoted(out []byte, s string) []byte {
	return append(appendEscaped(append(slices.Grow(out, len(s)+len(`"",`)), '"'), s), '"')
}

func appendEscaped(out []byte, s string) []byte {
	for i := 0; i < len(s); {
		if i+wordBytes <= len(s) {
			w := wordAt(s, i)
			out = append(out, byte(w), byte(w>>8), byte(w>>16), byte(w>>24), byte(w>>32), byte(w>>40), byte(w>>48), byte(w>>56))
			marks := unusual(w)
			if marks == 0 {
				i += wordBytes
				continue
			}
			plain := firstMarked(marks)
			out, i = out[:len(out)-wordBytes+plain], i+plain
		}
		switch c := s[i]; {
		case c < utf8.RuneSelf && !isSpecial(c):
			out, i = append(out, c), i+1
		case c < utf8.RuneSelf:
			out, i = appendEscape(out, c), i+1
		case c >= 0xc2 && c < 0xe0 && i+1 < len(s) && !utf8.RuneStart(s[i+1]): // a character of two bytes
			out, i = append(out, c, s[i+1]), i+2
		default:
			out, i = appendWide(out, s, i)
		}
	}
	return out
}

// appendWide appends the characters past ASCII from i on, and returns where they end.
func appendWide(out []byte, s string, i int) ([]byte, int) {
	start := i
	for i < len(s) && s[i] >= utf8.RuneSelf {
		char, size := utf8.DecodeRuneInString(s[i:])
		if size == 1 || char == '\u2028' || char == '\u2029' { // Broken UTF-8, and two line separators.
			escape, _ := jsontree.Escape(s[i:])
			out = append(append(out, s[start:i]...), escape...)
			start = i + size
		}
		i += size
	}
	return append(out, s[start:i]...), i
}

var escapeLetters = [utf8.RuneSelf]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

func appendEscape(out []byte, c byte) []byte {
	const hex = "0123456789abcdef"
	if letter := escapeLetters[c]; letter != 0 {
		return append(out, '\\', letter)
	}
	return append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
}
