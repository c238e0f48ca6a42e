package provider_test

import (
	"cmp"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func inputSchema(t *testing.T, f provider.Format, schema string) *jsontree.Value {
	t.Helper()
	shaped, err := jsontree.Parse(string(define(t, f, tool.Definition{Name: "t", InputSchema: schema})))
	require.NoError(t, err)
	return cmp.Or(shaped.Get("input_schema"), shaped.Get("parameters"), shaped.Get("parametersJsonSchema"), shaped.Get("inputSchema"),
		shaped.Get("function").Get("parameters"), shaped.Get("toolSpec").Get("inputSchema").Get("json"))
}

func TestKeywords(t *testing.T) {
	const kept = ""
	for name, c := range map[string]struct{ schema, anthropic, openAI, gemini string }{
		"bounds": {
			`{"type":"integer","description":"Size.","minimum":1,"maximum":18446744073709551615}`,
			`{"type":"integer","description":"Size.\n\nminimum: 1\nmaximum: 18446744073709551615"}`, kept, kept,
		},
		"pattern": {`{"type":"string","pattern":"^\\d{4}$"}`, kept, kept, `{"type":"string","description":"pattern: ^\\d{4}$"}`},
		"costly pattern": {
			`{"type":"string","pattern":"a{1,500}"}`,
			`{"type":"string","description":"pattern: a{1,500}"}`, kept, `{"type":"string","description":"pattern: a{1,500}"}`,
		},
		"Unicode property": {
			`{"type":"string","pattern":"\\p{L}"}`,
			kept, `{"type":"string","description":"pattern: \\p{L}"}`, `{"type":"string","description":"pattern: \\p{L}"}`,
		},
		"named group": {
			`{"type":"string","pattern":"(?<n>a)"}`,
			kept, `{"type":"string","description":"pattern: (?<n>a)"}`, `{"type":"string","description":"pattern: (?<n>a)"}`,
		},
		"newline in an enum": {`{"type":"string","enum":["a\nb"]}`, kept, `{"type":"string","description":"enum: [\"a\\nb\"]"}`, kept},
		"uri":                {`{"type":"string","format":"uri"}`, kept, `{"type":"string","description":"format: uri"}`, kept},
		"default": {
			`{"type":"string","default":""}`,
			kept, `{"type":"string","description":"default: \"\""}`, `{"type":"string","description":"default: \"\""}`,
		},
		"one item": {`{"type":"array","items":{"type":"string"},"minItems":1}`, kept, kept, kept},
		"two items": {
			`{"type":"array","items":{"type":"number","multipleOf":2},"minItems":2}`,
			`{"type":"array","items":{"type":"number","description":"multipleOf: 2"},"description":"minItems: 2"}`, kept,
			`{"type":"array","items":{"type":"number","description":"multipleOf: 2"},"minItems":2}`,
		},
		"boolean enum": {`{"type":"boolean","enum":[true]}`, kept, kept, `{"type":"boolean","description":"enum: [true]"}`},
		"properties named as keywords": {
			`{"type":"object","properties":{"maximum":{"type":"string"},"properties":{"type":"string"},"$ref":{"type":"string"}},
				"required":["maximum","properties","$ref"],"additionalProperties":false}`, kept, kept,
			`{"type":"object","properties":{"maximum":{"type":"string"},"properties":{"type":"string"},"$ref":{"type":"string"}},
				"required":["maximum","properties","$ref"],"additionalProperties":false,"propertyOrdering":["maximum","properties","$ref"]}`,
		},
	} {
		for f, want := range map[provider.Format]string{
			provider.AnthropicStrict: c.anthropic, provider.ResponsesStrict: c.openAI, provider.Gemini: c.gemini,
			provider.Anthropic: kept, provider.Responses: kept,
		} {
			t.Run(name+"/"+string(f), func(t *testing.T) {
				got := inputSchema(t, f, `{"type":"object","properties":{"p":`+c.schema+`},"required":["p"]}`)
				sameJSON(t, cmp.Or(want, c.schema), json.RawMessage(got.Get("properties").Get("p").String()))
			})
		}
	}
}

func TestReferenceStandsAlone(t *testing.T) {
	const schema = `{"type":"object","properties":{"a":{"$ref":"#/$defs/L","description":"A.","minItems":1},"b":{"$ref":"#/$defs/L"}},
		"required":["a","b"],"$defs":{"L":{"type":"array","items":{"oneOf":[{"type":"string"},{"type":"number"}]},"uniqueItems":true}}}`
	for _, f := range []provider.Format{provider.AnthropicStrict, provider.ResponsesStrict, provider.Gemini} {
		got := inputSchema(t, f, schema)
		sameJSON(t, `{"a":{"description":"A.\n\nminItems: 1","anyOf":[{"$ref":"#/$defs/L"}]},"b":{"$ref":"#/$defs/L"}}`,
			[]byte(got.Get("properties").String()))
		sameJSON(t, `{"L":{"type":"array","items":{"anyOf":[{"type":"string"},{"type":"number"}]},"description":"uniqueItems: true"}}`,
			[]byte(got.Get("$defs").String()))
	}
}

func TestOpenAIStrictRequiresEveryProperty(t *testing.T) {
	got := inputSchema(t, provider.ResponsesStrict, `{"type":"object","properties":{
		"sort":{"type":"string","description":"Order.","enum":["new","top"],"default":"new"},
		"query":{"type":"string"},
		"nullable":{"anyOf":[{"type":"string"},{"type":"null"}]},
		"union":{"anyOf":[{"type":"string"},{"type":"integer"}]},
		"node":{"$ref":"#/$defs/Node"}
	},"required":["query"],"additionalProperties":false,
	"$defs":{"Node":{"type":"object","properties":{"next":{"$ref":"#/$defs/Node","description":"Next."}},"additionalProperties":false}}}`)
	sameJSON(t, `{"type":"object","properties":{
		"sort":{"anyOf":[{"type":"string","enum":["new","top"]},{"type":"null"}],"description":"Order.\n\ndefault: \"new\""},
		"query":{"type":"string"},
		"nullable":{"anyOf":[{"type":"string"},{"type":"null"}]},
		"union":{"anyOf":[{"type":"string"},{"type":"integer"},{"type":"null"}]},
		"node":{"anyOf":[{"$ref":"#/$defs/Node"},{"type":"null"}]}
	},"required":["sort","query","nullable","union","node"],"additionalProperties":false,
	"$defs":{"Node":{"type":"object","properties":{"next":{"description":"Next.","anyOf":[{"$ref":"#/$defs/Node"},{"type":"null"}]}},
		"additionalProperties":false,"required":["next"]}}}`, []byte(got.String()))
}

func TestStrictClosesAnOpenRoot(t *testing.T) {
	const schema = `{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object"}`
	sameJSON(t, noArguments, []byte(inputSchema(t, provider.AnthropicStrict, schema).String()))
	sameJSON(t, `{"type":"object","properties":{},"additionalProperties":false,"required":[]}`,
		[]byte(inputSchema(t, provider.ResponsesStrict, schema).String()))
}

func FuzzDefinitions(f *testing.F) {
	f.Add(`{"type":"object","properties":{"a":{"$ref":"#"},"b":true,"c":{"anyOf":7,"enum":{}}},"required":"a"}`, `{"items":{"$ref":"#"}}`)
	f.Add(`{"type":"object","$ref":"#/$defs/a/0","$defs":{"a":[{"$ref":"#"}]},"properties":[]}`, `true`)
	f.Fuzz(func(t *testing.T, input, output string) {
		for _, format := range provider.Formats() {
			shaped, err := provider.Definitions(format, []tool.Definition{{Name: "t", InputSchema: input, OutputSchema: output}})
			if err == nil {
				require.True(t, json.Valid(shaped[0]), "%s", shaped[0])
			}
		}
	})
}
