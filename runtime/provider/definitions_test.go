package provider_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// sameJSON compares bytes, less white space, so that order and digits count.
func sameJSON(t *testing.T, want string, got []byte) {
	t.Helper()
	var compact bytes.Buffer
	require.NoError(t, json.Compact(&compact, []byte(want)))
	assert.Equal(t, compact.String(), string(got))
}

func define(t *testing.T, f provider.Format, def tool.Definition) json.RawMessage {
	t.Helper()
	shaped, err := provider.Definitions(f, []tool.Definition{def})
	require.NoError(t, err)
	require.Len(t, shaped, 1)
	return shaped[0]
}

const noArguments = `{"type":"object","properties":{},"additionalProperties":false}`

func TestShapes(t *testing.T) {
	const schema = `{"type":"object","properties":{"q":{"type":"string"}},"required":["q"],"additionalProperties":false}`
	def := tool.Definition{
		Name: "find", Title: "Find", Description: "Finds <a> & b.", InputSchema: schema, OutputSchema: noArguments,
		Examples: []string{`{"q": "tea"}`}, Aliases: []string{"old"}, Scopes: []string{"read"},
		ReadOnly: tool.Yes, OpenWorld: tool.No,
	}
	const (
		plain    = `"description":"Finds <a> & b."`
		extended = `"name":"find","description":"Finds <a> & b.\n\nExample arguments: {\"q\":\"tea\"}"`
	)
	shapes := map[provider.Format]string{
		provider.MCP: `{"name":"find","title":"Find",` + plain + `,"inputSchema":` + schema + `,"outputSchema":` + noArguments +
			`,"annotations":{"readOnlyHint":true,"openWorldHint":false}}`,
		provider.Anthropic:       `{"name":"find",` + plain + `,"input_schema":` + schema + `,"input_examples":[{"q":"tea"}]}`,
		provider.AnthropicStrict: `{"name":"find",` + plain + `,"input_schema":` + schema + `,"input_examples":[{"q":"tea"}],"strict":true}`,
		provider.OpenAI:          `{"type":"function","function":{` + extended + `,"parameters":` + schema + `,"strict":false}}`,
		provider.OpenAIStrict:    `{"type":"function","function":{` + extended + `,"parameters":` + schema + `,"strict":true}}`,
		provider.Responses:       `{"type":"function",` + extended + `,"parameters":` + schema + `,"strict":false}`,
		provider.ResponsesStrict: `{"type":"function",` + extended + `,"parameters":` + schema + `,"strict":true}`,
		provider.Bedrock:         `{"toolSpec":{` + extended + `,"inputSchema":{"json":` + schema + `}}}`,
		provider.BedrockStrict:   `{"toolSpec":{` + extended + `,"inputSchema":{"json":` + schema + `},"strict":true}}`,
		provider.Local:           `{"type":"function","function":{` + extended + `,"parameters":` + schema + `,"strict":false}}`,
		provider.Gemini:          `{` + extended + `,"parametersJsonSchema":` + schema + `}`,
	}
	require.Len(t, provider.Formats(), len(shapes))
	for _, f := range provider.Formats() {
		t.Run(string(f), func(t *testing.T) { sameJSON(t, shapes[f], define(t, f, def)) })
	}
}

func TestNoToolsIsAnEmptyArray(t *testing.T) {
	shaped, err := provider.Definitions(provider.MCP, nil)
	require.NoError(t, err)
	assert.Equal(t, []json.RawMessage{}, shaped)
}

func TestUnknownFormat(t *testing.T) {
	_, err := provider.Definitions("claude", nil)
	for _, f := range provider.Formats() {
		assert.ErrorContains(t, err, string(f))
	}
	assert.Equal(t, []provider.Finding{{Message: err.Error()}}, provider.Check("claude", nil))
	_, resultsErr := provider.Results("claude", nil)
	assert.Equal(t, err, resultsErr)
}

func TestMCPOutput(t *testing.T) {
	wrapped := func(schema, rest string) string {
		return `{"type":"object","properties":{"result":` + schema + `},"required":["result"],"additionalProperties":false` + rest + `}`
	}
	const (
		nullable = `{"anyOf":[{"type":"object"},{"type":"null"}]}`
		list     = `"type":"array","items":{"$ref":"#/$defs/N"}`
		defs     = `,"$defs":{"N":{` + list + `}}`
	)
	for name, c := range map[string]struct{ schema, result, wantSchema, wantContent string }{
		"none":          {"", `{"a":1}`, "", ""},
		"string":        {`{"type":"string"}`, `"hi"`, "", ""},
		"object":        {`{"type":"object"}`, `{"a":1}`, `{"type":"object"}`, `{"a":1}`},
		"integer":       {`{"type":"integer"}`, `9007199254740993`, wrapped(`{"type":"integer"}`, ""), `{"result":9007199254740993}`},
		"any":           {`{}`, `{"a":1}`, wrapped(`{}`, ""), `{"result":{"a":1}}`},
		"nullable":      {nullable, `null`, wrapped(nullable, ""), `{"result":null}`},
		"several types": {`{"type":["object"]}`, `{}`, wrapped(`{"type":["object"]}`, ""), `{"result":{}}`},
		"definitions":   {`{` + list + defs + `}`, `[]`, wrapped(`{`+list+`}`, defs), `{"result":[]}`},
		"root reference": {
			`{"type":"array","items":{"$ref":"#"}}`, `[]`, wrapped(`{"type":"array","items":{"$ref":"#/properties/result"}}`, ""), `{"result":[]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			def := tool.Definition{Name: "t", InputSchema: noArguments, OutputSchema: c.schema}
			var got struct{ OutputSchema, Annotations json.RawMessage }
			require.NoError(t, json.Unmarshal(define(t, provider.MCP, def), &got))
			assert.Equal(t, c.wantSchema, string(got.OutputSchema))
			assert.Nil(t, got.Annotations)
			assert.Equal(t, c.wantContent, string(provider.StructuredContent(def, tool.JSONResult([]byte(c.result)))))
			assert.Nil(t, provider.StructuredContent(def, tool.Result{Err: &tool.Error{Kind: tool.KindFailed}}))
		})
	}
}

func TestMCPMeta(t *testing.T) {
	def := tool.Definition{Name: "t", InputSchema: noArguments, Meta: `{"z": 9007199254740993, "a": {}}`}
	sameJSON(t, `{"name":"t","inputSchema":`+noArguments+`,"_meta":`+def.Meta+`}`, define(t, provider.MCP, def))
	assert.NotContains(t, string(define(t, provider.Anthropic, def)), "meta")

	def.Meta = `[]`
	_, err := provider.Definitions(provider.MCP, []tool.Definition{def})
	assert.ErrorContains(t, err, "t: Meta is not a JSON object")
}

func TestStructuredContentOfAnotherTypeIsNil(t *testing.T) {
	for schema, admitsText := range map[string]bool{
		`{"type":"object"}`: false, `{"type":"array"}`: false, `{"type":["integer","null"]}`: false,
		`{"anyOf":[{"$ref":"#/$defs/A"},{"type":"null"}],"$defs":{"A":{"type":"object"}}}`: false,
		`{"type":["string","null"]}`: true, `{}`: true,
	} {
		content := provider.StructuredContent(tool.Definition{OutputSchema: schema}, tool.TextResult("Cached."))
		assert.Equal(t, admitsText, content != nil, schema)
	}
}
