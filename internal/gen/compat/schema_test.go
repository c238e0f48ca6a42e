package compat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// object returns a closed object. Its arguments are names and schemas in turn; "name?" is optional.
func object(parts ...string) string {
	var properties, required []string
	for part := range slices.Chunk(parts, 2) {
		name, optional := strings.CutSuffix(part[0], "?")
		properties = append(properties, fmt.Sprintf("%q:%s", name, part[1]))
		if !optional {
			required = append(required, fmt.Sprintf("%q", name))
		}
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(properties, ","), strings.Join(required, ","))
}

func with(schema, keywords string) string { return schema[:len(schema)-1] + "," + keywords + "}" }
func anyOf(variants ...string) string     { return `{"anyOf":[` + strings.Join(variants, ",") + `]}` }
func array(items string) string           { return `{"type":"array","items":` + items + `}` }
func mapOf(values string) string          { return `{"type":"object","additionalProperties":` + values + `}` }
func ref(name string) string              { return `{"$ref":"#/$defs/` + name + `"}` }
func tagged(tag string, parts ...string) string {
	return object(append([]string{"kind", with(str, `"enum":["`+tag+`"]`)}, parts...)...)
}

const (
	str     = `{"type":"string"}`
	integer = `{"type":"integer"}`
	num     = `{"type":"number"}`
	null    = `{"type":"null"}`
)

func mustParse(t testing.TB, text string) []Tool {
	t.Helper()
	file, err := Parse([]byte(text))
	require.NoError(t, err, text)
	return file.Tools
}

// diff compares two root schemas as a tool's input or output.
func diff(t testing.TB, before, after string, output bool) []Change {
	t.Helper()
	format := `[{"name":"t","inputSchema":%s}]`
	if output {
		format = `[{"name":"t","inputSchema":{},"outputSchema":%s}]`
	}
	return Compare(mustParse(t, fmt.Sprintf(format, before)), mustParse(t, fmt.Sprintf(format, after)), nil)
}

func breaks(changes []Change) bool {
	return slices.ContainsFunc(changes, func(c Change) bool { return c.Breaking })
}

// lines returns the messages, with "! " before those that break.
func lines(changes []Change) []string {
	var out []string
	for _, c := range changes {
		if c.Breaking {
			c.Message = "! " + c.Message
		}
		out = append(out, c.Message)
	}
	return out
}

// verdicts says which of the four comparisons of two schemas break.
type verdicts struct{ input, inputBack, output, outputBack bool }

var (
	same     = verdicts{}
	narrower = verdicts{input: true, outputBack: true}
	apart    = verdicts{true, true, true, true}
)

func judge(t *testing.T, before, after string) verdicts {
	t.Helper()
	return verdicts{
		breaks(diff(t, before, after, false)), breaks(diff(t, after, before, false)),
		breaks(diff(t, before, after, true)), breaks(diff(t, after, before, true)),
	}
}

func TestChanges(t *testing.T) {
	circle, square := tagged("circle", "r", num), tagged("square", "side", num)
	for _, test := range []struct {
		before, after string
		want          verdicts
		message       string // the first, as an input
	}{
		{num, integer, narrower, "x: type changed from number to integer"},
		{str, integer, apart, "x: type changed from string to integer"},
		{anyOf(str, integer), str, narrower, "x: type changed from string or integer to string"},
		{`{}`, object("a", str), narrower, "x: type changed from any JSON to object"},
		{anyOf(str, null), str, narrower, "x: no longer nullable"},
		{str, `false`, narrower, "x: type changed from string to nothing"},

		{with(num, `"maximum":10`), with(num, `"maximum":5`), narrower, "x: maximum lowered from 10 to 5"},
		{with(num, `"minimum":-2`), with(num, `"minimum":-1`), narrower, "x: minimum raised from -2 to -1"},
		{integer, with(integer, `"minimum":0`), narrower, "x: minimum 0 added"},
		{with(num, `"minimum":0`), with(num, `"exclusiveMinimum":0`), narrower, "x: minimum 0 changed to exclusiveMinimum 0"},
		{with(num, `"exclusiveMinimum":0`), with(num, `"minimum":1`), narrower, "x: exclusiveMinimum 0 changed to minimum 1"},
		{with(num, `"minimum":1`), with(integer, `"exclusiveMinimum":0`), narrower, "x: type changed from number to integer"},
		{
			with(integer, `"maximum":9007199254740993`), with(integer, `"maximum":9007199254740992`), narrower,
			"x: maximum lowered from 9007199254740993 to 9007199254740992",
		},
		{
			with(integer, `"exclusiveMaximum":2e99999999`), with(integer, `"exclusiveMaximum":1e99999999`), narrower,
			"x: exclusiveMaximum lowered from 2e99999999 to 1e99999999",
		},
		{with(num, `"multipleOf":0.1`), with(num, `"multipleOf":0.3`), narrower, "x: multipleOf changed from 0.1 to 0.3"},
		{with(num, `"multipleOf":2`), with(num, `"multipleOf":3`), apart, "x: multipleOf changed from 2 to 3"},
		{str, with(str, `"minLength":1`), narrower, "x: minLength 1 added"},
		{with(str, `"maxLength":9`), with(str, `"maxLength":8`), narrower, "x: maxLength lowered from 9 to 8"},

		{str, with(str, `"pattern":"^a"`), narrower, `x: pattern "^a" added`},
		{with(str, `"pattern":"^a"`), with(str, `"pattern":"^b"`), apart, `x: pattern changed from "^a" to "^b"`},
		{str, with(str, `"format":"date"`), narrower, `x: format "date" added`},
		{with(str, `"format":"date"`), with(str, `"format":"time"`), apart, `x: format changed from "date" to "time"`},
		{str, with(str, `"contentEncoding":"base64"`), narrower, `x: contentEncoding "base64" added`},
		{with(str, `"x-unit":1`), with(str, `"x-unit":2`), apart, "x: x-unit changed from 1 to 2, which cannot be judged"},
		{str, with(str, `"not":{}`), apart, "x: not {} added, which cannot be judged"},

		{str, with(str, `"enum":["a","b"]`), narrower, `x: enum added: only "a", "b"`},
		{with(str, `"enum":["a","b"]`), with(str, `"enum":["a"]`), narrower, `x: "b" removed from the enum`},
		{with(str, `"enum":["a"]`), with(str, `"enum":["b"]`), apart, `x: "a" removed from the enum`},
		{with(integer, `"minimum":1,"maximum":9`), with(integer, `"enum":[1,9]`), narrower, "x: enum added: only 1, 9"},
		{with(integer, `"maximum":8`), with(integer, `"enum":[1,9]`), apart, "x: enum added: only 1, 9"},
		{with(str, `"maxLength":1`), with(str, `"enum":["é"]`), narrower, `x: enum added: only "é"`},

		{array(num), array(integer), narrower, "x[]: type changed from number to integer"},
		{array(str), with(array(str), `"uniqueItems":true`), narrower, "x: uniqueItems true added"},
		{array(str), with(array(str), `"maxItems":3`), narrower, "x: maxItems 3 added"},
		{mapOf(num), mapOf(integer), narrower, "x[*]: type changed from number to integer"},
		{mapOf(str), with(mapOf(str), `"minProperties":1`), narrower, "x: minProperties 1 added"},
		{mapOf(str), with(mapOf(str), `"propertyNames":{"pattern":"^a"}`), narrower, `x (keys): pattern "^a" added`},
		{mapOf(str), object("a?", str), narrower, "x.a: optional property added"},
		{mapOf(str), object("a?", num), apart, "x.a: optional property added"},

		{object("a?", str), object("a", str), narrower, "x.a: changed from optional to required"},
		{object(), object("a?", str), verdicts{inputBack: true, outputBack: true}, "x.a: optional property added"},
		{object(), object("a", str), verdicts{true, true, false, true}, "x.a: required property added"},
		{object("a?", anyOf(str, null)), object("a?", str), verdicts{outputBack: true}, "x.a: no longer nullable, so null now means absent"},
		{object("a", anyOf(str, null)), object("a?", str), verdicts{false, true, true, true}, "x.a: changed from required to optional"},
		{object("a?", array(anyOf(str, null))), object("a?", array(str)), narrower, "x.a[]: no longer nullable"},
		{object("type", str, "maximum", num), object("type", str, "maximum", integer), narrower, "x.maximum: type changed from number to integer"},
		{object("description", num), object("description", str), apart, "x.description: type changed from number to string"},
		{object("$ref", num, "a.b", num), object("$ref", num, "a.b", integer), narrower, `x."a.b": type changed from number to integer`},

		{anyOf(circle, square), circle, narrower, `x: variant kind="square" removed`},
		{anyOf(circle, square), anyOf(square, tagged("round", "r", num)), apart, `x: variant kind="circle" removed`},
		{anyOf(circle, square), anyOf(square, tagged("circle", "r", integer)), narrower, `x.r (variant kind="circle"): type changed from number to integer`},
		{anyOf(object("a", num), object("b", num)), anyOf(object("b", integer), object("a", num)), narrower, "x.b (variant {b}): type changed from number to integer"},
		{anyOf(object("a", str), object("a", str, "b", str)), object("a", str), narrower, "x: variant {a, b} removed"},
		{anyOf(anyOf(circle, square), null), anyOf(null, circle), narrower, `x: variant kind="square" removed`},

		{with(str, `"description":"Old."`), with(str, `"description":"New."`), same, `x: description changed from "Old." to "New."`},
		{with(num, `"default":1`), with(num, `"default":2`), same, "x: default changed from 1 to 2"},
		{num, with(num, `"examples":[1]`), same, "x: examples [1] added"},
		{anyOf(str, num), anyOf(str, with(num, `"title":"N"`)), same, `x: title "N" added`},
	} {
		t.Run(test.message, func(t *testing.T) {
			before, after := object("x", test.before), object("x", test.after)
			assert.Equal(t, test.want, judge(t, before, after))
			changes := diff(t, before, after, false)
			require.NotEmpty(t, changes)
			assert.Equal(t, "input "+test.message, changes[0].Message)
			assert.NotEmpty(t, diff(t, after, before, false))
		})
	}
}

func TestEquivalentRewrites(t *testing.T) {
	for name, test := range map[string][2]string{
		"property order":     {object("a", str, "b", num), object("b", num, "a", str)},
		"enum order":         {`{"enum":["a",1,null]}`, `{"enum":[null,1.0,"a"]}`},
		"variant order":      {anyOf(tagged("a"), str, tagged("b")), anyOf(tagged("b"), tagged("a"), str)},
		"exponent":           {with(num, `"maximum":10,"default":10`), with(num, `"maximum":1e1,"default":10.0`)},
		"exclusive minimum":  {with(integer, `"minimum":1`), with(integer, `"exclusiveMinimum":0`)},
		"exclusive maximum":  {with(integer, `"maximum":99`), with(integer, `"exclusiveMaximum":1e2`)},
		"negative exclusive": {with(integer, `"minimum":0,"maximum":-1`), with(integer, `"exclusiveMinimum":-1,"exclusiveMaximum":0`)},
		"fractional bounds":  {with(integer, `"minimum":-1,"maximum":0`), with(integer, `"minimum":-1.5,"maximum":0.05`)},
		"redundant bound":    {with(num, `"minimum":1`), with(num, `"minimum":1,"exclusiveMinimum":0`)},
		"whole multiples":    {integer, with(integer, `"multipleOf":1`)},
		"no least length":    {str, with(str, `"minLength":0`)},
		"not unique":         {array(`{}`), `{"type":"array","uniqueItems":false}`},
		"keys are strings":   {mapOf(str), with(mapOf(str), `"propertyNames":`+str)},
		"const":              {`{"const":"a"}`, with(str, `"enum":["a"]`)},
		"type array":         {`{"type":["string","null"]}`, anyOf(str, null)},
		"true":               {`true`, anyOf(str, `{}`)},
		"unknown keyword":    {with(str, `"x":{"a":1,"b":2}`), with(str, `"x":{"b":2,"a":1.0}`)},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := object("x", test[0]), object("x", test[1])
			for _, output := range []bool{false, true} {
				assert.Empty(t, diff(t, a, b, output))
				assert.Empty(t, diff(t, b, a, output))
			}
		})
	}
}

func TestPathHoldsOnlyPropertyNames(t *testing.T) {
	schema := func(leaf string) string {
		return with(object("a", array(mapOf(anyOf(ref("T"), null)))), `"$defs":{"T":`+object("items", leaf)+`}`)
	}
	assert.Equal(t, []Change{{
		Tool: "t", Output: true, Path: []string{"a", "items"}, Breaking: true,
		Message: "output a[][*].items: type changed from string to number",
	}}, diff(t, schema(str), schema(num), true))
}

func TestOutputVariantIsNotTakenForASmallerOne(t *testing.T) {
	before := object("x", anyOf(object("id", str), object("id", str, "name", str, "email", str)))
	after := object("x", anyOf(object("id", str), object("id", str, "name", str)))
	assert.Equal(t, []string{"! output x.email (variant {id, name, email}): property removed"}, lines(diff(t, before, after, true)))
}
