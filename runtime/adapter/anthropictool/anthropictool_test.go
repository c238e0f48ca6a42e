package anthropictool_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func newClient(url string) anthropic.Client {
	return anthropic.NewClient(option.WithoutEnvironmentDefaults(), option.WithBaseURL(url), option.WithAPIKey("dummy"))
}

func question() anthropic.MessageNewParams {
	return anthropic.MessageNewParams{
		Model: "model", MaxTokens: 100,
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock("Hello"))},
	}
}

func message(stopReason, content string) string {
	return `{"type":"message","role":"assistant","stop_reason":"` + stopReason + `","content":` + content + `}`
}

func TestConversation(t *testing.T) {
	const first = `[
		{"type":"thinking","thinking":"Hm.","signature":"sig"},
		{"type":"tool_use","id":"a","name":"meet","input":{}},
		{"type":"tool_use","id":"b","name":"meet","input":{}},
		{"type":"tool_use","id":"c","name":"repeat","input":{"word":"tea","count":9007199254740993}},
		{"type":"tool_use","id":"d","name":"order","input":{}}]`
	url, requests := adaptertest.Serve(t, "/v1/messages",
		message("tool_use", first),
		message("tool_use", `[
			{"type":"server_tool_use","id":"s","name":"web_search","input":{}},
			{"type":"tool_use","id":"e","name":"chart","input":{}}]`),
		message("pause_turn", `[{"type":"server_tool_use","id":"t","name":"web_search","input":{}}]`),
		message("end_turn", `[{"type":"text","text":"Done."}]`))

	params := question()
	reply, err := converse(t.Context(), newClient(url), adaptertest.NewDispatcher(), &params)
	require.NoError(t, err)
	assert.Equal(t, "Done.", reply.Content[0].Text)
	assert.Len(t, params.Messages, 7, "the history has the paused turn and the last one")

	sent := requests()
	assert.Contains(t, sent[0].List("tools")[0], `"input_schema":`+adaptertest.EchoSchema)
	assert.NotContains(t, string(sent[0]["tools"]), "strict")
	assert.Equal(t, string(sent[0]["tools"]), string(sent[2]["tools"]), "a change would void the prompt cache")
	messages := sent[2].List("messages")
	require.Len(t, messages, 5)
	assert.JSONEq(t, `{"role":"assistant","content":`+first+`}`, messages[1])
	assert.JSONEq(t, `{"role":"user","content":[
		{"type":"tool_result","tool_use_id":"a","content":[{"type":"text","text":"met"}]},
		{"type":"tool_result","tool_use_id":"b","content":[{"type":"text","text":"met"}]},
		{"type":"tool_result","tool_use_id":"c","content":[{"type":"text","text":"{\"word\":\"tea\",\"count\":9007199254740993}"}]},
		{"type":"tool_result","tool_use_id":"d","content":[{"type":"text","text":"order failed: Out of stock."}],"is_error":true}]}`, messages[2])
	assert.JSONEq(t, `{"role":"user","content":[{"type":"tool_result","tool_use_id":"e","content":[
		{"type":"text","text":"Sales"},
		{"type":"image","source":{"type":"base64","media_type":"image/png","data":"cG5n"}},
		{"type":"document","source":{"type":"base64","media_type":"application/pdf","data":"cGRm"},"title":"sales.pdf"},
		{"type":"text","text":"[audio: audio/wav, 3 bytes, not shown]"}]}]}`, messages[4])
}

func TestStrictToolsAreSentAsTheFormatGivesThem(t *testing.T) {
	def := adaptertest.Echo
	def.Examples = []string{`{"word":"tea","count":9007199254740993}`}
	tools, err := anthropictool.StrictTools([]tool.Definition{def})
	require.NoError(t, err)
	url, requests := adaptertest.Serve(t, "/v1/messages", message("end_turn", `[]`))
	client, params := newClient(url), question()
	params.Tools = tools
	_, err = client.Messages.New(t.Context(), params)
	require.NoError(t, err)

	sent := requests()[0].List("tools")[0]
	assert.JSONEq(t, string(adaptertest.Must(provider.Definitions(provider.AnthropicStrict, []tool.Definition{def}))[0]), sent)
	assert.Contains(t, sent, `"strict":true`)
	assert.Contains(t, sent, `"count":9007199254740993`)

	_, err = anthropictool.StrictTools([]tool.Definition{adaptertest.Labels})
	assert.ErrorContains(t, err, "label: labels: strict mode cannot express a map")
}

func TestToolsTakeMoreFields(t *testing.T) {
	tools := adaptertest.Must(anthropictool.Tools([]tool.Definition{adaptertest.Echo}))
	tools[0].OfTool.CacheControl = anthropic.NewCacheControlEphemeralParam()
	assert.JSONEq(t, `[{"name":"echo","description":"Repeats.","input_schema":`+adaptertest.EchoSchema+`,"cache_control":{"type":"ephemeral"}}]`, adaptertest.Encode(tools))
}

func TestStreamThatBrokeOffRunsNothing(t *testing.T) {
	events := []string{
		`{"type":"message_start","message":{"role":"assistant","content":[]}}`,
		`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"a","name":"echo","input":{}}}`,
		`{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"word\":\"tea\"}"}}`,
		`{"type":"content_block_stop","index":1}`,
		`{"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"b","name":"echo","input":{}}}`,
		`{"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"{\"word\":\"te"}}`,
		`{"type":"content_block_stop","index":2}`,
		`{"type":"message_delta","delta":{"stop_reason":"max_tokens"}}`,
		`{"type":"message_stop"}`,
	}
	var reply anthropic.Message
	for i, event := range events { // The stream may end after any event.
		require.NoError(t, reply.Accumulate(*adaptertest.Decode[anthropic.MessageStreamEventUnion](event)))
		_, results := anthropictool.Dispatch(t.Context(), adaptertest.NewDispatcher(), &reply)
		require.Len(t, results, min(i/3, 2))
		for _, result := range results {
			assert.ErrorContains(t, result.Err, "cut off")
		}
		turn := adaptertest.Encode(anthropictool.Turn(&reply))
		assert.Equal(t, len(results), strings.Count(turn, `"tool_use"`))
		assert.NotContains(t, turn, `"text"`)
	}
}

func TestToolsetAndCaller(t *testing.T) {
	var callers []string
	d := tool.NewDispatcher(adaptertest.NewDispatcher().Set(), tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		callers = append(callers, call.Caller)
		return next(ctx)
	}))
	anthropictool.Dispatch(t.Context(), d, adaptertest.Decode[anthropic.Message](message("tool_use", `[
		{"type":"tool_use","id":"a","name":"echo","input":{},"toolset_name":"browser"},
		{"type":"tool_use","id":"b","name":"echo","input":{},"caller":{"type":"direct"}},
		{"type":"tool_use","id":"c","name":"echo","input":{},"caller":{"type":"code_execution_20260120","tool_id":"s"}}]`)))
	assert.Equal(t, []string{"", "code_execution_20260120"}, callers)
}

func TestResponseFormat(t *testing.T) {
	sent := adaptertest.Encode(adaptertest.Must(anthropictool.ResponseFormat(adaptertest.Echo)))
	assert.JSONEq(t, string(adaptertest.Must(provider.ResponseFormat(provider.Anthropic, adaptertest.Echo))), sent)
	assert.Regexp(t, `"word":.*"count":`, sent)

	_, err := anthropictool.ResponseFormat(adaptertest.Labels)
	assert.ErrorContains(t, err, "cannot express a map")
}

func TestToolboxLoadsToolsByReference(t *testing.T) {
	d := tool.NewDispatcher(adaptertest.NewDispatcher().Set(), tool.OnDemand(nil))
	direct := func(tool.Definition) []string { return []string{"direct"} }
	box := anthropictool.Toolbox{Dispatcher: d, Strict: true, CacheTTL: time.Hour, AllowedCallers: direct}
	want := provider.Toolbox{Format: provider.AnthropicStrict, Dispatcher: d, CacheTTL: time.Hour, AllowedCallers: direct}
	assert.JSONEq(t, adaptertest.Encode(adaptertest.Must(want.Definitions(t.Context()))), adaptertest.Encode(adaptertest.Must(box.Tools(t.Context()))))

	outputs, _, err := box.Dispatch(t.Context(), adaptertest.Decode[anthropic.Message](
		message("tool_use", `[{"type":"tool_use","id":"a","name":"search_tools","input":{"query":"refund"}}]`)))
	require.NoError(t, err)
	assert.JSONEq(t, `[{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":[{"type":"tool_reference","tool_name":"refund"}]}]}]`,
		adaptertest.Encode(outputs))
}

func TestRefusalRunsNothing(t *testing.T) {
	reply := adaptertest.Decode[anthropic.Message](message("refusal", `[{"type":"tool_use","id":"a","name":"echo","input":{}}]`))
	outputs, results := anthropictool.Dispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	assert.Empty(t, outputs)
	assert.Empty(t, results)
	assert.Empty(t, anthropictool.Turn(reply))
}

func TestInputReachesTheDispatcherAsItCame(t *testing.T) {
	inputs := []string{`{"word":"\ud800"}`, `{"word":"<"}`, `{"word":` + strings.Repeat("[", 9999) + strings.Repeat("]", 9999) + `}`, `{"word":"a",}`}
	reply := &anthropic.Message{StopReason: anthropic.StopReasonToolUse}
	for _, input := range inputs {
		reply.Content = append(reply.Content, anthropic.ContentBlockUnion{Type: "tool_use", ID: "a", Name: "echo", Input: []byte(input)})
	}
	d := adaptertest.NewDispatcher()
	_, results := anthropictool.Dispatch(t.Context(), d, reply)
	require.Len(t, results, len(inputs))
	for i, input := range inputs {
		assert.Equal(t, d.Dispatch(t.Context(), tool.Call{Name: "echo", Arguments: []byte(input)}).Text(), results[i].Text())
	}
}
