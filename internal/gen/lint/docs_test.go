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

var example = regexp.MustCompile("(?s)<!-- checked by the lint tests -->\n```go\n(.*?)```")

var readBodies = []diag.Rule{diag.UnreadArgument, diag.ReadOnlyWrites}

// Under each rule's heading, the first example breaks that rule alone. Every other example on the page is clean.
func TestDocumentedExamples(t *testing.T) {
	page, err := os.ReadFile("../../../docs/lint.md")
	require.NoError(t, err)
	sections := map[diag.Rule][][]string{}
	for section := range strings.SplitSeq(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n##") {
		heading, _, _ := strings.Cut(section, "\n")
		sections[diag.Rule(strings.Trim(heading, "# `"))] = example.FindAllStringSubmatch(section, -1)
	}
	for _, info := range diag.Rules {
		if info.Class == diag.Lint {
			assert.Contains(t, sections, info.Rule)
		}
		// A description of that length would fill the page.
		if checks[info.Rule] != nil && info.Rule != diag.LongDescription || slices.Contains(readBodies, info.Rule) {
			assert.Len(t, sections[info.Rule], 2, "the examples of %s", info.Rule)
		}
	}
	for rule, examples := range sections {
		for i, match := range examples {
			t.Run(string(rule), func(t *testing.T) {
				found := lintAll(t, match[1])
				if slices.Contains(readBodies, rule) { // The other rules' examples have empty bodies.
					found = append(found, lintBodies(t, match[1])...)
				}
				if i > 0 || rule.Info().Class != diag.Lint {
					assert.Empty(t, found)
					return
				}
				assert.NotEmpty(t, found)
				for _, finding := range found {
					assert.Equal(t, string(rule), strings.Fields(finding)[0])
				}
			})
		}
	}
}

func TestExamplesOnOtherPagesAreClean(t *testing.T) {
	for _, name := range []string{"directives.md", "types.md"} {
		page, err := os.ReadFile("../../../docs/" + name)
		require.NoError(t, err)
		examples := example.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
		assert.NotEmpty(t, examples, name)
		for _, match := range examples {
			assert.Empty(t, lintAll(t, match[1]), name)
		}
	}
}
