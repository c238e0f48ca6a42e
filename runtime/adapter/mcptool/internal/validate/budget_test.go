package validate_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/adapter/mcptool/internal/validate"
	"github.com/toolgen/toolgen/runtime/codec"
)

const tooLong = "too long to check"

func decode(t *testing.T, text string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	require.NoError(t, err)
	return value
}

func nest(opener, core, closer string, depth int) string {
	return strings.Repeat(opener, depth) + core + strings.Repeat(closer, depth)
}

func join(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

// allocated is a count of work that owes nothing to the budget's own.
func allocated(work func()) (bytes int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// assertCounted fails if work does much that is not among its steps.
func assertCounted(t *testing.T, schema *validate.Schema, size int, work func()) {
	t.Helper()
	const bytesPerStep = 1500
	bytes := allocated(work)
	assert.Less(t, bytes, bytesPerStep*(100+size+schema.Steps()))
}

// chain has n definitions, each of which applies the next twice by the keywords that link gives.
func chain(n int, link func(next string) string) string {
	return `{"properties":{"p":{"$ref":"#/$defs/0"}},"$defs":{` + join(n, func(i int) string {
		return fmt.Sprintf(`"%d":%s`, i, link(fmt.Sprintf(`{"$ref":"#/$defs/%d"}`, i+1)))
	}) + fmt.Sprintf(`,"%d":{"required":["x"],"maxLength":0}}}`, n)
}

func recursive(keywords string) string {
	return `{"properties":{"p":{` + strings.ReplaceAll(keywords, "SELF", `{"$ref":"#/properties/p"}`) + `}}}`
}

func TestCostlyValues(t *testing.T) {
	anyOf := func(next string) string { return `{"anyOf":[` + next + `,` + next + `]}` }
	arrays, objects := nest("[", "1", "]", 60), nest(`{"a":`, "1", "}", 60)
	signs := "[" + join(1<<12, func(i int) string { // The validator gives them all one hash.
		return "[" + join(12, func(bit int) string { return fmt.Sprint(i>>bit&1*2 - 1) }) + "]"
	}) + "]"
	for name, c := range map[string]struct{ schema, value, want string }{
		"recursive anyOf, valid": {
			recursive(`"anyOf":[{"properties":{"a":SELF},"required":["b"],"type":"object"},{"properties":{"a":SELF}}]`), objects, "",
		},
		"recursive anyOf, invalid": {recursive(`"type":"array","anyOf":[{"items":SELF},{"items":SELF}]`), arrays, "fits none"},
		"contains":                 {recursive(`"allOf":[{"contains":SELF},{"contains":SELF}]`), arrays, ""},
		"not":                      {recursive(`"type":"array","anyOf":[{"not":{"not":{"items":SELF}}},{"not":{"not":{"items":SELF}}}]`), arrays, tooLong},
		"if":                       {recursive(`"if":{"items":SELF},"then":{"items":SELF}`), arrays, ""},
		"dependentSchemas":         {recursive(`"properties":{"a":SELF},"dependentSchemas":{"a":{"properties":{"a":SELF}}}`), objects, ""},
		"unevaluatedItems":         {recursive(`"allOf":[{"unevaluatedItems":SELF},{"unevaluatedItems":SELF}]`), arrays, tooLong},
		"unevaluatedProperties":    {recursive(`"allOf":[{"unevaluatedProperties":SELF},{"unevaluatedProperties":SELF}]`), objects, tooLong},
		"$dynamicRef": {`{"$defs":{"hidden":{"$dynamicAnchor":"t","allOf":[{"items":{"$ref":"leaf"}},{"items":{"$ref":"leaf"}}]},
			"leaf":{"$id":"leaf","$dynamicRef":"#t","$defs":{"t":{"$dynamicAnchor":"t"}}}},"properties":{"p":{"$ref":"leaf"}}}`, arrays, tooLong},
		"chained anyOfs, an object": {chain(60, anyOf), `{}`, "fits none"},
		"chained anyOfs, a string":  {chain(60, anyOf), `"a"`, tooLong},
		"propertyNames": {
			strings.Replace(chain(60, anyOf), `{"$ref":"#/$defs/0"}`, `{"propertyNames":{"$ref":"#/$defs/0"}}`, 1), `{"a":1}`, tooLong,
		},
		"a long chain":  {chain(1500, func(next string) string { return strings.Replace(next, "{", `{"title":"",`, 1) }), `""`, ""},
		"uniqueItems":   {recursive(`"uniqueItems":true`), signs, ""},
		"a large enum":  {recursive(`"items":{"enum":[` + join(5000, func(i int) string { return fmt.Sprint(i) }) + `]}`), "[" + join(20_000, func(int) string { return "-1" }) + "]", "must be one of"},
		"a wide union":  {recursive(`"items":{"anyOf":[` + join(300, func(i int) string { return fmt.Sprintf(`{"const":%d}`, i) }) + `]}`), "[" + join(100, func(int) string { return "299" }) + "]", ""},
		"a long list":   {recursive(`"items":` + user), "[" + join(50_000, func(int) string { return `{"login":"ada"}` }) + "]", ""},
		"a slow regexp": {recursive(`"pattern":"a.{1000}b"`), `"` + strings.Repeat("a", 100_000) + `"`, tooLong},
		"long keys":     {recursive(`"additionalProperties":{"items":false}`), `{"` + strings.Repeat("k", 100_000) + `":[` + join(20_000, func(int) string { return "1" }) + "]}", "is not allowed"},
	} {
		t.Run(name, func(t *testing.T) {
			schema, err := validate.Compile(t.Context(), c.schema)
			require.NoError(t, err)
			arguments := `{"p":` + c.value + `}`
			check := func(got string) {
				assert.Contains(t, got, c.want)
				assert.Equal(t, c.want == "", got == "", got)
				assert.Less(t, len(got), 20_000)
			}
			assertCounted(t, schema, len(arguments), func() { check(problems(schema, arguments)) })
			assertCounted(t, schema, len(arguments), func() {
				problem, err := schema.Result(t.Context(), decode(t, arguments))
				if err != nil {
					problem = err.Error()
				}
				check(problem)
			})
		})
	}
}

func TestStepsGrowWithTheValue(t *testing.T) {
	schema := withProperty(t, `{"oneOf":[`+join(10, func(i int) string {
		return fmt.Sprintf(`{"properties":{"op":{"const":%d},"of":{"items":{"$ref":"#/properties/p"}}}}`, i)
	})+`]}`)
	steps := func(width int) int {
		branch := nest(`{"op":9,"of":[`, "", "]}", 8)
		require.Empty(t, problems(schema, `{"p":{"op":9,"of":[`+join(width, func(int) string { return branch })+`]}}`))
		return schema.Steps()
	}
	assert.LessOrEqual(t, steps(100), 10*steps(10))
}

func TestCostlySchemas(t *testing.T) {
	properties := func(n int, schema func(int) string) string {
		return `"properties":{` + join(n, func(i int) string { return fmt.Sprintf(`"p%d":%s`, i, schema(i)) }) + `}`
	}
	text := func(int) string { return `{"type":"string"}` }
	for name, schema := range map[string]string{
		"wide": `{` + properties(50_000, text) + `}`,
		"deep": nest(`{"not":`, `{}`, `}`, 3000),
		"references to no schema's place": `{"x":[` + join(4000, text) + `],` +
			properties(4000, func(i int) string { return fmt.Sprintf(`{"$ref":"#/x/%d"}`, i) }) + `}`,
		"resources": `{` + properties(6000, func(i int) string { return fmt.Sprintf(`{"$id":"r%d"}`, i) }) + `}`,
		"patterns":  `{` + properties(200, func(i int) string { return fmt.Sprintf(`{"pattern":"%d%s"}`, i, strings.Repeat("(ab){999}", 3)) }) + `}`,
		"an enum of one hash": `{"$schema":"http://json-schema.org/draft-04/schema#","enum":[` + join(1<<11, func(i int) string {
			return "[" + join(11, func(bit int) string { return fmt.Sprint(i>>bit&1*2 - 1) }) + "]"
		}) + `]}`,
	} {
		t.Run(name, func(t *testing.T) {
			_, err := validate.Compile(t.Context(), schema)
			assert.ErrorContains(t, err, tooLong)
		})
	}
	_, err := validate.Compile(t.Context(), `{"minimum":1e999999}`)
	require.ErrorContains(t, err, "too large an exponent")
	_, err = validate.Compile(t.Context(), `{`+properties(5000, text)+`}`)
	assert.NoError(t, err, "one that is merely large")
}

func TestContextStopsTheWork(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := validate.Compile(ended, user)
	require.Error(t, err)

	schema := withProperty(t, `{"items":{"type":"integer"}}`)
	const arguments = `{"p":[1,2,3,4,5,6,7,8,9]}`
	_, err = schema.Result(ended, decode(t, arguments))
	require.ErrorContains(t, err, "the call ended")
	assert.Less(t, schema.Steps(), 3)

	report := codec.Decode(arguments, wire.Options{MaxDepth: 2, Done: ended.Done()}, func(r *codec.Reader) { schema.Read(r) })
	assert.True(t, report.Canceled)
	assert.Less(t, schema.Steps(), 3)
	assert.Empty(t, problems(schema, arguments), "the next call is its own")
}

func TestConcurrentCallsKeepApart(t *testing.T) {
	schema := withProperty(t, `{"items":{"anyOf":[{"$ref":"#/$defs/user"},{"type":"integer"}]}}`)
	var calls sync.WaitGroup
	for i := range 16 {
		calls.Go(func() {
			sent, repairs, problems := read(schema, `{"p":[`+join(100+i, func(int) string { return `{"login":null}` })+`]}`, true)
			assert.Equal(t, `{"p":[`+join(100+i, func(int) string { return `{}` })+`]}`, sent)
			assert.Len(t, repairs, wire.MaxRepairs)
			assert.Empty(t, problems)
		})
	}
	calls.Wait()
}
