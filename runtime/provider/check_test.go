package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// withP is an object with one optional property.
func withP(schema string) string {
	return `{"type":"object","properties":{"p":` + schema + `},"additionalProperties":false}`
}

func withDefs(schema, defs string) string {
	return strings.TrimSuffix(schema, "}") + `,"$defs":{` + defs + `}}`
}

// repeat joins n copies of a format, each given its number.
func repeat(n int, format string) string {
	copies := make([]string, n)
	for i := range copies {
		copies[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(copies, ",")
}

// summary gives each finding as its severity and path.
func summary(findings []provider.Finding) string {
	var lines []string
	for _, f := range findings {
		severity := "error"
		if f.Warning {
			severity = "warning"
		}
		lines = append(lines, severity+" /"+strings.Join(f.Path, "/"))
	}
	return strings.Join(lines, ", ")
}

func TestCheck(t *testing.T) {
	type wants = map[provider.Format]string
	strict := func(want string) wants {
		return wants{provider.AnthropicStrict: want, provider.BedrockStrict: want, provider.OpenAIStrict: want, provider.ResponsesStrict: want}
	}
	openAIStrict := func(want string) wants { return wants{provider.OpenAIStrict: want, provider.ResponsesStrict: want} }
	const stringMap = `{"type":"object","additionalProperties":{"type":"string"}}`
	tree := func(required string) string {
		return withDefs(withP(`{"$ref":"#/$defs/N"}`),
			`"N":{"type":"object","properties":{"kids":{"type":"array","items":{"$ref":"#/$defs/N"}}},"required":[`+required+`]}`)
	}
	deep := `{"type":"string"}`
	for range 11 {
		deep = withP(deep)
	}
	for name, c := range map[string]struct {
		schema string
		want   wants // nothing in the other formats
	}{
		"no arguments": {noArguments, nil},
		"empty struct": {withP(noArguments), nil},
		"map":          {withP(stringMap), strict("error /p")},
		"map of any":   {withP(`{"type":"object","additionalProperties":{}}`), strict("error /p")},
		"open object":  {withP(`{"type":"object"}`), strict("error /p")},
		"any":          {withP(`{"description":"Anything."}`), strict("error /p")},
		"true":         {withP(`true`), strict("error /p")},
		"buried map":   {withP(`{"type":"array","items":{"anyOf":[` + withP(stringMap) + `,{"type":"null"}]}}`), strict("error /p/p")},
		"referred map": {withDefs(withP(`{"$ref":"#/$defs/a~1b"}`), `"a/b":`+withP(stringMap)), strict("error /p/p")},
		"lost reference": {withP(`{"$ref":"#/$defs/Gone"}`), wants{
			provider.AnthropicStrict: "error /p", provider.OpenAIStrict: "error /p", provider.ResponsesStrict: "error /p", provider.Local: "error /p",
			provider.BedrockStrict: "error /p", provider.Bedrock: "warning /p", provider.Anthropic: "warning /p",
			provider.OpenAI: "warning /p", provider.Responses: "warning /p", provider.Gemini: "warning /p",
		}},
		"property named $ref": {`{"type":"object","properties":{"$ref":{"type":"string"}}}`, wants{
			provider.Gemini: "warning /$ref", provider.Anthropic: "warning /$ref", provider.AnthropicStrict: "warning /$ref", provider.Local: "error /$ref",
		}},
		"quote in property": {`{"type":"object","properties":{"a\"":{"type":"string"}}}`, wants{
			provider.Gemini: `warning /a"`, provider.Anthropic: `warning /a"`, provider.AnthropicStrict: `warning /a"`,
			provider.OpenAIStrict: `warning /a"`, provider.ResponsesStrict: `warning /a"`,
		}},
		"false":              {withP(`false`), wants{provider.Local: "error /p"}},
		"only huge integers": {withP(`{"type":"integer","minimum":1e17}`), wants{provider.Local: "warning /p"}},
		"recursion":          {tree(``), wants{provider.AnthropicStrict: "error /p/kids", provider.BedrockStrict: "error /p/kids"}},
		"recursive root":     {withP(`{"$ref":"#"}`), wants{provider.AnthropicStrict: "error /p/p", provider.BedrockStrict: "error /p/p"}},
		"required recursion": {
			tree(`"kids"`), wants{provider.AnthropicStrict: "error /p/kids", provider.BedrockStrict: "error /p/kids", provider.Gemini: "warning /p/kids"},
		},
		"map as a default":   {withP(`{"type":"string","default":` + stringMap + `}`), nil},
		"nullable default":   {withP(`{"anyOf":[{"type":"integer"},{"type":"null"}],"default":5}`), openAIStrict("warning /p")},
		"deep":               {deep, openAIStrict("warning /")},
		"many enum values":   {withP(`{"type":"integer","enum":[` + repeat(1001, "%d") + `]}`), openAIStrict("warning /")},
		"long enum":          {withP(`{"type":"string","enum":[` + repeat(251, `"%060d"`) + `]}`), openAIStrict("warning /p")},
		"hyphen in property": {`{"type":"object","properties":{"a-b":{"type":"string"}}}`, wants{provider.Gemini: "warning /a-b"}},
		"space in property": {`{"type":"object","properties":{"a b":{"type":"string"}}}`, wants{
			provider.Gemini: "warning /a b", provider.Anthropic: "warning /a b", provider.AnthropicStrict: "warning /a b",
		}},
		"required, and not listed": {withP(`{"type":"object","properties":{"a":{"type":"string"}},"required":["b"]}`), strict("error /p")},
		"properties in a branch":   {withP(`{"type":"object","properties":{"a":{"type":"string"}},"allOf":[` + withP(`{"type":"string"}`) + `]}`), strict("error /p")},
		"tuple":                    {withP(`{"type":"array","prefixItems":[{"type":"integer"}],"items":{"type":"string"}}`), strict("error /p")},
		"union at the root": {`{"type":"object","properties":{"a":{"type":"string"},"b":{"type":"string"}},"anyOf":[{"type":"object","required":["a"]},{"required":["b"]}]}`, wants{
			provider.Anthropic: "warning /", provider.OpenAI: "warning /", provider.Responses: "warning /", provider.Bedrock: "warning /",
		}},
		"array without items": {withP(`{"type":"array"}`), wants{
			provider.OpenAI: "warning /p", provider.Responses: "warning /p", provider.BedrockStrict: "error /p",
			provider.AnthropicStrict: "error /p", provider.OpenAIStrict: "error /p", provider.ResponsesStrict: "error /p",
		}},
	} {
		for _, f := range provider.Formats() {
			t.Run(name+"/"+string(f), func(t *testing.T) {
				defs := []tool.Definition{{Name: "t", InputSchema: c.schema}}
				findings := provider.Check(f, defs)
				assert.Equal(t, c.want[f], summary(findings))
				for _, finding := range findings {
					assert.Equal(t, "t", finding.Tool)
					assert.NotEmpty(t, finding.Hint)
				}
				_, err := provider.Definitions(f, defs)
				assert.Equal(t, strings.Contains(c.want[f], "error"), err != nil, "%v", err)
			})
		}
	}
}

func TestBrokenDefinitionsAreAllListed(t *testing.T) {
	_, err := provider.Definitions(provider.OpenAI, []tool.Definition{
		{Name: "a", InputSchema: `{`},
		{Name: "b", InputSchema: `{"type":"array"}`},
		{Name: "c", InputSchema: noArguments, Examples: []string{"tea"}},
		{Name: "d.e", InputSchema: noArguments},
	})
	for _, want := range []string{"a: the input schema is not JSON", "b: the input schema does not", "c: an example", "d.e: the tool's name"} {
		assert.ErrorContains(t, err, want)
	}
}

func TestLimitsOnTheSet(t *testing.T) {
	const union = `{"type":"object","properties":{"p":{"anyOf":[{"type":"string"},{"type":"null"}]}},"required":["p"]}`
	for name, c := range map[string]struct {
		format       provider.Format
		schema       string
		most         int
		want, phrase string
	}{
		"strict tools": {provider.AnthropicStrict, noArguments, 20, "error /", "21 tools"},
		"optional":     {provider.AnthropicStrict, withP(withP(`{"type":"string"}`)), 12, "error /", "26 optional"},
		"unions":       {provider.AnthropicStrict, union, 16, "error /", "17 properties that are unions"},
		"bedrock":      {provider.BedrockStrict, noArguments, 20, "warning /", "21 tools"},
		"chat":         {provider.OpenAI, noArguments, 128, "warning /", "129 tools"},
		"gemini":       {provider.Gemini, noArguments, 512, "error /", "513 tools"},
	} {
		t.Run(name, func(t *testing.T) {
			var defs []tool.Definition
			for i := range c.most + 1 {
				defs = append(defs, tool.Definition{Name: fmt.Sprint("t", i), InputSchema: c.schema})
			}
			assert.Empty(t, provider.Check(c.format, defs[:c.most]))
			findings := provider.Check(c.format, defs)
			require.Equal(t, c.want, summary(findings))
			assert.Empty(t, findings[0].Tool)
			assert.Contains(t, findings[0].Message, c.phrase)
		})
	}
}

// Each level names the next one twice, so that following every reference would never end.
func TestSharedDefinitionsAreVisitedOnce(t *testing.T) {
	defs := `"D60":{}`
	for i := range 60 {
		defs += fmt.Sprintf(`,"D%d":{"anyOf":[{"$ref":"#/$defs/D%[2]d"},{"$ref":"#/$defs/D%[2]d"}]}`, i, i+1)
	}
	tools := []tool.Definition{{Name: "t", InputSchema: withDefs(withP(`{"$ref":"#/$defs/D0"}`), defs)}}
	assert.Equal(t, "error /p", summary(provider.Check(provider.AnthropicStrict, tools)))
	assert.Equal(t, "error /p", summary(provider.Check(provider.OpenAIStrict, tools)))
	assert.Empty(t, provider.Check(provider.Gemini, tools))
}
