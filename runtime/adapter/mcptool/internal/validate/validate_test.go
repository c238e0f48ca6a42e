package validate_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/adapter/mcptool/internal/validate"
	"github.com/toolgen/toolgen/runtime/codec"
)

const user = `{"type":"object","properties":{"login":{"type":"string"}}}`

// withProperty compiles a schema whose one property is "p".
func withProperty(t *testing.T, property string) *validate.Schema {
	t.Helper()
	schema, err := validate.Compile(t.Context(), `{"type":"object","properties":{"p":`+property+`},"$defs":{"user":`+user+`}}`)
	require.NoError(t, err)
	return schema
}

// read returns what would be sent, the paths of the repairs, and the problems as lines.
func read(schema *validate.Schema, arguments string, repair bool) (sent string, repairs []string, problems string) {
	options := wire.Options{MaxDepth: wire.DefaultMaxDepth, Repair: repair}
	report := cmp.Or(codec.Decode(arguments, options, func(r *codec.Reader) { sent = string(schema.Read(r)) }), &wire.Report{})
	for _, note := range report.Repairs {
		repairs = append(repairs, note.Path)
	}
	var lines []string
	for _, note := range report.Problems {
		lines = append(lines, note.Path+": "+note.Message)
	}
	return sent, repairs, strings.Join(lines, "\n")
}

func problems(schema *validate.Schema, arguments string) string {
	_, _, problems := read(schema, arguments, false)
	return problems
}

func TestArguments(t *testing.T) {
	const misspelt = `unknown property; did you mean "login"?`
	for _, c := range []struct{ property, value, want string }{
		{user, `{"logn":"a"}`, "/p/logn: " + misspelt},
		{user, `{"a/b":1}`, "/p/a~1b: unknown property; the properties are login"},
		{`{"properties":{"login":{}},"additionalProperties":false}`, `{"logn":"a"}`, "/p/logn: " + misspelt},
		{`{"items":{"$ref":"#/$defs/user"}}`, `[{},{"logn":"a"}]`, "/p/1/logn: " + misspelt},
		{`{"additionalProperties":` + user + `}`, `{"ada":{"logn":"a"}}`, "/p/ada/logn: " + misspelt},
		{`{"anyOf":[{"$ref":"#/$defs/user"},{"type":"null"}]}`, `{"logn":"a"}`, "/p/logn: " + misspelt},
		{`{"$ref":"#"}`, `{"p":{"q":1}}`, "/p/p/q: unknown property; the properties are p"},

		// Other properties are allowed wherever the schema may mean that.
		{`{"type":"object","properties":{}}`, `{"a":1}`, ""},
		{`{"properties":{"a":{}},"additionalProperties":true}`, `{"b":1}`, ""},
		{`{"properties":{"a":{}},"patternProperties":{"^x-":{}}}`, `{"x-b":1}`, ""},
		{`{"properties":{"a":{}},"required":["b"]}`, `{"b":1}`, ""},
		{`{"allOf":[` + user + `,{"properties":{"a":{}}}]}`, `{"login":"a","a":1}`, ""},
		{`{"anyOf":[` + user + `,{"type":"object"}]}`, `{"b":1}`, ""},
		{`{"properties":{"a":{}},"if":{"required":["a"]},"then":{"properties":{"b":{}}}}`, `{"a":1,"b":1}`, ""},
		{`{"prefixItems":[{}],"items":` + user + `}`, `[{"b":1}]`, ""},

		{`{"required":["a","b"]}`, `{}`, "/p/a: this required property is missing\n/p/b: this required property is missing"},
		{`{"properties":{"a":{"type":"string"}},"required":["a"]}`, `{"a":null}`, "/p/a: expected string, got null"},
		{`{"enum":["a",1]}`, `"b"`, `/p: must be one of ["a",1]`},
		{`{"maximum":9007199254740992}`, `9007199254740993`, "/p: must be at most 9007199254740992"},
		{`{"exclusiveMinimum":0.25}`, `0.25`, "/p: must be above 0.25"},
		{`{"minimum":1}`, `1e999999999`, "/p: has too many digits, or too large an exponent"},
		{`{"uniqueItems":true}`, `[1,` + strings.Repeat("9", 500) + `]`, "/p/1: has too many digits, or too large an exponent"},
		{`{"pattern":"^\\d+$"}`, `"x"`, `/p: must match the pattern ^\d+$`},
		{`{"pattern":"^(?!x)"}`, `"y"`, ""},
		{`{"anyOf":[` + user + `,{"type":"string"}]}`, `{"login":1}`, "/p/login: expected string, got number"},
		{`{"anyOf":[{"type":"string"},{"type":"array"}]}`, `1`, "/p: fits none of the allowed forms: expected string, got number; or expected array, got number"},
	} {
		schema, arguments := withProperty(t, c.property), `{"p":`+c.value+`}`
		assert.Equal(t, c.want, problems(schema, arguments), "%s for %s", c.value, c.property)
		if sent, repairs, _ := read(schema, arguments, true); c.want == "" {
			assert.Equal(t, arguments, sent)
			assert.Empty(t, repairs, "what is valid needs no repair")
		}
	}
}

func TestValidNullIsKept(t *testing.T) {
	for property, value := range map[string]string{
		`{"type":"string","nullable":true}`:                                      `null`,
		`{"enum":["a"],"nullable":true}`:                                         `null`,
		`{"allOf":[{"$ref":"#/$defs/user"}],"nullable":true}`:                    `null`,
		`{"properties":{"a /%":{"type":"string","nullable":true}}}`:              `{"a /%":null}`,
		`{"anyOf":[` + user + `,{"type":"object"}]}`:                             `{"login":null}`,
		`{"anyOf":[` + user + `,{"additionalProperties":{"type":"null"}}]}`:      `{"login":null}`,
		`{"prefixItems":[{}],"items":` + user + `}`:                              `[{"login":null}]`,
		`{"if":{"required":["a"]},"then":` + user + `}`:                          `{"login":null}`,
		`{"patternProperties":{"^x-":` + user + `}}`:                             `{"y":{"login":null,"b":1}}`,
		`{"type":"array","items":{"type":"string","nullable":true},"default":1}`: `[null]`,
	} {
		sent, repairs, problems := read(withProperty(t, property), `{"p":`+value+`}`, true)
		assert.Equal(t, `{"p":`+value+`}`, sent, property)
		assert.Empty(t, repairs, property)
		assert.Empty(t, problems, property)
	}
}

func TestInvalidNullIsDroppedAndListed(t *testing.T) {
	const (
		mail = `{"properties":{"by":{"const":"mail"},"to":{"type":"string"},"cc":{"type":"string"}},"required":["by","to"]}`
		post = `{"properties":{"by":{"type":"string"},"to":{"type":"string"},"cc":{"type":["string","null"]}}}`
	)
	for _, c := range []struct {
		property, value, sent string
		repairs               []string
	}{
		{user, `null`, `{}`, []string{"/p"}},
		{user, `{"login":null}`, `{"p":{}}`, []string{"/p/login"}},
		{`{"properties":{"z":{},"skip":{"not":{"type":"null"}},"a":{}}}`, `{"z":9007199254740993,"skip":null,"a":null}`,
			`{"p":{"z":9007199254740993,"a":null}}`, []string{"/p/skip"}},
		{`{"prefixItems":[{}],"items":` + user + `}`, `[{"login":null},{"login":null}]`, `{"p":[{"login":null},{}]}`, []string{"/p/1/login"}},
		{`{"anyOf":[` + mail + `,` + post + `]}`, `{"by":"mail","to":null,"cc":null}`, `{"p":{"by":"mail","cc":null}}`, []string{"/p/to"}},
		{`{"additionalProperties":` + user + `}`, `{"a/b":{"login":null}}`, `{"p":{"a/b":{}}}`, []string{"/p/a~1b/login"}},
		{`{"oneOf":[{"properties":{"a":{}},"additionalProperties":false},{"properties":{"b":{}},"additionalProperties":false}]}`,
			`{"a":1,"b":null}`, `{"p":{"a":1}}`, []string{"/p/b"}},
		{`{"allOf":[` + post + `],"unevaluatedProperties":false}`, `{"to":null,"cc":null}`, `{"p":{"cc":null}}`, []string{"/p/to"}},
	} {
		sent, repairs, problems := read(withProperty(t, c.property), `{"p":`+c.value+`}`, true)
		assert.Equal(t, c.sent, sent, c.property)
		assert.Equal(t, c.repairs, repairs, c.property)
		assert.Empty(t, problems, c.property)
	}
}

func TestUndecidedIsLeftToTheServer(t *testing.T) {
	const notX, notY = `{"pattern":"^(?!x)"}`, `{"pattern":"^(?!y)"}`
	for _, c := range []struct{ property, valid, invalid string }{
		{`{"type":"string","not":` + notX + `}`, `"x"`, `1`},
		{`{"not":{"properties":{"a":{"not":{"not":` + notX + `}}}},"maxProperties":1}`, `{"a":"x"}`, `{"a":"x","b":1}`},
		{`{"oneOf":[{"allOf":[` + notX + `],"type":"string"},{"allOf":[` + notY + `],"type":"string"}]}`, `"x"`, `1`},
		{`{"if":` + notX + `,"then":{"maxLength":1},"else":{"maxLength":2}}`, `"xx"`, `"xxx"`},
		{`{"contains":` + notX + `,"maxContains":1}`, `["x","y"]`, `[]`},
		{`{"patternProperties":{"^(?!x)":{"type":"string"},"^x":{"type":"integer"}},"additionalProperties":false}`, `{"x":1,"y":"a"}`, `{"x":"a"}`},
		{`{"allOf":[{"patternProperties":{"^(?!x)":{}}}],"unevaluatedProperties":false,"required":["y"]}`, `{"y":1}`, `{}`},
		{`{"not":{"pattern":"` + strings.Repeat("a{1000}", 3000) + `"},"type":"string"}`, `"a"`, `1`},
		{`{"type":"string","not":{"$ref":"#/properties/p"}}`, `"a"`, `1`},
	} {
		schema := withProperty(t, c.property)
		assert.Empty(t, problems(schema, `{"p":`+c.valid+`}`), c.property)
		assert.NotEmpty(t, problems(schema, `{"p":`+c.invalid+`}`), c.property)
	}
}

func TestDraft7(t *testing.T) {
	schema, err := validate.Compile(t.Context(), `{"$schema":"http://json-schema.org/draft-07/schema#","type":"object",
		"properties":{"users":{"items":{"$ref":"#/definitions/user"}},"owner":{"$ref":"#/definitions/user","nullable":true}},
		"definitions":{"user":`+user+`}}`)
	require.NoError(t, err)
	assert.Contains(t, problems(schema, `{"users":[{"logn":""}]}`), `/users/0/logn: unknown property`)
	sent, _, _ := read(schema, `{"owner":null}`, true)
	assert.Equal(t, `{"owner":null}`, sent)
}
