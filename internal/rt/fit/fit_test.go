package fit_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/fit"
)

func list(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

func text(part string, n int) string { return `"` + strings.Repeat(part, n) + `"` }

func entries(n int) string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf(`"k%d":%d`, i, i)
	}
	return "{" + strings.Join(all, ",") + "}"
}

func TestWhatIsCut(t *testing.T) {
	cursor, long := text("c", 200), text("x", 5000)
	const tagged = `{"oneOf":[{"properties":{"kind":{"const":"a"},"v":{"minItems":500}}},{"properties":{"kind":{"const":"b"}}}]}`
	for name, c := range map[string]struct{ data, schema, notice, keeps string }{
		"an array before a string": {`{"note":` + text("n", 600) + `,"rows":` + list("123", 900) + `}`, "", `/rows shows \d+ of 900 items`, text("n", 600)},
		"the longer array":         {`{"a":` + list("1", 100) + `,"b":` + list("2", 900) + `}`, "", `/b shows \d+ of 900 items`, list("1", 100)},
		"the longer string":        {`{"body":` + long + `,"tags":["a","b"],"next":` + cursor + `}`, "", `/body shows \d+ of 5000 characters`, `["a","b"],"next":` + cursor},
		"a first item too large":   {list(`{"body":`+long+`,"id":7}`, 3), "", `the result shows 1 of 3 items; /0/body shows \d+ of 5000 characters`, `"id":7`},
		"an only item":             {list(long, 1), "", `/0 shows \d+ of 5000 characters`, ""},
		"inner arrays":             {list(list("1", 900), 2), "", `/0 shows \d+ of 900 items; /1 shows \d+ of 900 items`, ""},
		"a fixed length":           {list(long, 2), `{"minItems":2}`, `/0 shows \d+ of 5000 characters; /1 shows \d+ of 5000 characters`, ""},
		"a map":                    {`{"m":` + entries(900) + `,"next":` + cursor + `}`, "", `/m shows \d+ of 900 properties`, cursor},
		"a map's required key":     {entries(900), `{"required":["k899"]}`, `the result shows \d+ of 900 properties`, `"k899":899`},
		"a record typed as a map":  {`{"rows":` + list("1", 900) + `,"z":1}`, `{"additionalProperties":{}}`, `/rows shows \d+ of 900 items`, `"z":1`},
		"escapes and characters":   {text(`é\n😀`, 900), "", `the result shows \d+ of 2700 characters`, ""},
		"an odd key":               {`{"a/~\n":` + long + `}`, "", `/a~1~0\\n shows \d+ of 5000 characters`, ""},
		"a pattern":                {text("ab", 900), `{"pattern":"^(ab)+$"}`, `the result shows \d+ of 1800 characters`, `ab"`},
		"a nullable reference":     {long, `{"anyOf":[{"type":"null","const":null},{"$ref":"#/$defs/s"}],"$defs":{"s":{}}}`, `the result shows \d+ of 5000 characters`, ""},
		"the branch of its tag":    {`{"kind":"b","v":` + list("1", 900) + `}`, tagged, `/v shows \d+ of 900 items`, `"kind":"b"`},
		"a circular reference":     {long, `{"$ref":"#"}`, `the result shows \d+ of 5000 characters`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := fit.JSON([]byte(c.data), c.schema, 1000)
			require.NoError(t, err)
			assert.True(t, json.Valid(got.JSON), "%s", got.JSON)
			assert.Regexp(t, `^\n\[truncated: `+c.notice+`\](\n|$)`, got.Notice)
			assert.Contains(t, string(got.JSON), c.keeps)
			assert.InDelta(t, 985, len(got.JSON)+len(got.Notice), 15, "the budget is used, and not passed")
		})
	}
}

func TestTheNoticeSaysWhatToDo(t *testing.T) {
	const (
		repeat = `\nThis page's cursor skips the dropped items. Repeat this call, and ask for at most \d+ at a time.`
		fewer  = `\nTo get every item, ask for at most \d+ at a time.`
		keep   = `\nDo not write a cut value back: the rest of it would be lost.`
	)
	rows, long := list("123", 900), text("x", 5000)
	for data, advice := range map[string]string{
		`{"rows":` + rows + `,"page":{"endCursor":"c"}}`: repeat,
		`{"rows":` + rows + `,"next_cursor":""}`:         fewer,
		`{"body":` + long + `}`:                          keep,
		`[{"tags":` + rows + `}]`:                        keep,
		`{"rows":` + list(long, 3) + `,"next_offset":3}`: repeat + keep,
	} {
		got, err := fit.JSON([]byte(data), "", 1000)
		require.NoError(t, err)
		assert.Regexp(t, `\]`+advice+`$`, got.Notice)
	}
}

func TestACutStringShowsItWhereItsSchemaAllows(t *testing.T) {
	for schema, end := range map[string]string{``: `x…[cut]"`, `{"pattern":"^x"}`: `x…[cut]"`, `{"pattern":"^x+$"}`: `xx"`} {
		got, err := fit.JSON([]byte(text("x", 5000)), schema, 500)
		require.NoError(t, err)
		assert.True(t, strings.HasSuffix(string(got.JSON), end), schema)
	}
}

func TestShortStringsGoLast(t *testing.T) {
	data := []byte(`{"rows":` + list("1", 100) + `,"next":` + text("c", 100) + `}`)
	got, err := fit.JSON(data, "", 170)
	require.NoError(t, err)
	assert.Contains(t, string(got.JSON), text("c", 100))

	got, err = fit.JSON(data, "", 140)
	require.NoError(t, err)
	assert.Contains(t, got.Notice, "/next shows ")
}

func TestBase64StillDecodes(t *testing.T) {
	for n := 200; n < 204; n++ {
		got, err := fit.JSON([]byte(text("QUJD", 500)), `{"contentEncoding":"base64"}`, n)
		require.NoError(t, err)
		decoded, err := base64.StdEncoding.DecodeString(strings.Trim(string(got.JSON), `"`))
		require.NoError(t, err)
		assert.Greater(t, len(decoded), 40)
	}
}

func TestSpaceIsNoCut(t *testing.T) {
	got, err := fit.JSON([]byte("[1,"+strings.Repeat(" ", 100)+"2]"), "", 5)
	require.NoError(t, err)
	assert.Equal(t, fit.Result{JSON: []byte("[1,2]")}, got)
}

func TestNothingFits(t *testing.T) {
	long := text("x", 500)
	for schema, data := range map[string]string{
		`{"minItems":400}`: list("1", 500), `{"minLength":400}`: long, `{"minProperties":90}`: entries(100),
		`{"format":"uri"}`: long, `{"enum":[` + long + `]}`: long, `{"pattern":"^x{500}$"}`: long, `{"pattern":"(?=x)"}`: long,
		`{"contentMediaType":"application/json"}`: long, `{"$ref":"other.json"}`: long, `{"not":{"maxLength":400}}`: long,
		`{"oneOf":[{},{"maxLength":400}]}`: long, `{"contains":{"const":1}}`: list("1", 500), `{"type":"number"}`: strings.Repeat("1", 500),
	} {
		_, err := fit.JSON([]byte(data), schema, 200)
		assert.EqualError(t, err, fmt.Sprintf("the result is %d bytes, and cannot be cut to 200 and still satisfy its schema", len(data)), schema)
	}
	_, err := fit.JSON([]byte(long), "", 10)
	assert.EqualError(t, err, "the result is 502 bytes, and cannot be cut to 10")
	_, err = fit.JSON([]byte("{"), "", 10)
	assert.ErrorContains(t, err, "the result is not valid JSON")
	_, err = fit.JSON([]byte(long), "{", 10)
	assert.ErrorContains(t, err, "the output schema is not valid JSON")
}

// BenchmarkGrowth cuts each shape to half its size. The MB/s of a shape should not fall as it grows.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct {
		name, schema string
		data         func(n int) string
	}{
		{"array", `{"items":{"properties":{"id":{}}}}`, func(n int) string { return list(`{"id":1,"title":"a title"}`, n) }},
		{"map", "", entries},
		{"pattern", `{"pattern":"^(abcdefghijk)+$"}`, func(n int) string { return text("abcdefghijk", n) }},
		{"deep", `{"items":{"$ref":"#"}}`, func(n int) string {
			return strings.Repeat("[", n/20) + text("0123456789", n) + strings.Repeat("]", n/20)
		}},
	} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				data := []byte(shape.data(n))
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					_, err := fit.JSON(data, shape.schema, len(data)/2)
					require.NoError(b, err)
				}
			})
		}
	}
}
