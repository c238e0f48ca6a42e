package fantasytool_test

import (
	"context"
	"encoding/json"
	"testing"

	"charm.land/fantasy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

const treeSchema = `{"type":"object","additionalProperties":false,"required":["tree"],"properties":{
	"id":{"type":["integer","null"],"maximum":9007199254740993},
	"mode":{"description":"How.","anyOf":[{"type":"string","enum":["fast"]},{"type":"null"}]},
	"shape":{"anyOf":[{"$ref":"#/$defs/Dot"},{"type":"object","properties":{"side":{"type":"number"}}}]},
	"tree":{"$ref":"#/$defs/Node"}},
	"$defs":{"Dot":{"type":"object"},"Node":{"type":"object","properties":{"children":{"type":"array","items":{"$ref":"#/$defs/Node"}}}}}}`

func declared(t *testing.T, format provider.Format, options fantasy.ProviderOptions) (function fantasy.FunctionTool, schema string) {
	def := tool.Definition{Name: "plant", Description: "Plants.", InputSchema: treeSchema, Examples: []string{`{"tree":{}}`}}
	tools := toolsOf(t, dynamic(t, def, func(context.Context, []byte) (tool.Result, error) { return tool.Result{}, nil }))
	tools[0].SetProviderOptions(options)
	s := calling()
	_, err := s.agent(format, tools...).Generate(t.Context(), fantasy.AgentCall{Prompt: "Hello"})
	require.NoError(t, err)
	function = s.requests[0].Tools[0].(fantasy.FunctionTool)
	assert.Equal(t, []string{"tree"}, function.InputSchema["required"], "the providers read no other type")
	data, err := json.Marshal(function.InputSchema)
	require.NoError(t, err)
	return function, string(data)
}

func TestOpenAIGetsTheWholeSchema(t *testing.T) {
	options := fantasy.ProviderOptions{"anthropic": nil}
	function, schema := declared(t, provider.OpenAI, options)
	assert.JSONEq(t, treeSchema, schema)
	assert.Contains(t, schema, `"maximum":9007199254740993`)
	assert.Contains(t, function.Description, `{"tree":{}}`)
	assert.Equal(t, options, function.ProviderOptions)
}

func TestAnthropicGetsDefinitionsInAProperty(t *testing.T) {
	function, schema := declared(t, provider.Anthropic, nil)
	assert.NotContains(t, function.InputSchema, "$defs")
	assert.Contains(t, function.InputSchema["properties"].(object)["id"].(object)["$defs"], "Node")
	assert.Contains(t, schema, `"tree":{"$ref":"#/properties/id/$defs/Node"}`)
	assert.NotContains(t, schema, `"#/$defs`)
}

func TestGoogleGetsOneTypeForEachValue(t *testing.T) {
	_, schema := declared(t, provider.Gemini, nil)
	assert.JSONEq(t, `{"type":"object","required":["tree"],"properties":{
		"id":{"type":"integer","description":"JSON Schema: {\"maximum\":9007199254740993}"},
		"mode":{"type":"string","description":"How. JSON Schema: {\"enum\":[\"fast\"]}"},
		"shape":{"type":"object","description":"JSON Schema: {\"anyOf\":[{\"type\":\"object\"},{\"properties\":{\"side\":{\"type\":\"number\"}},\"type\":\"object\"}]}"},
		"tree":{"type":"object","properties":{"children":{"type":"array",
			"items":{"type":"object","description":"It has the same form as a value that it is in."}}}}}}`, schema)
}
