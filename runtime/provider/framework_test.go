package provider_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestDeclarations(t *testing.T) {
	echo := adaptertest.Echo
	echo.Examples = []string{`{"word":"a"}`}
	for _, f := range provider.Formats() {
		declarations, err := provider.Declarations(f, []tool.Definition{echo})
		if f == provider.MCP {
			assert.ErrorContains(t, err, "no turns")
			continue
		}
		require.NoError(t, err)
		require.Len(t, declarations, 1)
		assert.Equal(t, "echo", declarations[0].Name)
		assert.Equal(t, "Repeats.\n\nExample arguments: "+echo.Examples[0], declarations[0].Description, f)
		assert.Contains(t, string(define(t, f, echo)), string(declarations[0].InputSchema), f)
	}
	_, err := provider.Declarations(provider.OpenAIStrict, []tool.Definition{adaptertest.Labels})
	assert.ErrorContains(t, err, "cannot express a map")
}

func TestCheckCallGoesByTheStopReason(t *testing.T) {
	check := func(reason string) tool.Call { return provider.CheckCall(provider.OpenAI, reason, tool.Call{}) }
	for _, reason := range []string{"tool_use", "tool_calls", "stop", "STOP", "completed"} {
		assert.Zero(t, check(reason), reason)
	}
	for _, reason := range []string{"", "MAX_TOKENS", "length", "stop_sequence", "in_progress"} {
		assert.Equal(t, tool.Call{Incomplete: true}, check(reason), reason)
	}
	for _, reason := range []string{"refusal", "content_filter", "SAFETY", "failed", "a_new_reason"} {
		require.NotNil(t, check(reason).Refusal, reason)
		assert.ErrorContains(t, check(reason).Refusal, reason)
	}
}

func TestCheckCallRefusesWhatGeminiMayHaveRounded(t *testing.T) {
	refusal := func(f provider.Format, decoded any) *tool.Error {
		return provider.CheckCall(f, "stop", tool.Call{Name: "echo", Arguments: []byte(adaptertest.Encode(map[string]any{"a/b": decoded}))}).Refusal
	}
	assert.ErrorContains(t, refusal(provider.Gemini, []float64{1, -1 << 53}), "/a~1b/1: a number this large loses digits")
	assert.Nil(t, refusal(provider.OpenAI, float64(1<<53)))
	assert.Nil(t, refusal(provider.Gemini, []float64{1<<53 - 1, 6.02214076e23, 1e20, 1e30, 1.7976931348623157e308}))

	// A long ID that a model sends as a number would be repaired to a string, with the wrong digits.
	for _, id := range []float64{89014103211118510720, 123456789012345678901234567890} {
		assert.NotNil(t, refusal(provider.Gemini, id), id)
	}
}

func TestParts(t *testing.T) {
	caption, image := tool.Text("Sales"), tool.Image("image/png", []byte("png"))
	chart, failed := tool.ContentResult(caption, image), tool.Result{Err: &tool.Error{Message: "No."}}
	asText := tool.Content{tool.Text("Sales\n" + image.String())}
	for f, want := range map[provider.Format]tool.Content{
		provider.Anthropic: {caption, image}, provider.Responses: {caption, image}, provider.Bedrock: {caption, image},
		provider.OpenAI: asText, provider.Local: asText, provider.MCP: asText,
	} {
		assert.Equal(t, want, provider.Parts(f, chart), f)
		assert.Equal(t, tool.Content{tool.Text("Error: No.")}, provider.Parts(f, failed), f)
	}
	assert.Equal(t, tool.Content{tool.JSON([]byte(`{"output":"Sales"}`)), image}, provider.Parts(provider.Gemini, chart))
	assert.Equal(t, tool.Content{tool.JSON([]byte(`{"error":"No."}`))}, provider.Parts(provider.Gemini, failed))
}

func TestAnthropicsDeclarationsKeepDefinitionsInAProperty(t *testing.T) {
	def := tool.Definition{Name: "plant", InputSchema: `{"type":"object","properties":{"any":true,"a/b c":{"$ref":"#/$defs/Node"}},` +
		`"$defs":{"Node":{"type":"array","items":{"$ref":"#/$defs/Node"},"default":[{"$ref":"#/$defs/Node"}]}}}`}
	declarations, err := provider.Declarations(provider.Anthropic, []tool.Definition{def})
	require.NoError(t, err)
	const ref = `"$ref":"#/properties/a~1b%20c/$defs/Node"`
	assert.JSONEq(t, `{"type":"object","properties":{"any":true,"a/b c":{`+ref+`,`+
		`"$defs":{"Node":{"type":"array","items":{`+ref+`},"default":[{"$ref":"#/$defs/Node"}]}}}}}`, string(declarations[0].InputSchema))
}
