package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

const source = `package app

type Query struct {
	// The words to look for | in *titles*.
	Words string 'json:"words"'
	// The most results to return.
	//tool:maximum 10
	Limit *int 'json:"limit"'
	// more
}

// Finds products by the words in their titles, and returns <their> titles.
//
//tool:name find
//tool:readOnly
//tool:scope catalog
func Find(q Query) []string { _ = q; return nil }
`

// inModule makes a module of one package the current directory. Nothing here compiles its output.
func inModule(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	t.Setenv("GITHUB_WORKSPACE", "")
	write(t, "go.mod", "module example.test/app\n\ngo 1.26.0\n")
	edit(t)
}

func write(t *testing.T, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(text, "'", "`")), 0o666))
}

func edit(t *testing.T, oldnew ...string) {
	write(t, "tools.go", strings.NewReplacer(oldnew...).Replace(source))
}

func run(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	require.Equal(t, status, Run(t.Context(), strings.Fields(line), &out, &errs), "toolgen %s\n%s%s", line, &out, &errs)
	return out.String(), errs.String()
}

func TestCheckFollowsTheFile(t *testing.T) {
	inModule(t)
	_, stderr := run(t, 1, "check")
	assert.Regexp(t, `^tools_gen.go:1:1: error: .*missing \[stale-file\]`, stderr)
	assert.NoFileExists(t, "tools_gen.go")

	run(t, 0, "")
	generated, err := os.ReadFile("tools_gen.go")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("tools_gen.go", []byte(strings.ReplaceAll(string(generated), "\n", "\r\n")), 0o666))
	run(t, 0, "check -strict")

	edit(t, "maximum 10", "maximum 20")
	_, stderr = run(t, 1, "check")
	assert.Regexp(t, `(?m)^\t-.*"maximum":10`, stderr)
	assert.Regexp(t, `(?m)^\t\+.*"maximum":20`, stderr)

	write(t, "tools.go", "package app\n")
	_, stderr = run(t, 1, "check")
	assert.Contains(t, stderr, "left over")
	run(t, 0, "generate")
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 2, "neither the output nor a temporary file stays")
}

func TestOutputForOtherTagsStays(t *testing.T) {
	inModule(t)
	run(t, 0, "")
	write(t, "doc.go", "package app\n")
	write(t, "tools.go", "//go:build pro\n\n"+source)
	run(t, 0, "")
	assert.NoFileExists(t, "tools_gen.go", "written for no tags, it would no longer compile")

	run(t, 0, "-tags pro")
	_, stderr := run(t, 0, "")
	assert.Contains(t, stderr, "[tagged-out]")
	run(t, 0, "check -tags pro")
}

func TestCheckLimits(t *testing.T) {
	inModule(t)
	edit(t, "// more", "// Labels to match.\n\tLabels map[string]string 'validate:\"required\"'")
	run(t, 0, "")
	_, stderr := run(t, 0, "check -max-tokens 1000 -provider openai,gemini")
	assert.Contains(t, stderr, "warning:")
	run(t, 1, "check . -strict")
	_, stderr = run(t, 1, "check -max-tokens 20")
	assert.Regexp(t, `tools.go:18:6: error: .*\[token-budget\]`, stderr)
	_, stderr = run(t, 1, "check -provider openai-strict")
	assert.Regexp(t, `tools.go:10:2: error: openai-strict: find.Labels.*\[provider-limit\]`, stderr)
	stdout, _ := run(t, 1, "schema -format openai-strict")
	assert.Empty(t, stdout)

	write(t, "twin/tools.go", source)
	_, stderr = run(t, 1, "schema ./...")
	assert.Contains(t, stderr, "[duplicate-name]")
	run(t, 0, "list ./...")
}

func TestStrictLeavesOutLaterRules(t *testing.T) {
	inModule(t)
	edit(t, "// more", "// What else to match.\n\tFilter any")
	run(t, 0, "")
	_, stderr := run(t, 0, "check -strict")
	assert.Regexp(t, `warning: .*\[untyped-argument\]`, stderr)
	run(t, 0, "check -strict=false")
	run(t, 1, "check -strict=all")
	run(t, 2, "check -strict=some")
}

func TestReports(t *testing.T) {
	inModule(t)
	edit(t, "//tool:readOnly", "//tool:readonly")
	stdout, stderr := run(t, 1, "check -report json")
	assert.Empty(t, stderr)
	var findings []jsonFinding
	require.NoError(t, json.Unmarshal([]byte(stdout), &findings))
	require.Len(t, findings, 1)
	assert.Equal(t, jsonFinding{"tools.go", 15, 1, "unknown-directive", gen.Error, findings[0].Message, "did you mean //tool:readOnly?", ""}, findings[0])

	stdout, _ = run(t, 1, "check -report github")
	assert.Regexp(t, `^::error file=tools.go,line=15,col=1,title=unknown-directive::[^\n]*%0Adid you mean[^\n]*\n$`, stdout)

	edit(t)
	run(t, 0, "")
	stdout, _ = run(t, 0, "check -report json")
	assert.JSONEq(t, "[]", stdout)
}

func TestDiff(t *testing.T) {
	inModule(t)
	saved, _ := run(t, 0, "schema")
	require.NoError(t, os.WriteFile("base.json", []byte(saved), 0o666))
	_, stderr := run(t, 0, "diff base.json")
	assert.Empty(t, stderr)

	for _, c := range []struct {
		old, new string
		status   int
		want     string
	}{
		{"maximum 10", "maximum 20", 0, `tools.go:8:2: note: find: .*\[compatible-change\]`},
		{"maximum 10", "maximum 5", 1, `tools.go:8:2: error: find: .*\[breaking-change\]`},
		{"name find", "name search", 1, `base.json:1:1: error: .*find.*\[breaking-change\]`},
		{"name find", "name search\n//tool:alias find", 0, `\[compatible-change\]`},
		{"[]string", "[]int", 1, `tools.go:17:6: error: .*\[breaking-change\]`},
		{"maximum 10", "maximum ten", 1, `^[^\n]*\[bad-argument\]\n[^\n]*\n$`},
	} {
		edit(t, c.old, c.new)
		_, stderr = run(t, c.status, "diff base.json")
		assert.Regexp(t, c.want, stderr)
	}
}

func TestDiffGroupsIdenticalFindings(t *testing.T) {
	inModule(t)
	write(t, "tools.go", "package app\n//tool:name a\nfunc A() {}\n//tool:name b\nfunc B() {}\n//tool:name c\nfunc C(n int) {}")
	open := `"inputSchema":{"type":"object"}`
	write(t, "base.json", `[{"name":"a",`+open+`},{"name":"b",`+open+`},{"name":"c",`+open+`}]`)
	_, stderr := run(t, 1, "diff base.json")
	assert.Equal(t, 1, strings.Count(stderr, "no longer allowed"))
	assert.Contains(t, stderr, "tools.go:3:6: error: 3 tools (a, b, c): input: additional properties no longer allowed")
	assert.Contains(t, stderr, "error: c: input n: required property added")
	for _, style := range []string{"json", "github"} {
		stdout, _ := run(t, 1, "diff base.json -report "+style)
		assert.Equal(t, 3, strings.Count(stdout, "no longer allowed"), style)
	}
}

func TestDiffComparesTwoServedLists(t *testing.T) {
	inModule(t)
	write(t, "tools.go", "package app\n//tool:name a\nfunc A() {}\n//tool:name b\nfunc B() {}")
	list := func(cluster string, names ...string) string {
		for i, name := range names {
			names[i] = `{"name":"` + name + `","inputSchema":{"type":"object","properties":{"cluster":` + cluster + `},"additionalProperties":false}}`
		}
		return `{"tools":[` + strings.Join(names, ",") + `]}`
	}
	write(t, "before.json", list(`{"type":"string"}`, "a", "b"))
	_, stderr := run(t, 1, "diff before.json")
	assert.Contains(t, stderr, "if AddProperty adds it, give diff the served list")

	write(t, "after.json", list(`{"type":"string","default":"dev"}`, "a", "b", "c"))
	_, stderr = run(t, 0, "diff before.json after.json")
	assert.Equal(t, `after.json:1:1: note: 2 tools (a, b): input cluster: default "dev" added [compatible-change]
after.json:1:1: note: tool c added [compatible-change]
`, stderr)

	write(t, "after.json", list(`{"type":"string","enum":["dev"]}`, "a"))
	_, stderr = run(t, 1, "diff before.json after.json")
	assert.Contains(t, stderr, "error: a: input cluster: enum")
	assert.Contains(t, stderr, "error: tool b removed")

	lock, _ := run(t, 0, "schema -format lock")
	write(t, "lock.json", lock)
	for _, files := range []string{"lock.json after.json", "before.json lock.json"} {
		_, stderr = run(t, 2, "diff "+files)
		assert.Contains(t, stderr, "lock.json: a lock file can be compared only with packages")
	}
}

func TestDiffIgnoresTheServedValuesOfEnumFrom(t *testing.T) {
	inModule(t)
	edit(t, "package app", "package app\nimport \"context\"\nfunc Shelves(context.Context) ([]string, error) { return nil, nil }",
		"// more", "//tool:enumFrom Shelves\nShelf *string\nRoom *string")
	saved, _ := run(t, 0, "schema")
	for _, name := range []string{"Shelf", "Room"} {
		saved = strings.Replace(saved, `"`+name+`": {`, `"`+name+`": {"enum":["a"],`, 1)
	}
	write(t, "base.json", saved)
	_, stderr := run(t, 0, "diff base.json")
	assert.Contains(t, stderr, "Room: enum removed")
	assert.NotContains(t, stderr, "Shelf")
}

func TestDiffKnowsThatScopesHideAServedTool(t *testing.T) {
	inModule(t)
	write(t, "base.json", `{"tools":[]}`)
	_, stderr := run(t, 0, "diff base.json")
	assert.Contains(t, stderr, "tool find added, unless the baseline was served to a caller who lacks its scopes")
}

func TestListAndDocs(t *testing.T) {
	inModule(t)
	stdout, _ := run(t, 0, "list")
	assert.Regexp(t, `(?m)^find +readOnly +- +catalog +~\d+$`, stdout)
	stdout, _ = run(t, 0, "docs")
	assert.Contains(t, stdout, `returns \<their\> titles.`)
	assert.Contains(t, stdout, "| `words` | string | yes | The words to look for \\| in \\*titles\\*. |")
	assert.Contains(t, stdout, "| `limit` | integer (maximum `10`) | no |")
	assert.Contains(t, stdout, "Type: array of string.")
}

func TestHelp(t *testing.T) {
	for line, want := range map[string]string{
		"help": "Exit status", "-h": "Exit status", "check -h": "-max-tokens N", "help schema": "gemini",
		"help directives": "oneOf TYPE…", "help rules": "weak-description", "version": "toolgen ", "--version": "toolgen ",
	} {
		stdout, _ := run(t, 0, line)
		assert.Contains(t, stdout, want, line)
	}
}

func TestCannotRun(t *testing.T) {
	inModule(t)
	write(t, "sub/sub.go", "package sub\n")
	for line, want := range map[string]string{
		"chekc": `did you mean "check"`, "sub": "./sub", "check -stirct": "did you mean -strict", "list -strict": "takes no -strict",
		"help rulez": `did you mean "rules"`, "schema -format x": "gemini", "check -provider x": "gemini", "check -max-tokens -1": "below 0",
		"diff": "needs the file", "diff none.json": "none.json", "diff go.mod": "go.mod", "./nowhere": "nowhere", "tools.go": "is a file",
	} {
		stdout, stderr := run(t, 2, line)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, want, line)
	}
}
