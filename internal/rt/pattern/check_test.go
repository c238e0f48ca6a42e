package pattern_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/rt/pattern"
)

func TestCheckAccepts(t *testing.T) {
	for _, src := range []string{
		``, `^$`, `a|`, `^\d{4}$`, `a{0}b{1,}c{0,10}?`, `(a)(?:b)(?<c1>c)`, `\bx\B`, `(?:^)*`, `é😀+`,
		`\f\n\r\t\v\0\x41`, `\^\$\\\.\*\+\?\(\)\[\]\{\}\|\/`, `\\A\\1`, `\(?i\)`, `[(?=]`, `[[]`, `[a^]`, `[[:]`,
		`[-a]`, `[a-]`, `[\w-]`, `[a-c-e]`, `[+--]`, `[\]]`,
		`^\p{Letter}+$`, `\p{L}`, `[\P{Nd}\-]\/`, `\p{Any}\p{ASCII}\p{Assigned}`,
		// Valid only without the u flag.
		`\-\_\@\:\ \#`, `[\w-.]`, `[\w-.-]`, `[\w-\s]`, `[\w--]`, `^{.*}$`, `a]`, `a{}`, `a{,}`,
	} {
		assert.NoError(t, pattern.Check(src), src)
	}
}

func TestCheckAcceptsEveryCategory(t *testing.T) {
	for alias, name := range unicode.CategoryAliases {
		assert.NoError(t, pattern.Check(`\p{`+alias+`}\P{`+name+`}`), alias)
	}
}

func TestCheckRefuses(t *testing.T) {
	for _, c := range []struct{ src, construct, wayOut string }{
		{`a(?=b)`, "lookahead `(?=`", "Validate"},
		{`a(?!b)`, "lookahead `(?!`", "Validate"},
		{`(?<=a)b`, "lookbehind `(?<=`", "Validate"},
		{`(?<!a)b`, "lookbehind `(?<!`", "Validate"},
		{`(a)\1`, "backreference `\\1`", "Validate"},
		{`(?<a>a)\k<a>`, "backreference `\\k`", "Validate"},
		{`(?i)a:`, "flag group `(?i)`", "[Aa]"},
		{`(?s:.)`, "flag group `(?s:`", `[\s\S]`},
		{`(?>a)`, "group `(?>`", "(?:…)"},
		{`(?P<n>a)`, "`(?P<n>`", "drop the P"},
		{`(?<1a>a)`, "name `1a`", "letter"},
		{`(?<é>a)`, "named capture", "ASCII"},
		{`(?<n>a)(?<n>b)`, "repeated group name `n`", "own name"},
		{`\Aa`, "anchor `\\A`", "`^`"},
		{`a\z`, "anchor `\\z`", "`$`"},
		{`\Qa.b\E`, `\Q…\E`, "backslash"},
		{`\a`, "`\\a`", `\x07`},
		{`[\b]`, "backspace", `\x08`},
		{`\x{41}b`, "`\\x{41}`", `\xHH`},
		{`\u0041`, "`\\u`", "character itself"},
		{`\cA`, "`\\c`", `\xHH`},
		{`\101a`, "octal escape `\\101`", `\xHH`},
		{`\07`, "octal escape `\\07`", `\xHH`},
		{`[\12]`, "octal escape `\\12`", `\xHH`},
		{`\h`, "`\\h`", "drop the backslash"},
		{`\é`, "`\\é`", "drop the backslash"},
		{`\pL{2}`, "`\\pL`", `\p{L}`},
		{`\p`, "`\\p`", "braces"},
		{`\p{^L}`, "`\\p{^L}`", `\P{`},
		{`\p{Greek}`, "script `\\p{Greek}`", "ranges"},
		{`\p{Script=Greek}`, "`\\p{Script=Greek}`", "general category"},
		{`\p{letter}`, "`\\p{letter}`", "exact spelling"},
		{`[\p{L}\_]`, "`\\_`", "write `_`"},
		{`[\p{L}-.]`, "`\\p{L}-`", `\p{L}\-`},
		{`{\p{L}`, "`{`", `\{`},
		{`[[:alpha:]]`, "POSIX class `[:alpha:]`", "[A-Za-z]"},
		{`[]abc]`, "class `[]`", `\]`},
		{`[^]abc]`, "class `[^]`", `\]`},
		{`[\d-a-z]`, "`\\d-a-z`", `\d\-`},
		{`[\d--a]`, "hyphen", `\d\-`},
		{`[a-\s]`, "range `a-\\s`", `\-`},
		{`[z-a]`, "`z-a`", "lower character first"},
		{`^*a`, "assertion `^*`", "drop the quantifier"},
		{`\b{2}`, "assertion `\\b{2}`", "drop the quantifier"},
		{`a{,5}`, "count `{,5}`", "{0,5}"},
		{`a{01}`, "count `{01}`", "leading zeros"},
		{`a{1,02}`, "count `{1,02}`", "leading zeros"},
		{`a{1001}`, "`{1001}`", "maxLength"},
		{`a++`, "`++`", "second quantifier"},
		{`(.\s`, "missing closing ): `(.\\s`", "backslash"},
		{`[a-`, "missing closing ]", "backslash"},
		{`a\`, "trailing backslash", `\\`},
		{strings.Repeat("(", 1001) + strings.Repeat(")", 1001), "nests too deeply", "simplify"},
	} {
		err := pattern.Check(c.src)
		assert.ErrorContains(t, err, c.construct, c.src)
		assert.ErrorContains(t, err, c.wayOut, c.src)
	}
}

func FuzzCompileNeverPanics(f *testing.F) {
	for _, src := range []string{`^[\w-.]{1,3}\s$`, `(?<n>\p{L})\x41`, `[^\S-`, `(?`, `(?<`, "\\\xff"} {
		f.Add(src, "a é")
	}
	f.Fuzz(func(_ *testing.T, src, s string) {
		if m, err := pattern.Compile(src); err == nil {
			m.Match(s)
		}
	})
}
