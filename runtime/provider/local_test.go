package provider_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func localProperty(t *testing.T, schema string) *jsontree.Value {
	t.Helper()
	return inputSchema(t, provider.Local, withDefs(withP(schema), `"S":{"type":"string"}`)).Get("properties").Get("p")
}

// What the grammar gets. TestNoFormatDropsAKeywordInSilence sees to the descriptions.
func TestLocalKeywords(t *testing.T) {
	const str, integer, list = `{"type":"string"`, `{"type":"integer"`, `{"type":"array","items":{"type":"string"}`
	for schema, want := range map[string]string{
		str + `,"pattern":"^\\d+$","maxLength":4}`:                                     str + `,"pattern":"^[0-9]{1,4}$"}`,
		str + `,"pattern":"\\d","maxLength":4}`:                                        str + `,"maxLength":4}`,
		str + `,"minLength":1999,"maxLength":2000}`:                                    str + `,"minLength":1999}`,
		str + `,"format":"date","maxLength":10}`:                                       str + `,"format":"date"}`,
		str + `,"format":"ipv6"}`:                                                      str + `}`,
		str + `,"enum":["a\"\n"],"pattern":"^a"}`:                                      str + `,"enum":["a\"\n"]}`,
		str + `,"const":"a"}`:                                                          str + `,"enum":["a"]}`,
		integer + `,"minimum":100}`:                                                    integer + `,"minimum":100,"maximum":9007199254740991}`,
		integer + `,"exclusiveMaximum":-2}`:                                            integer + `,"minimum":-9007199254740991,"maximum":-3}`,
		integer + `,"exclusiveMinimum":0.5,"minimum":-4,"maximum":1e2}`:                integer + `,"minimum":1,"maximum":100}`,
		integer + `,"minimum":0,"maximum":18446744073709551615}`:                       integer + `,"minimum":0,"maximum":9007199254740991}`,
		integer + `,"minimum":-9223372036854775808,"maximum":1e999}`:                   integer + `}`,
		integer + `,"minimum":1e30}`:                                                   integer + `}`,
		`{"type":"object","patternProperties":{"^a":{}},"additionalProperties":false}`: `{"type":"object","additionalProperties":true}`,
		`{"type":"object","properties":{},"allOf":[{"properties":{"a":{}}}]}`:          `{"type":"object","properties":{},"additionalProperties":true}`,
		`{"type":"number","minimum":0,"multipleOf":2}`:                                 `{"type":"number"}`,
		list + `,"minItems":1997,"maxItems":1998,"uniqueItems":true}`:                  list + `,"minItems":1997}`,
		list + `,"prefixItems":[{"type":"integer"}]}`:                                  `{"type":"array"}`,
		`{"$ref":"#/$defs/S","maxLength":3}`:                                           str + `,"maxLength":3}`,
		`{"oneOf":[` + str + `,"pattern":"^\\d$"},{"type":"null"}]}`:                   `{"anyOf":[` + str + `,"pattern":"^[0-9]$"},{"type":"null"}]}`,
		`{"type":"object","additionalProperties":true,"anyOf":[{"required":["a"]}]}`:   `{"type":"object","additionalProperties":true}`,
	} {
		assert.Equal(t, want, schemas.WithoutAnnotations(localProperty(t, schema)).String(), schema)
	}
	for _, anything := range []string{`{}`, `true`} {
		assert.Equal(t, `{"description":"Any JSON value."}`, localProperty(t, anything).String())
	}
}

func TestLocalFormatsTakeTheUsualValues(t *testing.T) {
	for name, values := range map[string][]string{
		"email":    {"a@b", "first.middle.last+tag@mail.example.co.uk", "a..b@c", ".a@b", "a@-b", "ab"},
		"hostname": {"a", "xn--bcher-kva.example.com", "a-.b", "a..b", ""},
		"ipv4":     {"0.10.199.255", "1.2.3.256", "01.2.3.4", "1.2.3"},
		"uri":      {"https://me@example.com:80/a%20b?c=d&e#f", "mailto:a@b", "file:///a", "http://[::1]/", "/a", "a:b c", "a:%g", "a://b:c", "a:#b#"},
		"duration": {"P1Y2M3DT4H5M6S", "PT30M", "P2W", "P", "PT", "P1Y3D", "P1WT1H"},
	} {
		pattern := regexp.MustCompile(localProperty(t, `{"type":"string","format":"`+name+`"}`).GetText("pattern"))
		enforced, _ := format.Lookup(name)
		for _, value := range values {
			assert.Equal(t, enforced.Valid(value), pattern.MatchString(value), "%s %q", name, value)
		}
	}
}

func TestLocalDefinitionsHaveNamesOfTheirOwn(t *testing.T) {
	schema := withDefs(`{"type":"object","properties":{"self":{"$ref":"#"},"n":{"$ref":"#/$defs/N","minProperties":1}}}`,
		`"N":`+withP(`{"$ref":"#/$defs/N"}`)+`,"Unused":{}`)
	seen := map[string]bool{}
	for _, name := range []string{"a_b", "a-b"} {
		shaped, err := jsontree.Parse(string(define(t, provider.Local, tool.Definition{Name: name, InputSchema: schema})))
		require.NoError(t, err)
		root := shaped.Get("function").Get("parameters")
		for _, definition := range root.Get("$defs").Members {
			seen[definition.Key] = true
		}
		schemas.Walk(root, func(s *jsontree.Value) {
			if ref := s.GetText("$ref"); ref != "" {
				assert.Regexp(t, `^#/\$defs/[\w-]+$`, ref)
				assert.Equal(t, "object", schemas.Resolve(root, ref).GetText("type"))
			}
		})
		assert.Regexp(t, `^schema: #/\$defs/N-\w+\n\nminProperties: 1$`, root.Get("properties").Get("n").GetText("description"))
	}
	assert.Len(t, seen, 4)
}
