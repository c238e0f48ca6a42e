package requestcheck_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/requestcheck"
)

const (
	schema = `{"type":"object","properties":{"p":{"$ref":"#/$defs/P"}},"required":["p"],"additionalProperties":false,"$defs":{"P":{"type":"string"}}}`
	gif    = `R0lGODlhAQABAAAAACw=`
	pdf    = `JVBERi0x`
)

// Each API has a request that it takes, and edits that each break one rule: the old text, the new text, and the complaint.
var samples = map[string]struct {
	request string
	edits   [][3]string
}{
	"anthropic": {`{"tools":[{"name":"t","strict":true,"input_schema":` + schema + `}],"messages":[{"role":"user","content":"Hi"},
		{"role":"assistant","content":[{"type":"thinking","signature":"s"},{"type":"tool_use","id":"a","name":"call","input":{}}]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":[{"type":"image","source":{"media_type":"image/gif","data":"` + gif + `"}}]}]}]}`,
		[][3]string{
			{`"call"`, `"a.b"`, "must match"}, {`"tool_use_id":"a"`, `"tool_use_id":"b"`, "have a result"}, {`"signature":"s"`, `"signature":""`, "blank"},
			{`"input":{}}`, `"input":{}},{"type":"fallback"}`, "before a fallback"}, {`"input":{}}`, `"input":{}},{"type":"thinking"}`, "final block"},
			{`"input":{}}`, `"input":{}},{"type":"server_tool_use","id":"s"}`, "its result"}, {`"input":{}`, `"input":[]`, "an object"},
			{`[{"type":"tool_result"`, `[{"type":"text","text":"x"},{"type":"tool_result"`, "come first"}, {`image/gif`, `image/png`, "of the type"},
			{`#/$defs/P`, `#/properties/p`, "into $defs"}, {`"$defs":{`, `"$defs":{"Q":{},`, "must be used"}, {`:false`, `:true`, "closed"},
			{`"properties":`, `"x":`, "with properties"}, {`"string"`, `"string","nullable":true`, "nullable"},
		}},
	"openai": {`{"tools":[{"function":{"name":"t","strict":true,"parameters":` + schema + `}}],"messages":[
		{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"call","arguments":"{}"}}]},{"role":"tool","tool_call_id":"a","content":"x"}]}`,
		[][3]string{
			{`"call"`, `"a.b"`, "must match"}, {`"id":"a"`, `"id":""`, "must match"}, {`"{}"`, `"{"`, "an object"}, {`["p"]`, `[]`, "required"},
			{`"tool_calls":[`, `"tool_calls":[{"id":"a"},`, "unique"}, {`{"role":"tool"`, `{"role":"user","content":"x"},{"role":"tool"`, "have a result"},
		}},
	"responses": {`{"input":[{"type":"reasoning","id":"r","summary":[]},{"type":"function_call","id":"f","call_id":"a","name":"call","arguments":"{}"},
		{"type":"function_call_output","call_id":"a","output":[{"filename":"a.pdf","file_data":"data:application/pdf;base64,` + pdf + `"}]}]}`,
		[][3]string{
			{`"call"`, `"a.b"`, "must match"}, {`"id":"f"`, `"id":"r"`, "unique"}, {`[]},`, `[]},{"role":"user","content":"x"},`, "following item"},
			{`"a","output"`, `"b","output"`, "have a result"}, {`"a.pdf"`, `""`, "a name"}, {pdf, gif, "a PDF"},
		}},
	"gemini": {`{"contents":[{"parts":[{"text":"Hi"},{"functionCall":{"name":"call"}}]},{"parts":[{"functionResponse":{"name":"call","response":{}}}]}]}`,
		[][3]string{
			{`"call"}`, `"1st"}`, "must match"}, {`"call",`, `"other",`, "have a result"}, {`"Hi"`, `""`, "have data"},
			{`"call"}`, `"call","willContinue":true}`, "whole"}, {`"response":{}`, `"response":{"$ref":"x"}`, "$ref"},
			{`"response":{}`, `"response":{},"parts":[{"inlineData":{"mimeType":"image/gif","data":"` + gif + `"}}]`, "not supported"},
		}},
	"bedrock": {`{"toolConfig":{"tools":[{"toolSpec":{"name":"t","inputSchema":{"json":` + schema + `}}}]},"messages":[
		{"content":[{"toolUse":{"toolUseId":"a","name":"call","input":{}}}]},{"content":[{"toolResult":{"toolUseId":"a","content":[{"text":"x"}]}}]}]}`,
		[][3]string{
			{`"call"`, `"a.b"`, "must match"}, {`"toolConfig"`, `"x"`, "must be defined"}, {`"text":"x"`, `"text":" "`, "blank"},
			{`"a","name"`, `"a b","name"`, "must match"}, {`"a","content"`, `"b","content"`, "have a result"},
			{`{"text":"x"}`, strings.Repeat(`{"document":{"format":"pdf","name":"d","source":{"bytes":"`+pdf+`"}}},`, 6) + `{"text":"x"}`, "5 documents"},
		}},
}

func TestEachRuleRefuses(t *testing.T) {
	for format, sample := range samples {
		require.NoError(t, requestcheck.Check(format, []byte(sample.request)), format)
		for _, edit := range sample.edits {
			require.Equal(t, 1, strings.Count(sample.request, edit[0]), "%s: %s", format, edit[0])
			assert.ErrorContains(t, requestcheck.Check(format, []byte(strings.Replace(sample.request, edit[0], edit[1], 1))), edit[2], "%s: %s", format, edit[1])
		}
	}
}
