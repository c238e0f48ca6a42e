package wire

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Cut returns the longest prefix of s that has at most n bytes and ends at a character's boundary.
func Cut(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for back := 1; back < utf8.UTFMax && n > 0 && !utf8.RuneStart(s[n]); back++ {
		n--
	}
	return s[:n]
}

// Tail is Cut for the end of s.
func Tail(s string, n int) string {
	start := max(len(s)-n, 0)
	for skipped := 1; skipped < utf8.UTFMax && start < len(s) && !utf8.RuneStart(s[start]); skipped++ {
		start++
	}
	return s[start:]
}

// BothEnds is Excerpt for a text whose end matters too. It leaves out the middle.
func BothEnds(s string, n int) string {
	if len(s) <= n {
		return Excerpt(s, n)
	}
	return Excerpt(s, n/2) + Excerpt(Tail(s, n/2), n)
}

// Excerpt returns about n bytes of s as one line of valid text, and marks a cut.
func Excerpt(s string, n int) string {
	short := strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, Cut(s, n))
	if len(s) > n {
		short += "…"
	}
	return short
}

// SameName reports whether two names differ at most in letter case,
// and in "_", "-" or a space between two letters.
func SameName(a, b string) bool {
	var lastA, lastB rune
	for a != "" && b != "" {
		lastA, a = nextOfName(a, lastA)
		lastB, b = nextOfName(b, lastB)
		if lastA != lastB {
			return false
		}
	}
	return a == "" && b == ""
}

// AppendFolded appends a form of name that is equal for two names exactly if SameName reports true.
func AppendFolded(out []byte, name string) []byte {
	var last rune
	for name != "" {
		last, name = nextOfName(name, last)
		out = utf8.AppendRune(out, last)
	}
	return out
}

func nextOfName(s string, last rune) (next rune, rest string) {
	c, size := utf8.DecodeRuneInString(s)
	if (c == '_' || c == '-' || c == ' ') && unicode.IsLetter(last) {
		if after, n := utf8.DecodeRuneInString(s[1:]); unicode.IsLetter(after) {
			c, size = after, 1+n
		}
	}
	return unicode.ToLower(c), s[size:]
}

// ToolNamePattern is the rule for tool names that every provider accepts.
const ToolNamePattern = `^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$`

// ValidToolName reports whether name matches ToolNamePattern.
func ValidToolName(name string) bool {
	for i, c := range name {
		first := c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		if !first && (i == 0 || c != '-' && (c < '0' || c > '9')) {
			return false
		}
	}
	return name != "" && len(name) <= 64
}

// EscapePointer returns a property's name as one segment of a JSON Pointer.
func EscapePointer(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1")
}

// ShownPath returns a path of keys and indexes as a message shows it: a JSON Pointer, with any very long key cut.
func ShownPath(path ...string) string {
	const longest = 256
	var pointer strings.Builder
	for _, segment := range path {
		if len(segment) > longest {
			segment = Excerpt(segment, longest)
		}
		pointer.WriteString("/" + EscapePointer(segment))
	}
	return pointer.String()
}
