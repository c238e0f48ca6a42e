package codec

import (
	"slices"
	"unicode/utf8"
)

func quote(s string) string { return string(appendQuoted(nil, s)) }

func appendQuoted(out []byte, s string) []byte {
	return append(appendEscaped(append(slices.Grow(out, len(s)+len(`"",`)), '"'), s), '"')
}

func appendEscaped(out []byte, s string) []byte {
	start, i := 0, 0
	for {
		i = skipPlain(s, i)
		if i == len(s) {
			return append(out, s[start:]...)
		}
		if c := s[i]; c < utf8.RuneSelf {
			out = appendEscape(append(out, s[start:i]...), c)
			i++
			start = i
			continue
		}
		for i < len(s) && s[i] >= utf8.RuneSelf {
			char, size := utf8.DecodeRuneInString(s[i:])
			if escape := escapeFor(char, size); escape != "" {
				out = append(append(out, s[start:i]...), escape...)
				start = i + size
			}
			i += size
		}
	}
}

// copyPlain copies s to out, and reports whether it is all ASCII that needs no escape.
func copyPlain(out []byte, s string) bool {
	if len(s) < wordBytes {
		for i := range len(s) {
			if out[i] = s[i]; s[i] >= utf8.RuneSelf || isSpecial(s[i]) {
				return false
			}
		}
		return true
	}
	for i := 0; ; i += wordBytes {
		i = min(i, len(s)-wordBytes) // The last word overlaps the one before.
		w := loadWord(s[i : i+wordBytes])
		storeWord(out[i:i+wordBytes], w)
		if specials(w)|w&highBits != 0 {
			return false
		}
		if i == len(s)-wordBytes {
			return true
		}
	}
}

// skipPlain returns where the ASCII that needs no escape ends.
func skipPlain(s string, i int) int {
	for ; i+wordBytes <= len(s); i += wordBytes {
		w := loadWord(s[i : i+wordBytes])
		if marks := specials(w) | w&highBits; marks != 0 {
			return i + firstMarked(marks)
		}
	}
	for i < len(s) && s[i] < utf8.RuneSelf && !isSpecial(s[i]) {
		i++
	}
	return i
}

func escapeFor(char rune, size int) string {
	switch {
	case char == '\u2028':
		return `\u2028`
	case char == '\u2029':
		return `\u2029`
	case size == 1:
		return `\ufffd`
	}
	return ""
}

var escapeLetters = [utf8.RuneSelf]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

func appendEscape(out []byte, c byte) []byte {
	const hex = "0123456789abcdef"
	if letter := escapeLetters[c]; letter != 0 {
		return append(out, '\\', letter)
	}
	return append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
}
