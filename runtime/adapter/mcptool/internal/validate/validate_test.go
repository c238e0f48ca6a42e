package validate_test

import (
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
	schema, err := validate.Compile(`{"type":"object","properties":{"p":` + property + `},"$defs":{"user":` + user + `}}`)
	require.NoError(t, err)
	return schema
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
		{`{"anyOf":[` + user + `,{"type":"null"}]}`, `{"login":1}`, "/p/login: expected string, got number"},
		{`{"anyOf":[{"type":"string"},{"type":"null"}]}`, `1`, "/p: fits none of the allowed forms: expected string, got number; or expected null, got number"},
	} {
		schema, arguments, got := withProperty(t, c.property), `{"p":`+c.value+`}`, ""
		if err := schema.Arguments([]byte(arguments)); err != nil {
			got = err.Error()
		} else {
			assert.Nil(t, codec.Decode(arguments, wire.Options{MaxDepth: wire.DefaultMaxDepth, Repair: true}, func(r *codec.Reader) {
				assert.Equal(t, arguments, string(schema.Read(r)), "what is valid needs no repair")
			}))
		}
		assert.Equal(t, c.want, got, "%s for %s", c.value, c.property)
	}
}

func TestWithoutNulls(t *testing.T) {
	schema := withProperty(t, `{"properties":{"clear":{"type":["string","null"]},"skip":{"type":"string"},"n":{}}}`)
	for arguments, want := range map[string]string{
		`{"p":{"skip":null,"clear":null,"n":9007199254740993}}`: `{"p":{"clear":null,"n":9007199254740993}}`,
		`{"p":{"n":1.0,"clear":null}}`:                          `{"p":{"n":1.0,"clear":null}}`,
	} {
		require.NoError(t, schema.Arguments([]byte(arguments)))
		got, err := schema.WithoutNulls([]byte(arguments))
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
}

func TestDraft7(t *testing.T) {
	schema, err := validate.Compile(`{"$schema":"http://json-schema.org/draft-07/schema#","type":"object",
		"properties":{"users":{"items":{"$ref":"#/definitions/user"}}},"definitions":{"user":` + user + `}}`)
	require.NoError(t, err)
	assert.ErrorContains(t, schema.Arguments([]byte(`{"users":[{"logn":""}]}`)), `/users/0/logn: unknown property`)
}

func TestRecursiveUnionHasABoundedCost(t *testing.T) {
	branch := func(op string) string {
		return `{"type":"object","properties":{"op":{"const":"` + op + `"},"of":{"$ref":"#/properties/p"}}}`
	}
	nested := func(depth int) []byte {
		return []byte(`{"p":` + strings.Repeat(`{"op":"or","of":`, depth) + `{"op":"or"}` + strings.Repeat("}", depth+1))
	}
	doubling := withProperty(t, `{"oneOf":[`+branch("and")+`,`+branch("or")+`]}`)
	require.NoError(t, doubling.Arguments(nested(8)))
	require.ErrorContains(t, doubling.Arguments(nested(100)), "nested too deeply")
	require.NoError(t, withProperty(t, `{"anyOf":[`+branch("or")+`,{"type":"null"}]}`).Arguments(nested(100)))

	wide := withProperty(t, `{"items":{"anyOf":[{"const":1}`+strings.Repeat(`,{"const":2}`, 300)+`]}}`)
	require.NoError(t, wide.Arguments([]byte(`{"p":[1`+strings.Repeat(",1", 1000)+`]}`)))
}
