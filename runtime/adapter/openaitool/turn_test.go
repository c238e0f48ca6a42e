package openaitool_test

import (
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
)

func TestChatTurnOfAChangedReply(t *testing.T) {
	const signature = `"extra_content":{"google":{"thought_signature":"c2ln"}}`
	reply := *adaptertest.Decode[openai.ChatCompletionChoice](`{"finish_reason":"tool_calls","message":{
		"role":"assistant","content":"A secret.","reasoning_content":"Hm.","tool_calls":[` + chatCall("a", "refund", "{}") + `,
		{"type":"function","id":"b","function":{"name":"echo","arguments":"{}"},` + signature + `}]}}`)
	reply.Message.Content = ""
	reply.Message.ToolCalls = reply.Message.ToolCalls[1:]
	reply.Message.ToolCalls[0].Function.Arguments = `{"count":1}`

	assert.JSONEq(t, `[{"role":"assistant","reasoning_content":"Hm.","tool_calls":[
		{"type":"function","id":"b","function":{"name":"echo","arguments":"{\"count\":1}"},`+signature+`}]}]`,
		adaptertest.Encode(openaitool.ChatTurn(reply)))
	_, results := openaitool.ChatDispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	require.Len(t, results, 1)
	assert.Equal(t, `{"count":1}`, results[0].Text())
}

func TestChatTurnOfAStreamWhoseCallsHaveNoType(t *testing.T) {
	var stream openai.ChatCompletionAccumulator
	require.True(t, stream.AddChunk(*adaptertest.Decode[openai.ChatCompletionChunk](`{"choices":[{"finish_reason":"tool_calls","delta":{"tool_calls":[
		{"index":0,"id":"a","function":{"name":"echo","arguments":"{}"}}]}}]}`)))
	assert.JSONEq(t, `[{"role":"assistant","tool_calls":[`+chatCall("a", "echo", "{}")+`]}]`, adaptertest.Encode(openaitool.ChatTurn(stream.Choices[0])))
}

func TestResponsesTurnOfGatheredDeltas(t *testing.T) {
	const search = `{"type":"web_search_call","id":"w","status":"completed","action":{"type":"search","query":"tea"}}`
	reply := adaptertest.Decode[responses.Response](`{"output":[` + search + `,
		{"type":"message","id":"m","role":"assistant","content":[{"type":"output_text","text":"","annotations":[]}]},
		{"type":"function_call","id":"item_a","call_id":"a","name":"echo","arguments":"","status":"in_progress","new":1}]}`)
	reply.Output[1].Content[0].Text += "One moment."
	reply.Output[2].Arguments.OfString += `{"count":1}`
	reply.Output[2].Status = "completed"

	assert.JSONEq(t, `[`+search+`,
		{"type":"message","id":"m","role":"assistant","content":[{"type":"output_text","text":"One moment.","annotations":[]}]},
		{"type":"function_call","id":"item_a","call_id":"a","name":"echo","arguments":"{\"count\":1}","status":"completed","new":1}]`,
		adaptertest.Encode(openaitool.ResponsesTurn(reply)))
}

func TestResponsesTurnOfABuiltReply(t *testing.T) {
	reply := &responses.Response{Output: []responses.ResponseOutputItemUnion{
		{Type: "reasoning", ID: "r", EncryptedContent: "secret"},
		{Type: "message", Content: []responses.ResponseOutputMessageContentUnion{{Type: "output_text", Text: "Well."}, {Type: "refusal", Refusal: "No."}}},
		{Type: "custom_tool_call", CallID: "c", Name: "sql", Input: "SELECT 1"},
		{Type: "function_call", ID: "item_a", CallID: "a", Name: "echo", Arguments: responses.ResponseOutputItemUnionArguments{OfString: `{"count":1}`}},
	}}
	assert.JSONEq(t, `[
		{"type":"reasoning","id":"r","summary":[],"encrypted_content":"secret"},
		{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Well."},{"type":"refusal","refusal":"No."}]},
		{"type":"custom_tool_call","call_id":"c","name":"sql","input":"SELECT 1"},
		`+functionCall("a", "echo", `{"count":1}`)+`]`,
		adaptertest.Encode(openaitool.ResponsesTurn(reply)))
}
