package pattern

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSimplePatternsAreLoops(t *testing.T) {
	for _, src := range []string{
		`^\d{4}$`, `^[A-Z]{3}-\d{4,6}$`, `^[a-z0-9_-]+$`, `^SKU-[0-9A-F]{8}$`, `^`, `^$`, `^ord_`, `^\S+`,
		`^[a-z][a-z0-9]*$`, `^\+?\d{7,}$`, `^(\d+)-(?:[a-z])+?$`, `^\p{L}+\s.*$`,
	} {
		m := compile(t, src)
		assert.Nil(t, m.re, src)
		assert.Zero(t, testing.AllocsPerRun(10, func() { m.Match("été 1") }), src)
	}
}

func TestOtherPatternsUseRegexp(t *testing.T) {
	for _, src := range []string{`a`, `a$`, `^a*a$`, `^a*b?a$`, `^(ab)+$`, `^a|b$`, `^(ab|cd)$`, `^a\b`, `^a$b`} {
		assert.NotNil(t, compile(t, src).re, src)
	}
}

// Atoms and counts to build patterns from, each with what satisfies it.
var (
	atoms = []struct{ src, chars string }{
		{`a`, "a"}, {`b`, "b"}, {`-`, "-"}, {`é`, "é"}, {`😀`, "😀"}, {`\.`, "."}, {`(a)`, "a"},
		{`\d`, "09"}, {`\D`, "a-é"}, {`\w`, "a0_"}, {`\s`, " \n\u00a0"}, {`\S`, "a😀"}, {`.`, "a é"},
		{`[a-c]`, "abc"}, {`[^a]`, "b\n😀"}, {`[^\n]`, "a\r"}, {`[\s\S]`, "a\n"}, {`[Aa]`, "Aa"}, {`[Éé]`, "Éé"},
		{`[Kk]`, "Kk"}, {`[à-ë]`, "àéë"}, {`\p{Lu}`, "AÉ"}, {`[^\s\S]`, "a"}, {`[\x7f\x80]`, "\x7f\u0080"},
	}
	counts = []struct {
		src         string
		least, most int
	}{
		{``, 1, 1}, {``, 1, 1}, {`*`, 0, 3}, {`+`, 1, 3}, {`?`, 0, 1}, {`*?`, 0, 3}, {`{0}`, 0, 0},
		{`{2}`, 2, 2}, {`{2,}`, 2, 4}, {`{0,2}`, 0, 2}, {`{1,3}`, 1, 3}, {`{1,3}?`, 1, 3},
	}
	strays = []string{"a", "A", "d", "0", "/", ":", "-", "\n", "\r", "ß", "é", "ì", "\u212a", "😀", "\xff", "\xc3"}
)

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// randomPattern returns a pattern and the characters of strings meant to match it.
func randomPattern(rng *rand.Rand) (src string, samples [][]string) {
	src, samples = "^", make([][]string, 12)
	for range 1 + rng.IntN(4) {
		atom, count := pick(rng, atoms), pick(rng, counts)
		src += atom.src + count.src
		for i := range samples {
			for range count.least + rng.IntN(count.most-count.least+1) {
				samples[i] = append(samples[i], string(pick(rng, []rune(atom.chars))))
			}
		}
	}
	return src + pick(rng, []string{"$", "$", ""}), samples
}

// nearMisses returns the sample as it is, and after each kind of single edit.
func nearMisses(rng *rand.Rand, sample []string) [][]string {
	edit := func(from, to int, with ...string) []string {
		return slices.Concat(sample[:from], with, sample[to:])
	}
	at := rng.IntN(len(sample) + 1)
	misses := [][]string{sample, edit(at, at, pick(rng, strays))}
	if at < len(sample) {
		misses = append(misses, edit(at, at+1), edit(at, at, sample[at]), edit(at, at+1, pick(rng, strays)))
	}
	return misses
}

func TestLoopsAgreeWithRegexp(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	answers := map[bool]int{}
	for range 3000 {
		src, samples := randomPattern(rng)
		m := compile(t, src)
		if m.re != nil {
			continue
		}
		expr, err := translate(src)
		require.NoError(t, err)
		re := regexp.MustCompile(expr)
		for _, sample := range samples {
			for _, chars := range nearMisses(rng, sample) {
				s := strings.Join(chars, "")
				want := re.MatchString(s)
				if m.Match(s) != want {
					require.Failf(t, "wrong answer", "%s on %q: regexp says %v", src, s, want)
				}
				answers[want]++
			}
		}
	}
	// The test proves little unless both answers are common.
	assert.Greater(t, answers[true], 20000)
	assert.Greater(t, answers[false], 20000)
}
