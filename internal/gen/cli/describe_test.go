package cli

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const largeServer = `//tool:nolint missing-hints
package app
import "context"

func Teams(context.Context) ([]string, error) { return nil, nil }

type Filter struct {
	// Whose issues.
	//tool:enumFrom Teams
	Teams []string 'json:"teams"'
}

type Issue struct{ Title, Body string }

//tool:name list_issues
//tool:group issues read
//tool:descriptionFile issues.md
//tool:meta {"ui":"a|b"}
//tool:resultFields Title
func ListIssues(f Filter) []Issue { _ = f; return nil }

// Closes every issue that has had no answer for a year.
//
//tool:name close_stale
//tool:group issues
func CloseStale() {}

// What a reviewer decided.
//
//tool:schema verdict
type Verdict struct {
	// Whether to merge.
	Merge bool 'json:"merge"'
}
`

func inLargeServer(t *testing.T) {
	inModule(t)
	write(t, "issues.md", "Returns the open issues of some teams.\n")
	write(t, "more.go", largeServer)
}

func TestListAndDocsShowEachDirective(t *testing.T) {
	inLargeServer(t)
	stdout, _ := run(t, 0, "list")
	for _, row := range []string{
		`list_issues +- +- +- +issues, read +descriptionFile, enumFrom, meta, resultFields`, `find +readOnly +- +catalog +- +-`,
		`\(2 in issues\)`, `\(1 in read\)`, `\(3 in all\)`, `schema verdict`,
	} {
		assert.Regexp(t, `(?m)^`+row+` +~\d+$`, stdout)
	}
	stdout, _ = run(t, 0, "docs")
	for _, want := range []string{
		"| `issues` | `list_issues`, `close_stale` |", "Groups: `issues`, `read`.", "Description file: `issues.md`.", "Result fields: `Title`.",
		"Values listed at run time: `teams` from `Teams`.", "Meta: `{\"ui\":\"a|b\"}`.", "# Schemas\n\n## `verdict`", "| `merge` | boolean | yes |",
	} {
		assert.Contains(t, stdout, want)
	}
}

func TestBudgetsKnowGroups(t *testing.T) {
	inLargeServer(t)
	run(t, 0, "")
	run(t, 0, "check -max-tokens 1000,issues=500 -max-tokens read=400")
	_, stderr := run(t, 1, "check -max-tokens 20")
	assert.Regexp(t, `the groups are issues \(\d+\), read \(\d+\)`, stderr)
	_, stderr = run(t, 1, "check -max-tokens 1000,issues=20,read=400")
	assert.Regexp(t, `^more.go:20:6: error: the definitions of the group issues take about \d+ tokens, over the budget of 20 \[token-budget\]\n.*\n$`, stderr)
	_, stderr = run(t, 2, "check -max-tokens issue=20")
	assert.Contains(t, stderr, `"issue", which has no tools`)
	run(t, 2, "check -max-tokens issues")
}

func TestProvidersJudgeSchemaTypes(t *testing.T) {
	inModule(t)
	write(t, "tools.go", "package app\n\n//tool:schema tally\ntype Tally struct {\n\tVotes map[string]int // By name.\n}\n")
	run(t, 0, "")
	run(t, 0, "check -provider mcp,openai,responses,gemini,local")
	run(t, 0, "schema -format openai-strict")
	_, stderr := run(t, 1, "check -provider openai-strict")
	assert.Regexp(t, `(?s)^tools.go:4:6: error: tally: the format openai-strict cannot express this answer \[provider-limit\]\n.*Votes`, stderr)
}

func TestLockFile(t *testing.T) {
	inLargeServer(t)
	locked, _ := run(t, 0, "schema -format lock")
	require.NoError(t, os.WriteFile("tools.lock.json", []byte(locked), 0o666))
	_, stderr := run(t, 0, "diff tools.lock.json")
	assert.Empty(t, stderr)

	require.NoError(t, os.Rename("more.go", "z.go"))
	again, _ := run(t, 0, "schema -format lock")
	assert.Equal(t, locked, again, "the order of the source is not a fact")

	edit(t, "//tool:scope catalog\n", "")
	write(t, "issues.md", "Returns all the issues of some teams.\n")
	_, stderr = run(t, 1, "diff tools.lock.json")
	assert.Regexp(t, `tools.go:16:6: error: find: scope catalog removed \[breaking-change\]\n.*save the lock file again`, stderr)
	assert.Contains(t, stderr, "note: list_issues: description changed")

	write(t, "twin/twin.go", "package twin\n\n//tool:schema verdict\ntype V struct{}\n")
	stdout, stderr := run(t, 1, "schema -format lock ./...")
	assert.Empty(t, stdout)
	assert.Contains(t, stderr, "the schema name verdict is also used")
	run(t, 2, "check -provider lock")
}
