package lint

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/diag"
)

var (
	example = regexp.MustCompile("(?s)<!-- checked by the lint tests -->\n```go\n(.*?)```")
	fix     = regexp.MustCompile("(?s)```diff\n(.*?)```")
)

var readBodies = []diag.Rule{diag.UnreadArgument, diag.ReadOnlyWrites}

// sides returns the source before and after a diff.
func sides(diff string) (before, after string) {
	for line := range strings.Lines(diff) {
		switch line[0] {
		case '-':
			before += line[1:]
		case '+':
			after += line[1:]
		default:
			before += strings.TrimPrefix(line, " ")
			after += strings.TrimPrefix(line, " ")
		}
	}
	return before, after
}

// Under each rule's heading is a diff, from source that breaks that rule alone to source that is clean.
func TestDocumentedExamples(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reference/lint.md")
	require.NoError(t, err)
	sections := map[diag.Rule][][]string{}
	for section := range strings.SplitSeq(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n##") {
		heading, _, _ := strings.Cut(section, "\n")
		sections[diag.Rule(strings.Trim(heading, "# `"))] = fix.FindAllStringSubmatch(section, -1)
	}
	for _, info := range diag.Rules {
		if info.Class == diag.Lint {
			assert.Contains(t, sections, info.Rule)
		}
		// A description of that length would fill the page.
		if checks[info.Rule] != nil && info.Rule != diag.LongDescription || slices.Contains(readBodies, info.Rule) {
			assert.Len(t, sections[info.Rule], 1, "the example of %s", info.Rule)
		}
	}
	for rule, examples := range sections {
		for _, match := range examples {
			t.Run(string(rule), func(t *testing.T) {
				findings := func(source string) []string {
					found := lintAll(t, source)
					if slices.Contains(readBodies, rule) { // The other rules' examples have empty bodies.
						found = append(found, lintBodies(t, source)...)
					}
					return found
				}
				before, after := sides(match[1])
				found := findings(before)
				assert.NotEmpty(t, found)
				for _, finding := range found {
					assert.Equal(t, string(rule), strings.Fields(finding)[0])
				}
				assert.Empty(t, findings(after))
			})
		}
	}
}

func TestOtherExamplesAreClean(t *testing.T) {
	for _, name := range []string{"tools.md", "reference/lint.md", "reference/types.md"} {
		page, err := os.ReadFile("../../../docs/" + name)
		require.NoError(t, err)
		examples := example.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
		assert.NotEmpty(t, examples, name)
		for _, match := range examples {
			assert.Empty(t, lintAll(t, match[1]), name)
		}
	}
}
