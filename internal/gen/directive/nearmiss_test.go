package directive_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
)

func TestMistakesAreReportedAndFixed(t *testing.T) {
	for mistake, want := range map[string]string{
		"// tool:name x":       "//tool:name x",
		"//\ttool:approval":    "//tool:approval",
		"//\u00a0tool:name x":  "//tool:name x",
		"//tool: name x":       "//tool:name x",
		"// tool: name x":      "//tool:name x",
		"// tool : approval":   "//tool:approval",
		"// tool:ReadOnly":     "//tool:readOnly",
		"// tool:approvl":      "//tool:approval",
		"//tool::name x":       "//tool:name x",
		"//tool;approval":      "//tool:approval",
		"//tool：approval":      "//tool:approval",
		"//tool approval":      "//tool:approval",
		"//tool.timeout 1s":    "//tool:timeout 1s",
		"//tools:approval":     "//tool:approval",
		"//tools: approval":    "//tool:approval",
		"// tools:scope a":     "//tool:scope a",
		"//TOOL:name x":        "//tool:name x",
		"//toolgen:name x":     "//tool:name x",
		"//otol:name x":        "//tool:name x",
		"// @tool:name x":      "//tool:name x",
		"///tool:name x":       "//tool:name x",
		"//tool:readonly":      "//tool:readOnly",
		"//tool:open_world":    "//tool:openWorld",
		"// tool: title A b c": "//tool:title A b c",
	} {
		set, findings := parse(t, directive.OnFunction, mistake)
		assert.Empty(t, set, mistake)
		require.Len(t, findings, 1, mistake)
		require.NotNil(t, findings[0].Fix, mistake)
		assert.Equal(t, want, findings[0].Fix.Text+mistake[findings[0].Fix.Length:], mistake)
	}
}

func TestProseIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"// Tool: name of the hammer",
		"// Tool: required",
		"// Tools: optional",
		"// tool: name of the hammer",
		"// tool: type a word to try it",
		"// tool: a saw",
		"// tool:",
		"// tool:call events are sent for each",
		"// tool approval",
		"//tool description goes here",
		"// tool.Name is the name",
		"// pool:name is the key",
		"// bool: default false",
		"// Use //tool:name NAME to mark one.",
		"//\t//tool:name example",
		"// //tool:approval",
		"//go:generate go tool toolgen",
		"//toolchain:name x",
		"//tools:unrelated",
		"/*\n//tool:name old\nfunc Old() {}\n*/",
	} {
		set, findings := parse(t, directive.OnFunction, text)
		assert.Empty(t, set, text)
		assert.Empty(t, findings, text)
	}
}

func TestBuriedDirectives(t *testing.T) {
	for text, want := range map[string]int{
		"// The count. //tool:minimum 1":       1,
		"//nolint:lll //tool:omit":             1,
		"/* The count.\n * tool:minimum 1 */":  1,
		"/*\n//tool:omit\n//tool:required\n*/": 2,
		"// As //tool:omit would have it.":     0,
	} {
		fset, group := comments(text)
		var report diag.List
		assert.Empty(t, directive.Parse(fset, directive.OnField, &report, nil, group), text)
		assert.Equal(t, want, report.Errors(), text)
	}
}

func TestAttempted(t *testing.T) {
	for _, text := range []string{"//tool:name", "//tool:nmae x", "// tool:name x", "//tools:name x"} {
		assert.True(t, directive.Attempted(text, directive.ToolName), text)
	}
	for _, text := range []string{"//tool:approval", "// name: x", "// tool: name of the hammer"} {
		assert.False(t, directive.Attempted(text, directive.ToolName), text)
	}
}
