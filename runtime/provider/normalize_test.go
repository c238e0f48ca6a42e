package provider_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/provider/internal/samples"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestSchemasFromElsewhere(t *testing.T) {
	object := func(properties, rest string) string {
		return `{"type":"object","properties":{` + properties + `}` + rest + `}`
	}
	const str, orNull = `{"type":"string"}`, `,{"type":"null"}]`
	for name, c := range map[string]struct{ schema, want string }{
		"no properties": {`{"type":"object"}`, object(``, ``)},
		"a reference to a property": {object(`"a":`+str+`,"b":{"$ref":"#/properties/a"},"c":{"$ref":"#/$defs/a"}`, `,"$defs":{"a":true,"unused":{"$ref":"#/$defs/a"}}`),
			object(`"a":`+str+`,"b":{"$ref":"#/$defs/a2"},"c":{"$ref":"#/$defs/a"}`, `,"$defs":{"a2":`+str+`,"a":true}`)},
		"a reference to the root": {object(`"a":{"$ref":"#"}`, ``),
			object(`"a":{"$ref":"#/$defs/root"}`, `,"$defs":{"root":`+object(`"a":{"$ref":"#/$defs/root"}`, ``)+`}`)},
		"an anchor": {object(`"a":{"$ref":"#word"}`, `,"$defs":{"W":{"$anchor":"word","type":"string"}}`), object(`"a":{"$ref":"#/$defs/word"}`, `,"$defs":{"word":`+str+`}`)},
		"draft 7": {`{"type":"object","$ref":"#/definitions/Args","definitions":{"Args":` + object(`"a":{"description":"A.","allOf":[{"$ref":"#/definitions/A"}]}`, ``) + `,"A":` + str + `}}`,
			object(`"a":{"description":"A.","$ref":"#/$defs/A"}`, `,"$defs":{"A":`+str+`}`)},
		"draft 4": {object(`"a":{"type":"array","items":[`+str+`],"additionalItems":false},"b":{"$ref":"#/properties/a/items/0"},
			"c":{"type":"number","minimum":0,"exclusiveMinimum":true,"maximum":9,"exclusiveMaximum":false}`,
			`,"dependencies":{"a":["b"]},"$schema":"http://json-schema.org/draft-04/schema#"`),
			object(`"a":{"type":"array","prefixItems":[`+str+`],"items":false},"b":{"$ref":"#/$defs/0"},"c":{"type":"number","exclusiveMinimum":0,"maximum":9}`,
				`,"$defs":{"0":`+str+`},"dependentRequired":{"a":["b"]}`)},
		"nullable, with null in its enum": {object(`"a":{"type":"string","enum":["x",null],"nullable":true}`, ``),
			object(`"a":{"anyOf":[{"type":"string","enum":["x",null]}`+orNull+`}`, ``)},
		"nullable": {object(`"a":{"type":"string","enum":["x"],"nullable":true,"description":"A.","default":"x"},"b":{"anyOf":[`+str+`],"nullable":true},
			"c":{"type":"string","nullable":false},"d":{"nullable":true},"nullable":`+str, `,"nullable":true`),
			object(`"a":{"anyOf":[{"type":"string","enum":["x"]}`+orNull+`,"description":"A.","default":"x"},"b":{"anyOf":[`+str+orNull+`},"c":`+str+`,"d":{},"nullable":`+str, ``)},
	} {
		t.Run(name, func(t *testing.T) {
			for _, f := range []provider.Format{provider.Anthropic, provider.OpenAI, provider.Responses, provider.Bedrock} {
				sameJSON(t, c.want, inputSchema(t, f, c.schema).Append(nil))
			}
			sameJSON(t, c.schema, inputSchema(t, provider.MCP, c.schema).Append(nil))
		})
	}
}

func TestAGeneratedSchemaIsNormalAlready(t *testing.T) {
	for _, def := range slices.Concat(samples.NewTools().Definitions(), testtools.NewTools(nil).Definitions()) {
		sameJSON(t, def.InputSchema, inputSchema(t, provider.Anthropic, def.InputSchema).Append(nil))
	}
}

func TestADefinitionThatOnlyADescriptionNamesIsDescribedToo(t *testing.T) {
	got := inputSchema(t, provider.OpenAIStrict, withDefs(withP(`{"type":"string","not":{"$ref":"#/$defs/N"}}`), `"N":{"enum":["x"]}`))
	assert.Nil(t, got.Get("$defs"))
	assert.Equal(t, `#/$defs/N: {"enum":["x"]}`, got.GetText("description"))
}

func TestTheGrammarStillTakesAnyObject(t *testing.T) {
	assert.JSONEq(t, `{"type":"object","properties":{},"additionalProperties":true}`, inputSchema(t, provider.Local, `{"type":"object"}`).String())
}

func TestAtLeastOne(t *testing.T) {
	defs := []tool.Definition{{Name: "t"}}
	assert.Equal(t, defs, provider.AtLeastOne(defs))
	assert.Contains(t, string(define(t, provider.BedrockStrict, provider.AtLeastOne(nil)[0])), "No tools are available")
}
