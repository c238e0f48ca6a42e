package bedrocktool_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/bedrocktool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

const path = "/model/model/converse"

func message(stopReason, content string) string {
	return `{"stopReason":"` + stopReason + `","output":{"message":{"role":"assistant","content":[` + content + `]}}}`
}

func TestConversation(t *testing.T) {
	const first = `{"reasoningContent":{"reasoningText":{"text":"Hm.","signature":"sig"}}},
		{"toolUse":{"toolUseId":"s","name":"order","input":{},"type":"server_tool_use"}},
		{"toolUse":{"toolUseId":"a","name":"repeat","input":{"count":9007199254740993}}},
		{"toolUse":{"toolUseId":"b","name":"order","input":{}}},
		{"toolUse":{"toolUseId":"c","name":"chart","input":{}}}`
	url, requests := adaptertest.Serve(t, path, message("tool_use", `{"text":"\n"},`+first), message("end_turn", `{"text":"Done."}`))
	d, input := adaptertest.NewDispatcher(), question("model", "Hello")
	require.NoError(t, converse(t.Context(), newClient(url), d, input))
	assert.Len(t, input.Messages, 4)

	sent := requests()
	assert.JSONEq(t, `{"tools":`+adaptertest.Encode(adaptertest.Must(provider.Definitions(provider.Bedrock, d.Definitions(t.Context()))))+`}`, string(sent[0]["toolConfig"]))
	assert.Contains(t, string(sent[0]["toolConfig"]), adaptertest.EchoSchema, "the order of properties, and every digit")
	messages := sent[1].List("messages")
	assert.JSONEq(t, `{"role":"assistant","content":[`+first+`]}`, messages[1])
	assert.Contains(t, messages[1], "9007199254740993")

	calls := adaptertest.Must(provider.Calls(provider.Bedrock, []byte(message("tool_use", first))))
	require.Len(t, calls, 3)
	assert.JSONEq(t, string(adaptertest.Must(provider.Results(provider.Bedrock, d.DispatchAll(t.Context(), calls)))[0]), messages[2])
}

func TestACallWithNoInputCanBeSentBack(t *testing.T) {
	url, requests := adaptertest.Serve(t, path, message("max_tokens", `{"toolUse":{"toolUseId":"a","name":"echo"}}`), message("end_turn", ``))
	require.NoError(t, converse(t.Context(), newClient(url), adaptertest.NewDispatcher(), question("model", "Hello")))
	messages := requests()[1].List("messages")
	assert.Contains(t, messages[1], `"input":{}`)
	assert.Contains(t, messages[2], "cut off")
}

func TestNothingIsNil(t *testing.T) {
	assert.Nil(t, adaptertest.Must(bedrocktool.Tools(nil)))
	reply := &bedrockruntime.ConverseOutput{StopReason: types.StopReasonGuardrailIntervened}
	outputs, results := bedrocktool.Dispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	assert.Empty(t, outputs)
	assert.Empty(t, results)
	assert.Empty(t, bedrocktool.Turn(reply))
}

func TestASchemaCanBeReadBack(t *testing.T) {
	spec := adaptertest.Must(bedrocktool.Tools([]tool.Definition{adaptertest.Echo})).Tools[0].(*types.ToolMemberToolSpec).Value
	var schema struct{ Required []string }
	require.NoError(t, spec.InputSchema.(*types.ToolInputSchemaMemberJson).Value.UnmarshalSmithyDocument(&schema))
	assert.Equal(t, []string{"word"}, schema.Required)
}

func TestResponseFormat(t *testing.T) {
	url, requests := adaptertest.Serve(t, path, message("end_turn", `{"text":"{}"}`))
	input := question("model", "Hello")
	input.OutputConfig = &types.OutputConfig{TextFormat: adaptertest.Must(bedrocktool.ResponseFormat(adaptertest.Echo))}
	_, err := newClient(url).Converse(t.Context(), input)
	require.NoError(t, err)
	assert.JSONEq(t, `{"textFormat":`+string(adaptertest.Must(provider.ResponseFormat(provider.Bedrock, adaptertest.Echo)))+`}`, string(requests()[0]["outputConfig"]))

	_, err = bedrocktool.ResponseFormat(adaptertest.Labels)
	assert.Error(t, err, "a map cannot be stated")
}
