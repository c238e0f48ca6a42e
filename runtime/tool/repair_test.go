package tool_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

// repairCases are calls of preview. path is where the first repair is listed.
var repairCases = []struct{ name, came, means, path string }{
	{"byte-order mark", "\ufeff{\"small\":1}", `{"small":1}`, ""},
	{"fence", "```json\n{\"small\":1}\n```", `{"small":1}`, ""},
	{"fence with no language", " ```\r\n{\"small\":1}\r\n```\n", `{"small":1}`, ""},
	{"fence on one line", "```JSON {\"small\":1}```", `{"small":1}`, ""},
	{"fence around a fence in a string", "```\n{\"text\":\"```go\"}\n```", "{\"text\":\"```go\"}", ""},
	{"object in a string", `"{\"small\":1}"`, `{"small":1}`, ""},
	{"trailing comma", `{"small":1,}`, `{"small":1}`, ""},
	{"trailing comma in an array", `{"sizes":[1,2, ]}`, `{"sizes":[1,2]}`, "/sizes"},
	{"trailing comma in raw JSON", `{"raw":{"a":[1,]}}`, `{"raw":{"a":[1]}}`, "/raw/a"},
	{"raw newline and tab", "{\"text\":\"a\r\n\tb\"}", `{"text":"a\r\n\tb"}`, "/text"},
	{"empty object first", `{}{"small":1}`, `{"small":1}`, ""},
	{"same object twice", `{"small":1,"flag":true} {"flag":true,"small":1.0}`, `{"small":1,"flag":true}`, ""},
	{"integer in a string", `{"count":" 7 "}`, `{"count":7}`, "/count"},
	{"wide integer in a string", `{"big":"18446744073709551615"}`, `{"big":18446744073709551615}`, "/big"},
	{"number in a string", `{"ratio":"1.5"}`, `{"ratio":1.5}`, "/ratio"},
	{"boolean in a string", `{"flag":" FaLse"}`, `{"flag":false}`, "/flag"},
	{"integer for a string", `{"order_id":1234}`, `{"order_id":"1234"}`, "/order_id"},
	{"huge integer for a string", `{"text":-123456789012345678901234567890}`, `{"text":"-123456789012345678901234567890"}`, "/text"},
	{"integer for a quoted integer", `{"serial":12}`, `{"serial":"12"}`, "/serial"},
	{"array in a string", `{"sizes":"[1, \"2\"]"}`, `{"sizes":[1,2]}`, "/sizes"},
	{"map in a string", `{"scores":"{\"a\":1}"}`, `{"scores":{"a":1}}`, "/scores"},
	{"strings in strings", `{"tree":"{\"kids\":\"[{\\\"name\\\":1}]\"}"}`, `{"tree":{"kids":[{"name":"1"}]}}`, "/tree"},
	{"blank for a number", `{"count":"","small":1}`, `{"small":1}`, "/count"},
	{"blank for an enum", `{"small":1,"Color":""}`, `{"small":1}`, "/color"},
	{"blank for an array", `{"tags":""}`, `{}`, "/tags"},
	{"blank for a time", `{"when":""}`, `{}`, "/when"},
	{"blank for a pattern, a length and a quoted integer", `{"order_id":"","code":"","text":"","serial":""}`, `{"text":""}`, "/order_id"},
	{"null in a string", `{"flag":"null","count":"null","text":"null","code":"null"}`, `{"text":"null","code":"null"}`, "/flag"},
	{"null in a string, in a string", `{"tree":"{\"name\":\"null\",\"weight\":\"null\"}"}`, `{"tree":{"name":"null"}}`, "/tree"},
	{"more blanks than problems are listed", `{"shape":{"kind":"group","shapes":[]},"filter":[` + strings.Repeat(`{"field":"","match_case":"null"},`, 30) + `1]}`,
		`{"shape":{"kind":"group","shapes":[]},"filter":[` + strings.Repeat(`{"field":""},`, 30) + `1]}`, "/filter/0/match_case"},
	{"empty string for the arguments", `""`, `{}`, ""},
	{"empty array for the arguments", ` [ ] `, `{}`, ""},
	{"empty string after the object", `{"small":1}""`, `{"small":1}`, ""},
	{"envelope", `{"arguments":{"small":1}}`, `{"small":1}`, ""},
	{"envelope with the name", `{"parameters": "{\"small\":1}", "name": "preview"}`, `{"small":1}`, ""},
	{"envelope in a string", `"{\"input\":{\"when\":\"\"}}"`, `{}`, ""},
	{"envelope twice", `{"input":{"small":1}}{"input":{"small":1}}`, `{"small":1}`, ""},
	{"key in camel case", `{"orderId":"1234"}`, `{"order_id":"1234"}`, "/order_id"},
	{"key with a space", `{"Order ID":"1234"}`, `{"order_id":"1234"}`, "/order_id"},
	{"enum respelt", `{"color":"Dark-Blue"}`, `{"color":"dark_blue"}`, "/color"},
	{"enum in a map", `{"by_id":{"1":"RED"}}`, `{"by_id":{"1":"red"}}`, "/by_id/1"},
	{"space for the T", `{"when":"2026-01-31 09:30:00Z"}`, `{"when":"2026-01-31T09:30:00Z"}`, "/when"},
	{"union's object in a string", `{"filter":"{\"field\":\"a\"}"}`, `{"filter":{"field":"a"}}`, "/filter"},
	{"union's integer in a string", `{"filter":"-1"}`, `{"filter":-1}`, "/filter"},
	{"union's string as an integer", `{"filter":10}`, `{"filter":"10"}`, "/filter"},
	{"union's keys respelt", `{"filter":{"Field":"a","matchCase":"false"}}`, `{"filter":{"field":"a","match_case":false}}`, "/filter/field"},
	{"discriminator respelt", `{"shape":{"radius":1,"Kind":"CIRCLE"}}`, `{"shape":{"kind":"circle","radius":1}}`, "/shape/kind"},
}

func TestRepairs(t *testing.T) {
	for _, c := range repairCases {
		t.Run(c.name, func(t *testing.T) {
			var seen, meant []byte
			want, _ := accepted(t, "preview", c.means, tool.Exact(), watch(func(call *tool.Invocation) { meant = call.JSON() }))
			got, repairs := accepted(t, "preview", c.came, watch(func(call *tool.Invocation) { seen = call.JSON() }))
			assert.Equal(t, want, got)
			assert.JSONEq(t, string(meant), string(seen))
			require.NotEmpty(t, repairs)
			assert.Equal(t, c.path, repairs[0].Path)
			assert.NotEmpty(t, refused(t, "preview", c.came, tool.Exact()).Problems)
		})
	}
}

// refusalCases are calls of preview that have one problem, with or without repairs.
var refusalCases = []struct{ name, came, path, says string }{
	{"cut off in a string", `{"text":"ab`, "/text", "cut off"},
	{"cut off in a fence", "```json\n{\"small\":1}", "", "cut off"},
	{"cut off inside a whole fence", "```json\n{\"small\":1\n```", "", "cut off"},
	{"cut off inside a string", `{"sizes":"[1,2"}`, "/sizes", "cut off"},
	{"cut off in the second object", `{"small":1}{"small":1`, "", "cut off"},
	{"two objects", `{"small":1}{"small":2}`, "", "two different objects"},
	{"empty object last", `{"small":1}{}`, "", "two different objects"},
	{"text after the object", `{"small":1} Done!`, "", "expected the end"},
	{"repeated key", `{"small":1,"small":1}`, "/small", "two keys"},
	{"repeated key after null", `{"small":null,"sm\u0061ll":1}`, "/small", "two keys"},
	{"two spellings of a key", `{"order_id":"1234","orderId":"1234"}`, "/order_id", "two keys"},
	{"repeated key in a map", `{"scores":{"a":1,"a":1}}`, "/scores/a", "repeated"},
	{"repeated key in any", `{"extra":[{"a":1,"a":1}]}`, "/extra/0/a", "repeated"},
	{"repeated key in raw JSON", `{"raw":{"a":{"b":1,"b":1}}}`, "/raw/a/b", "repeated"},
	{"repeated discriminator", `{"shape":{"kind":"circle","radius":1,"kind":"group"}}`, "/shape/kind", "two keys"},
	{"unknown property", `{"colour":"red"}`, "/colour", `unknown property; did you mean "color"?`},
	{"separator that is not between letters", `{"_text":"a"}`, "/_text", "unknown property"},
	{"decimal comma", `{"ratio":"1,5"}`, "/ratio", `got "1,5"`},
	{"leading zero in a string", `{"count":"07"}`, "/count", "expected an integer"},
	{"fraction for an integer", `{"count":1.5}`, "/count", "expected an integer"},
	{"fraction for a string", `{"text":1.50}`, "/text", "expected a string, got 1.50"},
	{"boolean for a string", `{"text":true}`, "/text", "expected a string"},
	{"yes for a boolean", `{"flag":"yes"}`, "/flag", "true or false"},
	{"number for a boolean", `{"flag":1}`, "/flag", "true or false"},
	{"one value for an array", `{"tags":"a"}`, "/tags", `expected an array, got "a"; even one item goes in square brackets`},
	{"a day that does not exist", `{"when":"2027-02-30T09:00:00Z"}`, "/when", "no such day, since February 2027 has 28 days"},
	{"no seconds", `{"when":"2027-02-03T09:00+01:00"}`, "/when", "; add the seconds"},
	{"no seconds and no zone", `{"when":"2027-02-03 09:00"}`, "/when", "; add the seconds and the zone offset"},
	{"array for one value", `{"text":["a"]}`, "/text", "expected a string"},
	{"array for the arguments", `[{"small":1}]`, "", "expected an object"},
	{"no zone", `{"when":"2026-01-31 09:30:00"}`, "/when", "zone"},
	{"blank for a required property", `{"shape":{"kind":"circle","radius":""}}`, "/shape/radius", "expected a number"},
	{"blank for an item", `{"sizes":["null"]}`, "/sizes/0", "expected an integer"},
	{"null in a string, where null beats a default", `{"retries":"null"}`, "/retries", "null without quotes for no value, or leave the property out for its default"},
	{"unescaped quotes", `{"text":"The "Save" button","small":1}`, "/text", "not escaped"},
	{"unescaped quotes around nothing", `{"text":"f("", 1)"}`, "/text", "not escaped"},
	{"unescaped quote before a space", `{"tree":{"name" : "a 5" nail"}}`, "/tree/name", "not escaped"},
	{"unescaped quote before a comma", `{"text":"it is \"5", or so"}`, "/text", "not escaped"},
	{"unescaped quote before a hash", `{"text":"<a href="#top">"}`, "/text", "not escaped"},
	{"unescaped quote in an item", `{"tags":["a "b" c"]}`, "/tags", "not escaped"},
	{"unescaped quote before a discriminator", `{"shape":{"x":"a "b" c","kind":"circle"}}`, "/shape/x", "not escaped"},
	{"missing comma", `{"text":"a" "code":"ab"}`, "", `expected "," or "}"`},
	{"missing comma and space", `{"text":"a""code":"ab"}`, "", `expected "," or "}"`},
	{"missing comma between items", `{"tags":["a" "b"]}`, "/tags", `expected "," or "]"`},
	{"second key without quotes", `{"text":"a", code:"ab"}`, "", "property name in double quotes"},
	{"second key in single quotes", `{"text":"a", 'code':"ab"}`, "", "single quotes"},
	{"comment after a string", "{\"text\":\"a\", // one\n\"small\":1}", "", "comment"},
	{"two commas after a string", `{"text":"a",,"small":1}`, "", "property name"},
	{"envelope beside a property", `{"arguments":{"small":1},"flag":true}`, "/arguments", "unknown property"},
	{"envelope around no object", `{"input":"a"}`, "/input", "unknown property"},
	{"envelope in an envelope", `{"input":{"input":{}}}`, "/input", "unknown property"},
	{"envelope below the top", `{"tree":{"input":{}}}`, "/tree/input", "unknown property"},
	{"envelope around a cut-off string", `{"input":"{\"small\":1"}`, "/input", "unknown property"},
	{"text in a string after the object", `{"small":1}"a"`, "", "expected the end"},
	{"number for a duration", `{"wait":30}`, "/wait", `"1m30s"`},
	{"single quotes", `{'text':'a'}`, "", "single quotes"},
	{"curly quotes", `{“text”:“a”}`, "", "curly quotes"},
	{"comment", "{\"small\":1 // one\n}", "", "comment"},
	{"two commas", `{"sizes":[1,,2]}`, "/sizes/1", "expected a value"},
	{"lone comma", `{,}`, "", "property name"},
	{"Python's None", `{"text":None}`, "/text", "true, false and null"},
	{"key without quotes", `{None:1}`, "", "property name in double quotes"},
	{"NaN", `{"ratio":NaN}`, "/ratio", "no NaN"},
	{"infinity", `{"ratio":-Infinity}`, "/ratio", "finite"},
	{"offset with no colon", `{"when":"2026-01-31T09:30:00+0100"}`, "/when", "+HH:MM"},
	{"offset with no minutes", `{"when":"2026-01-31T09:30:00+01"}`, "/when", "+HH:MM"},
	{"invalid escape", `{"text":"C:\data"}`, "/text", "invalid escape"},
	{"raw control character", "{\"text\":\"a\x01\"}", "/text", "control character"},
	{"invalid UTF-8", "{\"text\":\"a\xff\"}", "/text", "UTF-8"},
	{"UTF-16", "\xff\xfe{\x00}\x00", "", "UTF-16"},
	{"half a surrogate pair", `{"text":"\ud83d!"}`, "/text", "surrogate"},
	{"enum with two readings", `{"unit":"Mb"}`, "/unit", `one of "mb", "MB"`},
	{"enum misspelt", `{"color":"dark_bleu"}`, "/color", `did you mean "dark_blue"?`},
	{"map key", `{"by_id":{" 1":"red"}}`, "/by_id/ 1", "invalid key"},
	{"repaired value out of bounds", `{"count":"101"}`, "/count", "at most 100"},
	{"repaired value off the pattern", `{"order_id":123}`, "/order_id", `^\d{4}$`},
	{"items equal once repaired", `{"tags":["7",7]}`, "/tags", "item 1 repeats item 0"},
	{"past the Go type", `{"small":128}`, "/small", "at most 127"},
	{"past 64 bits", `{"big":18446744073709551616}`, "/big", "at most 18446744073709551615"},
	{"past 64 bits in any", `{"extra":18446744073709551617}`, "/extra", "64 bits"},
	{"past a float", `{"point":[1e400,0]}`, "/point/0", "magnitude"},
	{"null in an array", `{"sizes":[null]}`, "/sizes/0", "got null"},
	{"too many items", `{"sizes":[1,2,3,"x"]}`, "/sizes", "at most 3 items, got 4"},
	{"too few items", `{"point":[1]}`, "/point", "exactly 2 items, got 1"},
	{"too many properties", `{"by_id":{"1":"red","2":"red","3":"red"}}`, "/by_id", "at most 2 properties"},
	{"too few characters", `{"code":"é"}`, "/code", "2 to 5 characters, got 1 character"},
	{"no multiple", `{"ratio":0.3}`, "/ratio", "a multiple of 0.25"},
	{"no variant's type", `{"filter":true}`, "/filter", "a string or an integer or an array or an object"},
	{"no variant's properties", `{"filter":{"x":1}}`, "/filter", "{not} or {field}"},
	{"no discriminator", `{"shape":{"radius":1}}`, "/shape/kind", `missing; expected one of "circle", "group"`},
	{"missing property", `{"shape":{"kind":"circle"}}`, "/shape/radius", "missing"},
	{"path with a slash and a tilde", `{"scores":{"a/~b":true}}`, "/scores/a~1~0b", "an integer"},
}

func TestNeverRepaired(t *testing.T) {
	for _, c := range refusalCases {
		t.Run(c.name, func(t *testing.T) {
			problems := refused(t, "preview", c.came).Problems
			require.Len(t, problems, 1)
			assert.Equal(t, c.path, problems[0].Path)
			assert.Contains(t, problems[0].Message, c.says)
			assert.NotEmpty(t, refused(t, "preview", c.came, tool.Exact()).Problems)
		})
	}
}

func TestEveryPrefixIsCutOff(t *testing.T) {
	d := running(nil)
	for _, form := range validForms {
		for _, whole := range []string{form, strconv.Quote(form), "```json\n" + form + "\n```"} {
			for end := 1; end < len(whole); end++ {
				result := d.Dispatch(ada, call("preview", whole[:end]))
				requireKind(t, tool.KindInvalidArguments, result)
				require.Contains(t, result.Text(), "cut off", whole[:end])
			}
		}
	}
}

func TestBlankIsAbsentOnlyForReadOnlyTools(t *testing.T) {
	for _, property := range []string{"count", "when", "order_id", "color"} {
		for _, blank := range []string{`""`, `"null"`} {
			problems := refused(t, "submit", `{"`+property+`":`+blank+`}`).Problems
			require.Len(t, problems, 1)
			assert.Equal(t, "/"+property, problems[0].Path)
			assert.Contains(t, problems[0].Message, "leave the property out")
		}
	}
}

func TestRepairsAreListedUpToALimit(t *testing.T) {
	_, repairs := accepted(t, "preview", `{"tree":{"marks":[`+strings.Repeat("1,", 150)+`1]}}`)
	require.Len(t, repairs, 101)
	assert.Equal(t, tool.Repair{Path: "/tree/marks/99", Message: `read 1 as "1"`}, repairs[99])
	assert.Contains(t, repairs[100].Message, "more repairs")
}
