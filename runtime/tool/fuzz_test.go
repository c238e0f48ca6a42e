package tool_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/reference"
	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// validForms between them set every property of a form.
var validForms = []string{
	`{"text":"a\n\u00e9\ud83d\ude00","order_id":"1234","code":"éé","color":"dark_blue","unit":"MB"}`,
	`{"count":5.0,"small":-128,"big":18446744073709551615,"serial":"-12","ratio":1.25e0,"flag":true,"retries":null}`,
	`{"when":"2026-01-31T09:30:00.5+01:00","wait":"1m30s","point":[1,-0.5],"sizes":[1,2,3]}`,
	`{"tags":["a","A","7","[]"],"scores":{"a":1,"A":2,"":3},"by_id":{"1":"red","-2":"dark_blue"}}`,
	`{"extra":{"a":[1,"2",null,{"b":9007199254740993}]},"raw":{"a": [true, "7"]}}`,
	`{"\u0074ext":"\/","point":[1e-7,0.10000000000000000001],"extra":[1.2345678901234567e19,9007199254740993.0,-0e1],"raw":{"\u0061":[1.50,1e2]}}`,
	`{"tree":{"name":"r","kids":[{"weight":1},{},{"kids":[{"name":"1"},{"name":"2"}]},{"kids":[{"name":"2"},{"name":"1"}]}]}}`,
	`{"tree":{"marks":[],"kids":[{"kids":[{"kids":[]}],"weight":2},{"weight":2,"kids":[{"kids":[{}]}]}]}}`,
	`{"filter":["a",7,"7",{"not":{"not":[{"field":"f","match_case":false}]}},{"field":"g"}]}`,
	`{"shape":{"shapes":[{"kind":"circle","radius":1},{"shapes":[{"radius":2,"kind":"circle"}],"kind":"group"}],"kind":"group"}}`,
}

// fuzzDepth is low, so that the fuzzer reaches the limit.
const fuzzDepth = 9

var (
	// The schema validator would spend minutes on these.
	hugeExponent = regexp.MustCompile(`[0-9][eE][+-]?[0-9]{4}`)
	// Escapes that an encoder does not write.
	needless = regexp.MustCompile(`\\/|\\u([^02]|0[^0]|00[^01])`)
	// What the schema allows and the Go type cannot hold.
	pastGoType = regexp.MustCompile(`-9223372036854775808|18446744073709551615|smaller magnitude|64 bits|292 years|invalid key`)
)

// outcome is what one call of preview did.
type outcome struct {
	tool.Result
	form *testtools.Form // nil unless the tool ran
	json []byte
}

// previewer returns a function that calls preview, and checks what holds for any input.
func previewer(opts ...tool.Option) func(*testing.T, string) outcome {
	var seen []byte
	s := newSpy(append(opts, tool.MaxDepth(fuzzDepth), watch(func(call *tool.Invocation) { seen = call.JSON() }))...)
	return func(t *testing.T, arguments string) outcome {
		s.runs = nil
		out := outcome{Result: s.Dispatch(ada, call("preview", arguments))}
		if out.Err != nil {
			require.Equal(t, tool.KindInvalidArguments, out.Err.Kind, "%q: %s", arguments, out.Err.Stack)
			require.Empty(t, s.runs)
			require.NotEmpty(t, out.Err.Problems)
			require.True(t, utf8.ValidString(out.Text()), "%q", out.Text())
			require.Less(t, len(out.Text()), 16<<10)
			return out
		}
		form := s.runs[0].(testtools.Form)
		if form.Raw != nil { // Its spelling is not part of its value.
			form.Raw = reference.Normalize(form.Raw)
		}
		out.form, out.json = &form, seen
		return out
	}
}

// FuzzDispatch holds the dispatcher to an independent reading of the tool's schema.
// A seed other than 0 rewrites valid JSON with mistakes, which changing single bytes seldom makes.
func FuzzDispatch(f *testing.F) {
	for _, form := range validForms {
		for seed := range uint64(12) {
			f.Add(form, seed)
		}
	}
	for _, c := range repairCases {
		f.Add(c.came, uint64(0))
	}
	for _, c := range refusalCases {
		f.Add(c.came, uint64(0))
	}
	schema, err := reference.NewSchema(definition(f, "preview").InputSchema)
	require.NoError(f, err)
	lenient, exact := previewer(), previewer(tool.Exact())

	f.Fuzz(func(t *testing.T, input string, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		if value, err := reference.Decode([]byte(input), fuzzDepth); err == nil && seed != 0 {
			input = withMistakes(value, random)
		}
		if len(input) > 4<<10 {
			t.Skip()
		}
		got, strict := lenient(t, input), exact(t, input)
		require.Empty(t, strict.Repairs)
		if reference.CutOff(input) {
			require.Nil(t, got.form, "cut-off JSON ran: %q", input)
		}
		if strict.form != nil {
			require.Equal(t, strict.form, got.form, "a repair changed a valid call: %q", input)
			require.Empty(t, got.Repairs)
		}
		if got.form != nil {
			require.True(t, strict.form != nil || len(got.Repairs) > 0, "a repair is not listed: %q", input)
			again := exact(t, string(got.json))
			require.Equal(t, got.form, again.form, "%q was rewritten as %s", input, got.json)
			require.NotRegexp(t, needless, strings.ReplaceAll(string(got.json), `\\`, ""), "%q is not canonical", input)
		}
		if hugeExponent.MatchString(input) || hugeExponent.Match(got.json) {
			return
		}
		if got.form != nil {
			value, err := reference.Decode(got.json, fuzzDepth)
			require.True(t, err == nil && schema.Accepts(value), "%q ran as %s", input, got.json)
		}
		if bare := strings.Trim(input, " \t\r\n"); bare == "" || bare == "null" {
			return
		}
		value, err := reference.Decode([]byte(input), fuzzDepth)
		if err != nil || !schema.Accepts(value) {
			require.Nil(t, strict.form, "Exact accepted %q", input)
			return
		}
		if strict.form == nil {
			for _, problem := range strict.Err.Problems {
				require.Regexp(t, pastGoType, problem.Message, "Exact refused %q", input)
			}
		}
		whole := strings.Trim(input, " \t\r\n")
		part := whole[:1+random.IntN(len(whole)-1)]
		require.Contains(t, lenient(t, part).Text(), "cut off", "%q", part)
	})
}

// withMistakes writes a value as a careless model might. The mistakes need not be ones that are repaired.
func withMistakes(value any, random *rand.Rand) string {
	rarity := 3 + random.IntN(30)
	errs := func() bool { return random.IntN(rarity) == 0 }
	quote := func(s string) string {
		quoted, _ := json.Marshal(s)
		if errs() {
			return strings.ReplaceAll(string(quoted), `\n`, "\n")
		}
		return string(quoted)
	}
	respell := func(s string) string {
		if errs() {
			return []string{strings.ToUpper(s), strings.ReplaceAll(s, "_", ""), strings.Replace(s, "T", " ", 1)}[random.IntN(3)]
		}
		return s
	}
	join := func(parts []string) string {
		if len(parts) > 0 && errs() && errs() {
			parts = append(parts, parts[0])
		}
		if errs() {
			slices.Reverse(parts)
		}
		if len(parts) > 0 && errs() {
			parts = append(parts, "")
		}
		return strings.Join(parts, []string{",", " ,\n"}[random.IntN(2)])
	}
	var write func(any) string
	write = func(value any) (text string) {
		var parts []string
		switch value := value.(type) {
		case string:
			text = quote(respell(value))
		case []any:
			for _, item := range value {
				parts = append(parts, write(item))
			}
			text = "[" + join(parts) + "]"
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				parts = append(parts, quote(respell(key))+":"+write(value[key]))
			}
			text = "{" + join(parts) + "}"
		default:
			plain, _ := json.Marshal(value)
			text = string(plain)
		}
		if errs() {
			return []string{quote(text), quote(" " + text), strings.Trim(text, `"`), `""`, "null", `"null"`}[random.IntN(6)]
		}
		return text
	}
	text := write(value)
	if errs() {
		return []string{
			"\ufeff" + text, "```json\n" + text + "\n```", "{}" + text, text + write(value), text + `""`,
			`{"arguments":` + text + "}", `{"name":"preview","input":` + quote(text) + "}",
		}[random.IntN(7)]
	}
	return text
}

func definition(t testing.TB, name string) tool.Definition {
	t.Helper()
	all := testtools.NewTools(nil).Definitions()
	i := slices.IndexFunc(all, func(d tool.Definition) bool { return d.Name == name })
	require.GreaterOrEqual(t, i, 0)
	return all[i]
}
