package provider_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// api has what the tests need to know of an API, in its own words.
type api struct {
	reply                    string // says "Hi." and calls echo; STOP and ARGS are to fill in
	normal, cutOff, filtered string
	responseFormat           string // SCHEMA and STRICT are to fill in
}

var chatAPI = api{
	`{"choices":[{"finish_reason":STOP,"message":{"role":"assistant","content":"Hi.",
		"tool_calls":[{"id":"c1","type":"function","function":{"name":"echo","arguments":QUOTED}}]}}]}`,
	"tool_calls", "length", "content_filter",
	`{"type":"json_schema","json_schema":{"name":"answer","schema":SCHEMA,"strict":STRICT}}`,
}

// apis needs a row for each format that has turns. A strict format shares its plain one's.
var apis = map[provider.Format]api{
	provider.Anthropic: {
		`{"stop_reason":STOP,"content":[{"type":"text","text":"Hi."},{"type":"tool_use","id":"c1","name":"echo","input":ARGS}]}`,
		"tool_use", "max_tokens", "refusal",
		`{"type":"json_schema","schema":SCHEMA}`,
	},
	provider.OpenAI: chatAPI,
	provider.Local:  chatAPI,
	provider.Responses: {
		`{"status":STOP,"error":null,"output":[{"type":"message","content":[{"type":"output_text","text":"Hi."}]},
			{"type":"function_call","id":"item","call_id":"c1","name":"echo","arguments":QUOTED}]}`,
		"completed", "incomplete", "cancelled", //nolint:misspell // The API's spelling.
		`{"type":"json_schema","name":"answer","schema":SCHEMA,"strict":STRICT}`,
	},
	provider.Gemini: {
		`{"candidates":[{"finishReason":STOP,"content":{"role":"model","parts":[{"text":"Hm.","thought":true},{"text":"Hi."},
			{"functionCall":{"id":"c1","name":"echo","args":ARGS}}]}}]}`,
		"STOP", "MAX_TOKENS", "SAFETY",
		`{"responseMimeType":"application/json","responseJsonSchema":SCHEMA}`,
	},
	provider.Bedrock: {
		`{"stopReason":STOP,"output":{"message":{"role":"assistant","content":[{"text":"Hi."},
			{"toolUse":{"toolUseId":"c1","name":"echo","input":ARGS}}]}}}`,
		"tool_use", "max_tokens", "guardrail_intervened",
		`{"type":"json_schema","structure":{"jsonSchema":{"name":"answer","schema":QUOTED}}}`,
	},
}

func (a api) replyWith(stop any, arguments string) []byte {
	return []byte(strings.NewReplacer("STOP", adaptertest.Encode(stop), "ARGS", arguments, "QUOTED", adaptertest.Encode(arguments)).Replace(a.reply))
}

func TestEveryFormatAtEveryStage(t *testing.T) {
	const (
		arguments = `{"word":"<é>","count":9007199254740993}`
		schema    = `{"type":"object","properties":{"q":{"type":"string"}},"required":["q"],"additionalProperties":false}`
	)
	d := adaptertest.NewDispatcher()
	for _, f := range provider.Formats() {
		t.Run(string(f), func(t *testing.T) {
			defs := d.Definitions(t.Context())
			assert.Empty(t, provider.Check(f, defs))
			assert.NotEmpty(t, provider.Check(f, []tool.Definition{{Name: "t", InputSchema: "{"}}))
			shaped, err := provider.Definitions(f, defs)
			require.NoError(t, err)
			assert.Contains(t, string(shaped[0]), `"name":"echo"`)
			assert.Equal(t, shaped, adaptertest.Must(provider.Toolbox{Format: f, Dispatcher: d}.Definitions(t.Context())))

			format, formatErr := provider.ResponseFormat(f, tool.Definition{Name: "answer", InputSchema: schema})
			if f == provider.MCP {
				_, err := provider.Calls(f, []byte(`{}`))
				assert.ErrorContains(t, err, "no turns")
				assert.ErrorContains(t, formatErr, "no setting")
				return
			}
			plain, strict := strings.CutSuffix(string(f), "-strict")
			api, known := apis[provider.Format(plain)]
			require.True(t, known, "add the format to apis")
			require.NoError(t, formatErr)
			sameJSON(t, strings.NewReplacer("SCHEMA", schema, "QUOTED", adaptertest.Encode(schema), "STRICT", fmt.Sprint(strict)).Replace(api.responseFormat), format)

			reply, err := provider.ParseReply(f, api.replyWith(api.normal, arguments))
			require.NoError(t, err)
			assert.Equal(t, []tool.Call{{ID: "c1", Name: "echo", Arguments: []byte(arguments)}}, reply.Calls)
			assert.Equal(t, []any{"Hi.", api.normal, false}, []any{reply.Text, reply.StopReason, reply.Paused})
			assert.Regexp(t, `Hi\..*c1.*9007199254740993`, adaptertest.Encode(reply.Turn))
			assert.Regexp(t, `"c1".*9007199254740993`, answer(t, f, d.DispatchAll(t.Context(), reply.Calls)...))

			broken := map[any]string{api.cutOff: "cut off", api.filtered: api.filtered, nil: "cut off", "in_progress": "cut off"}
			for stop, want := range broken {
				calls, err := provider.Calls(f, api.replyWith(stop, arguments))
				require.NoError(t, err)
				require.Len(t, calls, 1)
				assert.ErrorContains(t, d.Dispatch(t.Context(), calls[0]).Err, want, stop)
			}

			for body, want := range map[string]string{
				`<html>`: "not JSON", `{"other":1}`: "not a reply of the format", `[]`: "not a reply of the format",
				`{"error":{"message":"Slow down."}}`: "is an error: Slow down.", `{"message":"Slow down."}`: "is an error: Slow down.",
				`[{"error":{"message":"Slow down."}}]`: "is an error: Slow down.",
			} {
				_, err := provider.Calls(f, []byte(body))
				assert.ErrorContains(t, err, want)
			}
		})
	}
}

// A keyword stays, or its line is in a description, or there is a finding.
func TestNoFormatDropsAKeywordInSilence(t *testing.T) {
	type sample struct{ name, value, beside string }
	const object, array = `"type":"object","properties":{"a":{"type":"string"}},"additionalProperties":false`, `"type":"array","items":{"type":"string"}`
	samples := []sample{
		{"enum", `["a\"b"]`, `"type":"string"`}, {"enum", `[true]`, `"type":"boolean"`}, {"const", `7`, `"type":"integer"`},
		{"default", `7`, `"type":"integer"`}, {"examples", `[7]`, `"type":"integer"`}, {"contentEncoding", `"base64"`, `"type":"string"`},
		{"propertyNames", `{"enum":["a"]}`, object}, {"allOf", `[{"required":["a"]}]`, object}, {"x-unheard-of", `7`, object},
	}
	for _, k := range keyword.Table {
		value := map[keyword.Value]string{keyword.Word: `"email"`, keyword.Regexp: `"^\\d+$"`, keyword.Flag: "true"}[k.Value]
		for _, beside := range map[keyword.Family][]string{
			keyword.Strings: {`"type":"string"`}, keyword.Numbers: {`"type":"integer"`, `"type":"number"`},
			keyword.Arrays: {array}, keyword.Objects: {object},
		}[k.Family] {
			samples = append(samples, sample{k.Name, cmp.Or(value, "7"), beside})
		}
	}
	for _, f := range provider.Formats() {
		for _, s := range samples {
			defs := []tool.Definition{{Name: "t", InputSchema: withP(`{` + s.beside + `,"` + s.name + `":` + s.value + `}`)}}
			if len(provider.Check(f, defs)) > 0 {
				continue
			}
			want := adaptertest.Must(jsontree.Parse(s.value))
			line, found := s.name+": "+cmp.Or(want.Text, s.value), false
			schemas.Walk(inputSchema(t, f, defs[0].InputSchema), func(got *jsontree.Value) {
				found = found || got.Get(s.name).String() == s.value || slices.Contains(strings.Split(got.GetText("description"), "\n"), line)
			})
			assert.True(t, found, "%s drops %s beside %s", f, s.name, s.beside)
		}
	}
}

func TestResponseFormat(t *testing.T) {
	def := tool.Definition{Name: "answer", Description: "A size.", Examples: []string{`{"p":1}`}, InputSchema: withP(`{"type":"integer","maximum":9}`)}
	sameJSON(t, `{"type":"json_schema","schema":{"type":"object","properties":{"p":{"type":"integer","description":"maximum: 9"}},
		"additionalProperties":false,"description":"A size.\n\nExample: {\"p\":1}"}}`, adaptertest.Must(provider.ResponseFormat(provider.Anthropic, def)))

	_, err := provider.ResponseFormat(provider.Anthropic, adaptertest.Labels)
	assert.ErrorContains(t, err, "labels: strict mode cannot express a map")
	assert.NotContains(t, err.Error(), "without strict mode")
	assert.True(t, json.Valid(adaptertest.Must(provider.ResponseFormat(provider.OpenAI, adaptertest.Labels))))
}
