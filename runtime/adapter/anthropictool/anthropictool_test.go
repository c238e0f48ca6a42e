package anthropictool_test

import (
	"testing"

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
		message("end_turn", `[{"type":"text","text":"Done."}]`))

	reply, err := converse(t.Context(), newClient(url), adaptertest.NewDispatcher(), question())
	require.NoError(t, err)
	assert.Equal(t, "Done.", reply.Content[0].Text)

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

func TestCutOffCallDoesNotRun(t *testing.T) {
	var reply anthropic.Message
	for _, event := range []string{
		`{"type":"message_start","message":{"role":"assistant","content":[]}}`,
		`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"echo","input":{}}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"word\":\"tea\"}"}}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"b","name":"echo","input":{}}}`,
		`{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"word\":\"te"}}`,
		`{"type":"content_block_stop","index":1}`,
		`{"type":"message_delta","delta":{"stop_reason":"max_tokens"}}`,
		`{"type":"message_stop"}`,
	} {
		require.NoError(t, reply.Accumulate(*adaptertest.Decode[anthropic.MessageStreamEventUnion](event)))
	}
	require.Equal(t, "{}", string(reply.Content[1].Input), "the SDK hides the cut")

	_, results := anthropictool.Dispatch(t.Context(), adaptertest.NewDispatcher(), &reply)
	require.Len(t, results, 2)
	assert.Equal(t, `{"word":"tea"}`, results[0].Text())
	assert.ErrorContains(t, results[1].Err, "cut off")
}

func TestRefusalRunsNothing(t *testing.T) {
	reply := adaptertest.Decode[anthropic.Message](message("refusal", `[{"type":"tool_use","id":"a","name":"echo","input":{}}]`))
	answers, results := anthropictool.Dispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	assert.Empty(t, answers)
	assert.Empty(t, results)
}
