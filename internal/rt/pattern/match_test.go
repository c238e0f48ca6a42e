package pattern

import (
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func compile(t testing.TB, src string) *Matcher {
	t.Helper()
	m, err := Compile(src)
	require.NoError(t, err, src)
	return m
}

func TestMatch(t *testing.T) {
	type list = []string
	for _, c := range []struct {
		src     string
		yes, no list
	}{
		{``, list{"", "a"}, nil},
		{`b+`, list{"abbc"}, list{"", "ac"}},
		{`^ab`, list{"ab", "abc"}, list{"a", "cab", "c\nab"}},
		{`^\d{4}$`, list{"0123"}, list{"012", "01234", "0123\n", "٠١٢٣"}},
		{`^\w$`, list{"_"}, list{"é"}},
		{`^\p{Letter}+$`, list{"héllo", "日本"}, list{"", "a1"}},
		{`^[Aa][Kk]$`, list{"ak", "AK"}, list{"a\u212a"}},
		{`^a*ab$`, list{"ab", "aaab"}, list{"b"}},
		{`^.$`, list{"a", "😀", "\u0085"}, list{"\n", "\r", "\u2028", "\u2029"}},
		{`.`, list{"\ra"}, list{"\n\r\u2028\u2029"}},
		{`^[.]\.$`, list{".."}, list{"a.", ".a"}},
		{`^\\s$`, list{`\s`}, list{`\ `}},
		{`^[\s\S]$`, list{"\n", "a"}, list{""}},
		{`^[\w-.]$`, list{"a", "-", "."}, list{","}},
		{`^[\s-x]$`, list{"\u00a0", "-", "x"}, list{"a"}},
		{`^[-\s]$`, list{"\t", "-"}, list{"a"}},
	} {
		m := compile(t, c.src)
		for _, s := range c.yes {
			assert.True(t, m.Match(s), "%s on %q", c.src, s)
		}
		for _, s := range c.no {
			assert.False(t, m.Match(s), "%s on %q", c.src, s)
		}
	}
}

func TestWhiteSpaceIsECMAs(t *testing.T) {
	for src, matchesSpace := range map[string]bool{
		`^\s`: true, `^[\s]`: true, `^[^\S]`: true, `^\S`: false, `^[\S]`: false, `^[^\s]`: false,
	} {
		m := compile(t, src)
		for r := range rune(0x10100) {
			isSpace := unicode.Is(unicode.Zs, r) || strings.ContainsRune("\t\n\v\f\r\u2028\u2029\ufeff", r)
			if m.Match(string(r)) != (isSpace == matchesSpace) {
				require.Failf(t, "wrong answer", "%s on %U", src, r)
			}
		}
		assert.Equal(t, !matchesSpace, m.Match(string(unicode.MaxRune)), src)
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, c := range []struct{ name, src, input string }{
		{"digits", `^\d{4}$`, "1042"},
		{"code", `^[A-Z]{3}-\d{4,6}$`, "ORD-10425"},
		{"slug", `^[a-z0-9_-]+$`, "winter-boots_size-42"},
		{"letters", `^\p{L}+$`, "Ærøskøbing"},
	} {
		m, re := compile(b, c.src), regexp.MustCompile(c.src)
		b.Run(c.name+"/pattern", func(b *testing.B) {
			for b.Loop() {
				m.Match(c.input)
			}
		})
		b.Run(c.name+"/regexp", func(b *testing.B) {
			for b.Loop() {
				re.MatchString(c.input)
			}
		})
	}
}
