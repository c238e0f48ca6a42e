package provider_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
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
			`{"choices":[{"message":{"content":null,"annotations":[],"tool_calls":[{"function":{"arguments":"{\"a"},"extra_content":{"s":1}}]}}]}`,
			`[{"role":"assistant","tool_calls":[{"function":{"arguments":"{}"},"extra_content":{"s":1}}]}]`},
		"bare arguments": {provider.Local, `{"choices":[{"message":{"tool_calls":[{"function":{"arguments":{"a":1}}}]}}]}`,
			`[{"role":"assistant","tool_calls":[{"function":{"arguments":"{\"a\":1}"}}]}]`},
		"nothing said": {provider.OpenAI, `{"choices":[{"message":{"content":null,"tool_calls":[]}}]}`, `[{"role":"assistant","content":""}]`},
		"no choice":    {provider.OpenAI, `{"choices":[]}`, `null`},
		"reasoning": {provider.Responses, `{"output":[{"type":"reasoning","id":"r"},{"type":"function_call","arguments":"["}]}`,
			`[{"type":"reasoning","id":"r"},{"type":"function_call","arguments":"{}"}]`},
		"blank text": {provider.Anthropic, `{"content":[{"type":"thinking","signature":"s"},{"type":"text","text":""},{"type":"tool_use"}]}`,
			`[{"role":"assistant","content":[{"type":"thinking","signature":"s"},{"type":"tool_use","input":{}}]}]`},
		"thinking that broke off": {provider.Anthropic, `{"content":[{"type":"text","text":"So."},{"type":"thinking","thinking":"And"}]}`,
			`[{"role":"assistant","content":[{"type":"text","text":"So."}]}]`},
		"refusal": {provider.Anthropic, `{"stop_reason":"refusal","content":[{"type":"text","text":"I"}]}`, `null`},
		"pieces of calls": {provider.Gemini, `{"candidates":[{"content":{"parts":[{"functionCall":{"willContinue":false}},{"functionCall":{"args":7}}]}}]}`,
			`[{"role":"model","parts":[{"functionCall":{}},{"functionCall":{"args":{}}}]}]`},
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
