package markdown

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestTextStaysText(t *testing.T) {
	for prose, want := range map[string]string{
		"order_id is a 4-digit number.":  "order_id is a 4-digit number.",
		"_a_ **b** <i>&amp; [x](y) `z`":  "\\_a\\_ \\*\\*b\\*\\* \\<i\\>\\&amp; \\[x\\](y) \\`z\\`",
		"# Title\n===\n\n\tcode\n- item": "\\# Title  \n\\===\n\ncode  \n- item",
	} {
		assert.Equal(t, want, Text(prose))
	}
	assert.Equal(t, `a\|b<br>c`, Cell("a|b\nc"))
	assert.Equal(t, "`` `a\\|b ``", Code("`a|b"))
}

func TestReferenceFollowsNesting(t *testing.T) {
	page, err := Reference([]*model.Tool{{Args: &model.Type{}, Definition: tool.Definition{
		Name: "draw", NeedsApproval: true, Destructive: tool.No,
		InputSchema: `{"type":"object","properties":{
			"shapes":{"type":"array","items":{"anyOf":[{"type":"object","properties":{"r":{"type":"number"}},"required":["r"]},{"type":"string"}]}},
			"tags":{"type":"object","additionalProperties":{"$ref":"#/$defs/Tree"}}},
			"$defs":{"Tree":{"type":"array","items":{"$ref":"#/$defs/Tree"}}}}`,
	}}}, nil)
	require.NoError(t, err)
	for _, want := range []string{
		"Hints: not destructive. Needs approval.", "| `shapes` | array of object or string | no |", "| `shapes[](1).r` | number | yes |",
		"| `tags` | map of `Tree` |", "#### `Tree`\n\nType: array of `Tree`.",
	} {
		assert.Contains(t, page, want)
	}
}
