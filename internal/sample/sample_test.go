package sample

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/format"
)

// valuesOf returns what is made for one required property, as JSON.
func valuesOf(t *testing.T, property string) (values []string) {
	t.Helper()
	s, err := New(`{"type":"object","required":["v"],"additionalProperties":false,"properties":{"v":` + property + `},"$defs":{
		"node":{"type":"object","required":["n"],"properties":{"n":{"type":"integer","minimum":4,"maximum":9},"next":{"$ref":"#/$defs/node"}}},
		"term":{"anyOf":[{"type":"array","minItems":2,"items":{"$ref":"#/$defs/term"}},{"type":"boolean"}]},
		"endless":{"type":"object","required":["next"],"properties":{"next":{"$ref":"#/$defs/endless"}}},
		"itself":{"$ref":"#/$defs/itself"}}}`)
	require.NoError(t, err)
	made := s.Whole()
	if made != nil {
		made = append(made, s.Edges(made[0])...)
	}
	for _, text := range made {
		var whole struct{ V json.RawMessage }
		require.NoError(t, json.Unmarshal([]byte(text), &whole))
		values = append(values, string(whole.V))
	}
	return values
}

func TestReachesTheEdges(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":"integer"}`: `0 1 -1 100000 -100000`,
		`{"type":"integer","minimum":7,"maximum":18446744073709551615}`:                                    `7 18446744073709551615`,
		`{"type":"integer","exclusiveMinimum":10,"exclusiveMaximum":40,"multipleOf":2.5}`:                  `15 35`,
		`{"type":"number","exclusiveMinimum":0,"maximum":0.75}`:                                            `0.001 0.75`,
		`{"type":"number","minimum":0.11,"maximum":0.39,"multipleOf":0.1}`:                                 `0.2 0.3`,
		`{"type":"string","minLength":1,"maxLength":4}`:                                                    `"a" "abca" "世世世世"`,
		`{"type":"string","pattern":"^[A-Z]{2}-\\d{1,4}$"}`:                                                `"AA-1" "AA-1111"`,
		`{"type":"string","pattern":"^x(ab)+$","minLength":6,"maxLength":9}`:                               `"xababab" "xabababab"`,
		`{"type":"string","pattern":"^(?=a)","examples":["ab"]}`:                                           `"ab"`,
		`{"type":"string","format":"email","minLength":12,"maxLength":12}`:                                 `"2aaaa@a.test"`,
		`{"type":"string","contentEncoding":"base64"}`:                                                     `"" "AA=="`,
		`{"enum":["a","b",3,null,[1]]}`:                                                                    `"a" "b" 3 null [1]`,
		`{"type":["boolean","null"]}`:                                                                      `true false null`,
		`{"type":"array","items":{"enum":["a","b"]},"maxItems":3}`:                                         `[] ["a"] ["b"] ["a","a","a"]`,
		`{"type":"array","prefixItems":[{"const":1},{"const":2}],"items":false,"minItems":2}`:              `[1,2]`,
		`{"type":"object","propertyNames":{"enum":["a","b"]},"additionalProperties":{"const":1}}`:          `{} {"a":1} {"b":1}`,
		`{"allOf":[{"type":"integer","minimum":3},{"maximum":5}],"not":{"const":4}}`:                       `3 5`,
		`{"$ref":"#/$defs/node"}`:                                                                          `{"n":4} {"n":9} {"n":4,"next":{"n":4}}`,
		`{"$ref":"#/$defs/term"}`:                                                                          `true false`,
		`{"oneOf":[{"required":["a"]},{"required":["b"]}],"properties":{"a":{"const":1},"b":{"const":2}}}`: `{"a":1} {"b":2}`,
	} {
		assert.Subset(t, valuesOf(t, schema), strings.Fields(want), schema)
	}
}

func TestMakesNothingForASchemaWithNoValues(t *testing.T) {
	for _, schema := range []string{
		`false`, `{"$ref":"#/$defs/endless"}`, `{"$ref":"#/$defs/itself"}`, `{"type":"integer","minimum":2,"maximum":1}`,
		`{"type":"string","pattern":"^a$","minLength":2}`, `{"type":"string","pattern":"^(?=a)"}`, `{"type":"string","minLength":1e30}`,
		`{"type":"array","items":{"type":"boolean"},"uniqueItems":true,"minItems":3}`, `{"type":"array","minItems":1e9}`,
	} {
		assert.Empty(t, valuesOf(t, schema), schema)
	}
}

func TestFillsAListOfUniqueItems(t *testing.T) {
	for _, item := range []string{`{"type":"integer","minimum":1,"maximum":12}`, `{"type":"string","format":"uuid"}`, `{"type":"string","pattern":"^\\d\\d$"}`} {
		assert.NotEmpty(t, valuesOf(t, `{"type":"array","uniqueItems":true,"minItems":12,"items":`+item+`}`), item)
	}
}

func TestHasValuesOfEveryFormat(t *testing.T) {
	for _, name := range format.Names() {
		f, _ := format.Lookup(name)
		require.NotEmpty(t, formats[name], name)
		for _, text := range append([]string{formatted(name, 0, 0), formatted(name, 30, 65535)}, formats[name]...) {
			assert.True(t, f.Valid(text), "%s: %s", name, text)
		}
	}
}

func TestAnyBytesGiveAValue(t *testing.T) {
	s, err := New(`{"type":"object","required":["id"],"properties":{"id":{"type":"string","pattern":"^[a-f]{3}\\d+$"},"n":{"type":"number","maximum":3}}}`)
	require.NoError(t, err)
	source, seen := rand.NewChaCha8([32]byte{}), map[string]bool{}
	for n := range 100 {
		data := make([]byte, n)
		_, _ = source.Read(data)
		text, ok := s.From(data)
		require.True(t, ok)
		var got struct {
			ID string
			N  float64
		}
		require.NoError(t, json.Unmarshal([]byte(text), &got))
		assert.Regexp(t, `^[a-f]{3}\d+$`, got.ID)
		assert.LessOrEqual(t, got.N, 3.0)
		seen[text] = true
	}
	assert.Greater(t, len(seen), 50)
}
