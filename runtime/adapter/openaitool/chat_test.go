package openaitool_test

import (
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func newClient(url string) openai.Client {
	return openai.NewClient(option.WithBaseURL(url), option.WithAPIKey("dummy"))
}

func chatCall(id, name, arguments string) string {
	return `{"type":"function","id":"` + id + `","function":{"name":"` + name + `","arguments":` + adaptertest.Encode(arguments) + `}}`
}

func choice(finishReason, calls string) string {
	return `{"finish_reason":"` + finishReason + `","message":{"role":"assistant","tool_calls":[` + calls + `]}}`
}

func TestChatConversation(t *testing.T) {
	first := chatCall("a", "meet", "{ }") + "," + chatCall("b", "meet", "{}") + "," +
		chatCall("c", "repeat", `{"word":"tea","count":9007199254740993}`) + "," + chatCall("d", "order", "{}")
	url, requests := adaptertest.Serve(t, "/chat/completions",
		`{"choices":[`+choice("tool_calls", first)+`]}`,
		`{"choices":[`+choice("tool_calls", chatCall("e", "chart", "{}"))+`]}`,
		`{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":"Done."}}]}`)

	answer, err := chat(t.Context(), newClient(url), adaptertest.NewDispatcher(), &openai.ChatCompletionNewParams{
		Model: "model", Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("Hello")},
	})
	require.NoError(t, err)
	assert.Equal(t, "Done.", answer)

	sent := requests()
	definition := sent[0].List("tools")[0]
	assert.JSONEq(t, `{"type":"function","function":{"name":"echo","description":"Repeats.","parameters":`+adaptertest.EchoSchema+`,"strict":false}}`, definition)
	assert.Contains(t, definition, adaptertest.EchoProperties)
	assert.Equal(t, string(sent[0]["tools"]), string(sent[2]["tools"]), "a change would void the prompt cache")
	assert.JSONEq(t, `[
		{"role":"user","content":"Hello"},
		{"role":"assistant","tool_calls":[`+first+`]},
		{"role":"tool","tool_call_id":"a","content":"met"},
		{"role":"tool","tool_call_id":"b","content":"met"},
		{"role":"tool","tool_call_id":"c","content":"{\"word\":\"tea\",\"count\":9007199254740993}"},
		{"role":"tool","tool_call_id":"d","content":"Error: order failed: Out of stock."},
		{"role":"assistant","tool_calls":[`+chatCall("e", "chart", "{}")+`]},
		{"role":"tool","tool_call_id":"e","content":"Sales\n[image: image/png, 3 bytes, not shown]\n`+
		`[file sales.pdf: application/pdf, 3 bytes, not shown]\n[audio: audio/wav, 3 bytes, not shown]"}]`, string(sent[2]["messages"]))
}

func TestChatStrictTools(t *testing.T) {
	defs := []tool.Definition{adaptertest.Echo}
	sent := adaptertest.Encode(adaptertest.Must(openaitool.ChatStrictTools(defs)))
	assert.JSONEq(t, adaptertest.Encode(adaptertest.Must(provider.Definitions(provider.OpenAIStrict, defs))), sent)
	assert.Contains(t, sent, `"strict":true`)
	assert.Regexp(t, `"word":.*"count":`, sent)

	_, err := openaitool.ChatStrictTools([]tool.Definition{adaptertest.Labels})
	assert.ErrorContains(t, err, "label: labels: strict mode cannot express a map")
}

func TestChatLocalTools(t *testing.T) {
	defs := billing.NewTools().Definitions()
	sent := adaptertest.Encode(adaptertest.Must(openaitool.ChatLocalTools(defs)))
	assert.JSONEq(t, adaptertest.Encode(adaptertest.Must(provider.Definitions(provider.Local, defs))), sent)
	assert.Contains(t, sent, `"pattern":"^[0-9]{4}$"`)
}

func TestChatResponseFormat(t *testing.T) {
	for _, f := range []provider.Format{provider.OpenAI, provider.OpenAIStrict, provider.Local} {
		sent := adaptertest.Encode(adaptertest.Must(openaitool.ChatResponseFormat(f, adaptertest.Echo)))
		assert.JSONEq(t, string(adaptertest.Must(provider.ResponseFormat(f, adaptertest.Echo))), sent)
		assert.Regexp(t, `"word":.*"count":.*9007199254740993`, sent)
	}
	_, err := openaitool.ChatResponseFormat(provider.Responses, adaptertest.Echo)
	assert.ErrorContains(t, err, "not for this API")
}

func TestChatCutOffReplyRunsNothing(t *testing.T) {
	for _, finishReason := range []string{"length", ""} {
		var stream openai.ChatCompletionAccumulator
		require.True(t, stream.AddChunk(*adaptertest.Decode[openai.ChatCompletionChunk](`{"choices":[{"finish_reason":"` + finishReason + `","delta":{"tool_calls":[
			{"index":0,"type":"function","id":"a","function":{"name":"echo"}},
			{"index":1,"type":"function","id":"b","function":{"name":"echo","arguments":"{\"word\":\"te"}}]}}]}`)))
		_, results := openaitool.ChatDispatch(t.Context(), adaptertest.NewDispatcher(), stream.Choices[0])
		require.Len(t, results, 2)
		assert.ErrorContains(t, results[0].Err, "cut off")
		assert.ErrorContains(t, results[1].Err, "cut off")
		assert.JSONEq(t, `[{"role":"assistant","tool_calls":[`+chatCall("a", "echo", "{}")+`,`+chatCall("b", "echo", "{}")+`]}]`,
			adaptertest.Encode(openaitool.ChatTurn(stream.Choices[0])))
	}
}

func TestChatTurnKeepsASignature(t *testing.T) {
	const call = `{"type":"function","id":"a","function":{"name":"echo","arguments":"{}"},"extra_content":{"google":{"thought_signature":"c2ln"}}}`
	reply := *adaptertest.Decode[openai.ChatCompletionChoice](choice("stop", call))
	assert.JSONEq(t, `[{"role":"assistant","tool_calls":[`+call+`]}]`, adaptertest.Encode(openaitool.ChatTurn(reply)))
	_, results := openaitool.ChatDispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	assert.Nil(t, results[0].Err, "some servers end a call with stop")
}

func TestChatLeavesCustomCalls(t *testing.T) {
	reply := adaptertest.Decode[openai.ChatCompletionChoice](choice("tool_calls", `{"type":"custom","id":"a","custom":{"name":"echo","input":"x"}}`))
	outputs, results := openaitool.ChatDispatch(t.Context(), adaptertest.NewDispatcher(), *reply)
	assert.Empty(t, outputs)
	assert.Empty(t, results)
}

func TestChatResume(t *testing.T) {
	d := adaptertest.NewDispatcher()
	_, results := openaitool.ChatDispatch(t.Context(), d, *adaptertest.Decode[openai.ChatCompletionChoice](choice("tool_calls", chatCall("a", "refund", "{}"))))
	require.NotNil(t, results[0].Pending)
	results[0] = d.Resume(t.Context(), *results[0].Pending)
	assert.JSONEq(t, `[{"role":"tool","tool_call_id":"a","content":"Refunded."}]`, adaptertest.Encode(openaitool.ChatMessages(results)))
}
