package provider_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func parseReply(t *testing.T, f provider.Format, reply string) provider.Reply {
	t.Helper()
	parsed, err := provider.ParseReply(f, []byte(reply))
	require.NoError(t, err)
	return parsed
}

func TestCallsOfOthersAreLeftOut(t *testing.T) {
	for f, c := range map[provider.Format]struct {
		reply string
		want  []string // ID/caller
	}{
		provider.Anthropic: {`{"stop_reason":"tool_use","content":[{"type":"tool_use","id":"refused"},{"type":"fallback"},
			{"type":"server_tool_use","id":"server"},{"type":"tool_use","id":"toolset","toolset_name":"browser"},
			{"type":"tool_use","id":"a","toolset_name":null,"caller":{"type":"direct"}},
			{"type":"tool_use","id":"b","caller":{"type":"code_execution_20260120","tool_id":"x"}}]}`, []string{"a/", "b/code_execution_20260120"}},
		provider.OpenAI: {`{"choices":[{"finish_reason":"stop","message":{"tool_calls":[
			{"id":"custom","type":"custom","function":{}},{"id":"a","function":{}}]}},{"message":{"tool_calls":[{"id":"second","function":{}}]}}]}`, []string{"a/"}},
		provider.Responses: {`{"output":[{"type":"custom_tool_call","call_id":"custom"},{"type":"tool_search_call","call_id":"search","execution":"client"},
			{"type":"function_call","call_id":"crm","name":"echo","namespace":"crm"},
			{"type":"function_call","call_id":"a","name":"echo","namespace":"echo"},
			{"type":"function_call","call_id":"b","caller":{"type":"program"}}]}`, []string{"a/", "b/program"}},
		provider.Bedrock: {`{"stopReason":"tool_use","output":{"message":{"content":[
			{"toolUse":{"toolUseId":"server","type":"server_tool_use"}},{"toolUse":{"toolUseId":"a"}}]}}}`, []string{"a/"}},
	} {
		var got []string
		for _, call := range parseReply(t, f, c.reply).Calls {
			got = append(got, call.ID+"/"+call.Caller)
		}
		assert.Equal(t, c.want, got, f)
	}
}

func TestTurnCanBeSentBack(t *testing.T) {
	for name, c := range map[string]struct {
		format      provider.Format
		reply, want string
	}{
		"cut-off arguments, and a signature": {provider.OpenAI,
			`{"choices":[{"message":{"content":null,"annotations":[],"tool_calls":[{"id":"a","function":{"name":"t","arguments":"{\"a"},"extra_content":{"s":1}}]}}]}`,
			`[{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"t","arguments":"{}"},"extra_content":{"s":1}}]}]`},
		"bare arguments": {provider.Local, `{"choices":[{"message":{"tool_calls":[{"index":0,"id":"a","function":{"name":"t","arguments":{"a":1}}}]}}]}`,
			`[{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"t","arguments":"{\"a\":1}"}}]}]`},
		"no function": {provider.OpenAI, `{"choices":[{"message":{"tool_calls":[{"id":"a"}]}}]}`,
			`[{"role":"assistant","tool_calls":[{"id":"a","type":"function","function":{"name":"_","arguments":"{}"}}]}]`},
		"nothing said": {provider.OpenAI, `{"choices":[{"message":{"content":null,"tool_calls":[]}}]}`, `[{"role":"assistant","content":""}]`},
		"no choice":    {provider.OpenAI, `{"choices":[]}`, `null`},
		"reasoning": {provider.Responses, `{"output":[{"type":"reasoning","id":"r"},{"type":"function_call","name":"a.b","arguments":"["},{"type":"reasoning"}]}`,
			`[{"type":"reasoning","id":"r"},{"type":"function_call","name":"a_b","arguments":"{}"}]`},
		"a shared item ID": {provider.Responses, `{"output":[{"type":"function_call","id":"i","name":"a"},{"type":"function_call","id":"i","name":"b"}]}`,
			`[{"type":"function_call","id":"i","name":"a","arguments":"{}"},{"type":"function_call","name":"b","arguments":"{}"}]`},
		"blank text": {provider.Anthropic, `{"content":[{"type":"thinking","signature":"s"},{"type":"text","text":""},{"type":"tool_use","id":"a","name":"t"}]}`,
			`[{"role":"assistant","content":[{"type":"thinking","signature":"s"},{"type":"tool_use","id":"a","name":"t","input":{}}]}]`},
		"thinking from a server that signs none": {provider.Anthropic, `{"content":[{"type":"thinking"},{"type":"text","text":"So."}]}`,
			`[{"role":"assistant","content":[{"type":"thinking"},{"type":"text","text":"So."}]}]`},
		"a pause": {provider.Anthropic, `{"stop_reason":"pause_turn","content":[{"type":"server_tool_use","id":"s"},{"type":"thinking","signature":"s"}]}`,
			`[{"role":"assistant","content":[{"type":"server_tool_use","id":"s"},{"type":"thinking","signature":"s"}]}]`},
		"a fallback": {provider.Anthropic, `{"stop_reason":"end_turn","content":[{"type":"thinking","signature":"s"},{"type":"text","text":"So."},
			{"type":"server_tool_use","id":"s"},{"type":"web_search_tool_result","tool_use_id":"s"},{"type":"server_tool_use","id":"t"},{"type":"tool_use"},{"type":"fallback"}]}`,
			`[{"role":"assistant","content":[{"type":"text","text":"So."},
			{"type":"server_tool_use","id":"s"},{"type":"web_search_tool_result","tool_use_id":"s"},{"type":"fallback"}]}]`},
		"a reply that missed its schema": {provider.Anthropic, `{"stop_reason":"schema_enforcement_failed","content":[{"type":"text","text":"{"}]}`, `null`},
		"thinking that broke off": {provider.Anthropic, `{"content":[{"type":"text","text":"So."},{"type":"thinking","thinking":"And"}]}`,
			`[{"role":"assistant","content":[{"type":"text","text":"So."}]}]`},
		"refusal": {provider.Anthropic, `{"stop_reason":"refusal","content":[{"type":"text","text":"I"}]}`, `null`},
		"pieces of calls": {provider.Gemini, `{"candidates":[{"content":{"parts":[{"functionCall":{"willContinue":false}},{"functionCall":{"args":7}}]}}]}`,
			`[{"role":"model","parts":[{"functionCall":{"name":"_"}},{"functionCall":{"name":"_","args":{}}}]}]`},
		"no content": {provider.Anthropic, `{"content":[]}`, `null`},
		"blocked":    {provider.Gemini, `{"promptFeedback":{"blockReason":"SAFETY"}}`, `null`},
	} {
		assert.JSONEq(t, c.want, adaptertest.Encode(parseReply(t, c.format, c.reply).Turn), name)
	}
	assert.True(t, parseReply(t, provider.Anthropic, `{"stop_reason":"pause_turn","content":[]}`).Paused)
}

// A result without its call would be refused, and so would a call without its result.
func TestCallsOfARefusalGoWithTheHistory(t *testing.T) {
	refusal := apis[provider.Anthropic].replyWith("refusal", `{}`)
	assert.Equal(t, provider.Reply{Text: "Hi.", StopReason: "refusal"}, parseReply(t, provider.Anthropic, string(refusal)))

	calls := adaptertest.Must(provider.Calls(provider.Anthropic, refusal))
	require.Len(t, calls, 1, "whoever uses Calls sends the reply back as it came")
	assert.ErrorContains(t, calls[0].Refusal, "refusal")
}

func chatReply(finishReason any, calls ...[3]string) string {
	var spelt []string
	for _, c := range calls {
		spelt = append(spelt, fmt.Sprintf(`{"id":%q,"function":{"name":%q,"arguments":%q}}`, c[0], c[1], c[2]))
	}
	return `{"choices":[{"finish_reason":` + adaptertest.Encode(finishReason) + `,"message":{"tool_calls":[` + strings.Join(spelt, ",") + `]}}]}`
}

func ids(calls []tool.Call) (found []string) {
	for _, call := range calls {
		found = append(found, call.ID)
	}
	return found
}

func TestAMadeUpNameStillGetsASuggestion(t *testing.T) {
	reply := parseReply(t, provider.OpenAI, chatReply("stop", [3]string{"a", "ec.ho", "{}"}))
	assert.Contains(t, string(reply.Turn[0]), `"name":"ec_ho"`)
	assert.Equal(t, `Unknown tool "ec.ho". Did you mean echo?`, adaptertest.NewDispatcher().Dispatch(t.Context(), reply.Calls[0]).Text())
}

func TestIDs(t *testing.T) {
	with := func(arguments string) string {
		return chatReply("stop", [3]string{"a", "echo", `{"x":1,"y":2}`}, [3]string{"a", "echo", `{"y":2, "x":1}`},
			[3]string{"a", "echo", arguments}, [3]string{"", "echo", "{}"}, [3]string{"", "echo", "{}"})
	}
	got := ids(parseReply(t, provider.OpenAI, with(`{"x":3}`)).Calls)
	require.Len(t, got, 4, "only the repeat with an ID is left out")
	assert.Regexp(t, `^a( [a-z0-9]{9}){3}$`, strings.Join(got, " "))
	assert.NotEqual(t, got[2], got[3])
	assert.Equal(t, got, ids(parseReply(t, provider.OpenAI, with(`{ "x": 3 }`)).Calls))
	assert.NotContains(t, ids(parseReply(t, provider.OpenAI, with(`{"x":4}`)).Calls), got[3], "another turn has other IDs")

	assert.Equal(t, []string{"a", "a", "", ""}, ids(adaptertest.Must(provider.Calls(provider.OpenAI, []byte(with(`{}`))))))
	const item = `{"type":"function_call","call_id":"a","name":"echo","arguments":"{}"}`
	assert.Equal(t, []string{"a", "a"}, ids(parseReply(t, provider.Responses, `{"output":[`+item+`,`+item+`,`+strings.Replace(item, "echo", "meet", 1)+`]}`).Calls))

	const part = `{"functionCall":{"id":"a","name":"echo"}}`
	calls := adaptertest.Must(provider.Calls(provider.Gemini, []byte(`{"candidates":[{"finishReason":"STOP","content":{"parts":[`+part+`,`+part+`]}}]}`)))
	require.Len(t, calls, 2, "Gemini counts the results")
	assert.Nil(t, calls[0].Refusal)
	assert.ErrorContains(t, calls[1].Refusal, "repeats")
}

func TestAssumeComplete(t *testing.T) {
	box := provider.Toolbox{Format: provider.OpenAI, Dispatcher: adaptertest.NewDispatcher(), AssumeComplete: true}
	for reason, want := range map[any][]bool{nil: {false, true, true}, "": {false, true, true}, "length": {true, true, true}} {
		reply := adaptertest.Must(box.ParseReply([]byte(chatReply(reason, [3]string{"a", "echo", "{}"}, [3]string{"b", "echo", ""}, [3]string{"c", "echo", `{"a":{}`}))))
		assert.Equal(t, want, []bool{reply.Calls[0].Incomplete, reply.Calls[1].Incomplete, reply.Calls[2].Incomplete}, reason)
	}
}

func TestACallThatGroqRejectsIsRead(t *testing.T) {
	failure := func(message, generation string) []byte {
		return fmt.Appendf(nil, `{"error":{"code":"tool_use_failed","message":%q,"failed_generation":%q}}`, message, generation)
	}
	for generation, want := range map[string]string{
		`{"arguments": {"count":"2"}, "name": "echo"}`:                   `{"count":"2"}`,
		`<tool_call>{"name": "echo", "arguments": {"a":"b}}</tool_call>`: `{"a":"b}`,
		`<function=echo>{"a":1}</function>`:                              `{"a":1}`,
		`<function=echo={"a":1}></function>`:                             `{"a":1}`,
	} {
		reply := parseReply(t, provider.OpenAI, string(failure("Failed.", generation)))
		require.Len(t, reply.Calls, 1, generation)
		assert.Equal(t, tool.Call{ID: reply.Calls[0].ID, Name: "echo", Arguments: []byte(want)}, reply.Calls[0])
		assert.Contains(t, string(reply.Turn[0]), `"id":"`+reply.Calls[0].ID+`"`)

		_, err := provider.Calls(provider.OpenAI, failure("Failed.", generation))
		assert.ErrorContains(t, err, "Failed.", "there is no turn for its result")
		_, err = provider.ParseReply(provider.OpenAI, failure("Tool choice is none, but model called a tool", generation))
		assert.ErrorContains(t, err, "Tool choice is none")
	}
	_, err := provider.ParseReply(provider.OpenAI, failure("Failed.", "I cannot."))
	assert.ErrorContains(t, err, "Failed.")
}

func TestTextHasCitationsAndNoReasoning(t *testing.T) {
	assert.Equal(t, "It is green.", parseReply(t, provider.Bedrock,
		`{"output":{"message":{"content":[{"text":"It is "},{"citationsContent":{"content":[{"text":"green."}]}}]}}}`).Text)
	for content, want := range map[string]string{"\n<think>{hm}</think>\n\nYes.": "Yes.", "<think>Let me": "", "Write <think></think>.": "Write <think></think>."} {
		reply := parseReply(t, provider.Local, `{"choices":[{"message":{"content":`+adaptertest.Encode(content)+`}}]}`)
		assert.Equal(t, want, reply.Text)
		assert.Contains(t, string(reply.Turn[0]), "<think>")
	}
}

func TestChatText(t *testing.T) {
	for _, message := range []string{`"refusal":"No."`, `"content":[{"type":"thinking","thinking":[]},{"type":"text","text":"No."}]`} {
		assert.Equal(t, "No.", parseReply(t, provider.OpenAI, `{"choices":[{"message":{`+message+`}}]}`).Text)
	}
}

func TestArgumentsAreAsTheModelSentThem(t *testing.T) {
	for f, api := range apis {
		for _, arguments := range []string{`{"word":"\ud800"}`, `{ "input": {"a":[1e999,{}]}, "word":"\u0041" }`} {
			assert.Equal(t, arguments, string(parseReply(t, f, string(api.replyWith(api.normal, arguments))).Calls[0].Arguments), f)
		}
	}
}

func TestPartOfACallDoesNotRun(t *testing.T) {
	calls := parseReply(t, provider.Responses,
		`{"status":"completed","output":[{"type":"function_call","status":"completed"},{"type":"function_call","status":"incomplete"}]}`).Calls
	assert.True(t, calls[1].Incomplete)
	assert.True(t, calls[0].Incomplete, "nor does a whole one beside it")
	assert.True(t, parseReply(t, provider.Gemini,
		`{"candidates":[{"finishReason":"STOP","content":{"parts":[{"functionCall":{"willContinue":true}}]}}]}`).Calls[0].Incomplete)
}

func TestGeminiNumberThatMayBeRoundedDoesNotRun(t *testing.T) {
	for number, rounded := range map[string]bool{
		"1.2345678901234568e+18": true, "1234567890123456800": true, "1234567890123456768": true,
		"1234567890123456789": false, "9007199254740991": false, "1e30": false,
	} {
		calls := parseReply(t, provider.Gemini, string(apis[provider.Gemini].replyWith("STOP", `{"n":`+number+`}`))).Calls
		assert.Equal(t, rounded, calls[0].Refusal != nil, number)
	}
}

func FuzzParseReply(f *testing.F) {
	for _, api := range apis {
		f.Add(api.replyWith(api.normal, `{"a":1}`))
	}
	f.Add([]byte(`{"content":[1,null],"choices":[{"message":{"tool_calls":[{"function":7}]}}],"output":[[]],"candidates":[{"content":{"parts":[{"functionCall":1}]}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range provider.Formats() {
			reply, _ := provider.ParseReply(format, data)
			for _, message := range reply.Turn {
				require.True(t, json.Valid(message), "%s", message)
			}
		}
	})
}
