package pattern

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNarrow(t *testing.T) {
	const anything, moved = `[^\x00-\x1f\x22\x5c]`, ""
	for src, want := range map[string]string{
		`^\d{4}$`:         `^[0-9]{4}$`,
		`^[\w.-]+\/\_$`:   `^[\x2d.0-9A-Z_a-z]+/_$`,
		`^a\.?é+]$`:       `^a[.]?[é]+[\x5d]$`,
		`^[^@]+.$`:        `^[^\x00-\x1f\x22@\x5c]+[^\x00-\x1f\x22\x5c` + "\u2028\u2029" + `]$`,
		`^yes$|^no$`:      `^(yes|no)$`,
		`^(?<n>ab)+?c*?$`: `^(ab)+c*$`,
		`^(a|bc){2,}$`:    `^(a|bc){2,}$`,
		`^(a+)?$`:         `^(a+)?$`,
		`^https://`:       `^https://` + anything + `*$`,
		`^\bword\b-\d\b$`: `^word-[0-9]$`,
		`^$`:              `^$`,
		`(?i)^a$`:         `^[Aa]$`,
		`^(?P<n>ab)$`:     `^ab$`,
		`^[[:alpha:]]$`:   `^[A-Za-z]$`,

		`[A-Z]{2}`: moved, `^a|b$`: moved, `^a\b.$`: moved, `^a$b`: moved, `^"a"$`: moved, `^a\\$`: moved, `^a\nb$`: moved,
		`^(a*)*$`: moved, `^(?=a)a$`: moved, `^(a{0,1000}b{0,1000})?$`: moved, `^(`: moved, `^\p{Cs}$`: moved,
	} {
		got, ok := Narrow(src, 0, -1)
		if assert.Equal(t, want != moved, ok, src) && ok {
			assert.Equal(t, want, got, src)
		}
	}
}

func TestNarrowTakesInLengths(t *testing.T) {
	for _, c := range []struct {
		src         string
		least, most int
		want        string
	}{
		{`^[a-z]+$`, 3, 8, `^[a-z]{3,8}$`},
		{`^(ab|cd)-\d*x$`, 5, 6, `^(ab|cd)-[0-9]{1,2}x$`},
		{`^#([0-9a-f]{2})+$`, 4, 10, `^#([0-9a-f]{2}){2,4}$`},
		{`^a{2,4}$`, 0, 9, `^a{2,4}$`},
		{`^a+$`, 2, 5000, `^a{2,}$`},
		{`^a+b+$`, 3, 8, `^a+b+$`}, // Any one choice of counts would refuse valid strings.
		{`^a{5,}$`, 0, 3, `^a{5,}$`},
	} {
		got, _ := Narrow(c.src, c.least, c.most)
		assert.Equal(t, c.want, got)
	}
}

func TestNarrowedRandomPatternsAreNeverWider(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 13))
	rewritten := 0
	for range 2000 {
		src := oneOf(random, "^", "^", "^", "^", "") + randomTerms(random, 2) + oneOf(random, "$", "$", "$", "")
		if compareNarrowed(t, src, "", random) {
			rewritten++
		}
	}
	assert.Greater(t, rewritten, 600, "too few patterns were rewritten for the test to show anything")
}

func FuzzNarrow(f *testing.F) {
	f.Add(`^[^@\s]{1,8}@.{1,8}$`, "a@b")
	f.Add(`^\b(a|é)\.?\p{Lu}+\b$|^]`, "a.B")
	f.Fuzz(func(t *testing.T, src, s string) { compareNarrowed(t, src, s, rand.New(rand.NewPCG(1, 1))) })
}

var (
	grammarSyntax = regexp.MustCompile(`^\^([^\\"\[\].^$\x00-\x1f\x7f-\x{10ffff}]|\[\^?([^\\"\[\]^\x00-\x1f]|\\x[0-9a-f]{2})+\])*\$$`)
	jsonEscapes   = regexp.MustCompile(`["\\\x00-\x1f]`)
)

// compareNarrowed holds Narrow to both of its promises, on s and on strings drawn from each pattern.
func compareNarrowed(t *testing.T, src, s string, random *rand.Rand) bool {
	t.Helper()
	original, err := Compile(src)
	narrow, ok := Narrow(src, 0, -1)
	if err != nil || !ok || !utf8.ValidString(s) {
		return false
	}
	require.Regexp(t, grammarSyntax, narrow, src)
	narrowed, err := Compile(narrow)
	require.NoError(t, err, "%s became %s", src, narrow)
	bounded, _ := Narrow(src, 2, 4)
	withLengths, err := Compile(bounded)
	require.NoError(t, err, "%s became %s", src, bounded)

	samples := []string{s}
	for _, expr := range []string{src, narrow} {
		tree, _ := parseLeniently(expr)
		for range 10 {
			samples = append(samples, sample(random, tree)+oneOf(random, "", "", "", "a", "-"))
		}
	}
	for _, s := range samples {
		want := original.Match(s) && !jsonEscapes.MatchString(s)
		require.Equal(t, want, narrowed.Match(s), "%s became %s, on %q", src, narrow, s)
		if n := utf8.RuneCountInString(s); !want || 2 <= n && n <= 4 {
			require.Equal(t, want, withLengths.Match(s), "%s became %s, on %q", src, bounded, s)
		}
	}
	return true
}

func oneOf(random *rand.Rand, from ...string) string { return from[random.IntN(len(from))] }

func randomTerms(random *rand.Rand, depth int) string {
	var b strings.Builder
	for range 1 + random.IntN(3) {
		switch n := random.IntN(20); {
		case n == 0:
			b.WriteString(oneOf(random, `\b`, `\b`, `\B`, `$|^`, `|`, `$`))
			continue
		case n < 5 && depth > 0:
			b.WriteString(oneOf(random, "(", "(?:") + randomTerms(random, depth-1) + oneOf(random, "", "|", "|"+randomTerms(random, depth-1)) + ")")
		default:
			b.WriteString(oneOf(random, "a", "ab", "k", "é", "😀", " ", "-", `\.`, `\/`, `\$`, `\^`, `]`, `\x41`, ".", `\d`, `\D`, `\w`, `\W`, `\s`, `\S`,
				`[Kk]`, `[\w.-]`, `[^@]`, `[^\s"]`, `[ -~]`, `[a-z\-]`, `[\]^]`, `[α-ω]`, `\p{Zs}`, `\P{Zs}`, `"`))
		}
		b.WriteString(oneOf(random, "", "", "", "", "?", "*", "+", "+?", "{2}", "{0}", "{1,3}", "{2,}"))
	}
	return b.String()
}

// sample draws a string that re matches, but for its assertions. It favours the ends of ranges, where mistakes are.
func sample(random *rand.Rand, re *syntax.Regexp) string {
	if set, isSet := charsetOf(re); isSet && len(set) > 0 {
		return string(set[random.IntN(len(set))])
	}
	subs := re.Sub
	least, most, repeats := repetition(re)
	switch {
	case re.Op == syntax.OpLiteral:
		return string(re.Rune)
	case re.Op == syntax.OpAlternate:
		return sample(random, subs[random.IntN(len(subs))])
	case repeats:
		n := least + random.IntN(3)
		if most >= 0 {
			n = min(n, most)
		}
		for subs = nil; len(subs) < n; {
			subs = append(subs, re.Sub[0])
		}
	}
	var b strings.Builder
	for _, sub := range subs {
		if b.Len() < 4000 {
			b.WriteString(sample(random, sub))
		}
	}
	return b.String()
}
