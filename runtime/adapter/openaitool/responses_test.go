package openaitool_test

import (
	"testing"

	"github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func functionCall(id, name, arguments string) string {
	return `{"type":"function_call","id":"item_` + id + `","call_id":"` + id + `","name":"` + name + `","arguments":` + adaptertest.Encode(arguments) + `}`
}

func TestResponsesConversation(t *testing.T) {
	first := `{"type":"reasoning","id":"r","summary":[],"encrypted_content":"secret"},` +
		functionCall("a", "meet", "{ }") + "," + functionCall("b", "meet", "{}") + "," +
		functionCall("c", "repeat", `{"word":"tea","count":9007199254740993}`) + "," + functionCall("d", "order", "{}")
	url, requests := adaptertest.Serve(t, "/responses",
		`{"output":[`+first+`]}`,
		`{"output":[`+functionCall("e", "chart", "{}")+`]}`,
		`{"output":[{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}]}`)

	params := responses.ResponseNewParams{Model: "model"}
	params.Input.OfInputItemList = responses.ResponseInputParam{responses.ResponseInputItemParamOfMessage("Hello", "user")}
	answer, err := respond(t.Context(), newClient(url), adaptertest.NewDispatcher(), &params)
	require.NoError(t, err)
	assert.Equal(t, "Done.", answer)

	sent := requests()
	definition := sent[0].List("tools")[0]
	assert.JSONEq(t, `{"type":"function","name":"echo","description":"Repeats.","parameters":`+adaptertest.EchoSchema+`,"strict":false}`, definition)
	assert.Contains(t, definition, adaptertest.EchoProperties)
	assert.JSONEq(t, `[
		{"role":"user","content":"Hello"},
		`+first+`,
		{"type":"function_call_output","call_id":"a","output":"met"},
		{"type":"function_call_output","call_id":"b","output":"met"},
		{"type":"function_call_output","call_id":"c","output":"{\"word\":\"tea\",\"count\":9007199254740993}"},
		{"type":"function_call_output","call_id":"d","output":"Error: order failed: Out of stock."},
		`+functionCall("e", "chart", "{}")+`,
		{"type":"function_call_output","call_id":"e","output":[
			{"type":"input_text","text":"Sales"},
			{"type":"input_image","image_url":"data:image/png;base64,cG5n"},
			{"type":"input_file","filename":"sales.pdf","file_data":"data:application/pdf;base64,cGRm"},
			{"type":"input_text","text":"[audio: audio/wav, 3 bytes, not shown]"}]}]`, string(sent[2]["input"]))
}

func TestResponsesStrictTools(t *testing.T) {
	defs := []tool.Definition{adaptertest.Echo}
	sent := adaptertest.Encode(adaptertest.Must(openaitool.ResponsesStrictTools(defs)))
	assert.JSONEq(t, adaptertest.Encode(adaptertest.Must(provider.Definitions(provider.ResponsesStrict, defs))), sent)
	assert.Contains(t, sent, `"strict":true`)

	_, err := openaitool.ResponsesStrictTools([]tool.Definition{adaptertest.Labels})
	assert.ErrorContains(t, err, "label: labels: strict mode cannot express a map")
}

func TestResponsesCutOffCallDoesNotRun(t *testing.T) {
	reply := adaptertest.Decode[responses.Response](`{"output":[{"type":"function_call","call_id":"a","name":"echo","arguments":"","status":"incomplete"}]}`)
	_, results := openaitool.ResponsesDispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	require.Len(t, results, 1)
	assert.ErrorContains(t, results[0].Err, "cut off")
	assert.Contains(t, adaptertest.Encode(openaitool.ResponsesTurn(reply)), `"arguments":"{}"`)
}

func TestResponsesResume(t *testing.T) {
	d := adaptertest.NewDispatcher()
	_, results := openaitool.ResponsesDispatch(t.Context(), d, adaptertest.Decode[responses.Response](`{"output":[`+functionCall("a", "refund", "{}")+`]}`))
	require.NotNil(t, results[0].Pending)
	results[0] = d.Resume(t.Context(), *results[0].Pending)
	assert.JSONEq(t, `[{"type":"function_call_output","call_id":"a","output":"Refunded."}]`, adaptertest.Encode(openaitool.ResponsesInput(results)))
}

func TestResponsesLeavesAnotherNamespace(t *testing.T) {
	reply := adaptertest.Decode[responses.Response](`{"output":[{"type":"function_call","call_id":"a","name":"echo","namespace":"crm","arguments":"{}"}]}`)
	_, results := openaitool.ResponsesDispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	assert.Empty(t, results)
}

func TestResponsesResponseFormat(t *testing.T) {
	for _, f := range []provider.Format{provider.Responses, provider.ResponsesStrict} {
		sent := adaptertest.Encode(adaptertest.Must(openaitool.ResponsesResponseFormat(f, adaptertest.Echo)))
		assert.JSONEq(t, string(adaptertest.Must(provider.ResponseFormat(f, adaptertest.Echo))), sent)
	}
	_, err := openaitool.ResponsesResponseFormat(provider.ResponsesStrict, adaptertest.Labels)
	assert.ErrorContains(t, err, "cannot express a map")
}

func TestResponsesToolboxLoadsToolsBySearch(t *testing.T) {
	box := openaitool.ResponsesToolbox{
		Dispatcher: tool.NewDispatcher(adaptertest.NewDispatcher().Set(), tool.OnDemand(nil)),
		Namespace:  "shop", NamespaceDescription: "The shop.",
	}
	url, requests := adaptertest.Serve(t, "/responses", `{"status":"completed","output":[
		{"type":"tool_search_call","call_id":"a","execution":"client","arguments":{"query":"chart"}},
		{"type":"function_call","call_id":"b","name":"echo","namespace":"shop","arguments":"{}","caller":{"type":"program","caller_id":"p"}}]}`, `{}`)
	client, params := newClient(url), responses.ResponseNewParams{Tools: adaptertest.Must(box.Tools(t.Context()))}
	outputs, _, err := box.Dispatch(t.Context(), adaptertest.Must(client.Responses.New(t.Context(), params)))
	require.NoError(t, err)
	params.Input.OfInputItemList = outputs
	adaptertest.Must(client.Responses.New(t.Context(), params))

	sent := requests()
	assert.Regexp(t, `^\[\{"type":"tool_search","execution":"client",.*"query"`, string(sent[0]["tools"]))
	assert.NotContains(t, string(sent[0]["tools"]), "chart")
	assert.JSONEq(t, `[
		{"type":"tool_search_output","call_id":"a","execution":"client","status":"completed","tools":[
			{"type":"namespace","name":"shop","description":"The shop.","tools":[
				{"type":"function","name":"chart","parameters":{"type":"object","properties":{}},"strict":false,"defer_loading":true}]}]},
		{"type":"function_call_output","call_id":"b","output":"{}","caller":{"type":"program","caller_id":"p"}}]`, string(sent[1]["input"]))
}

func TestResponsesWithNoStatusRunsNothingAfterAFailure(t *testing.T) {
	for _, failure := range []string{`"incomplete_details":{"reason":"max_output_tokens"}`, `"error":{"message":"Overloaded."}`} {
		reply := adaptertest.Decode[responses.Response](`{` + failure + `,"output":[` + functionCall("a", "echo", "{}") + `]}`)
		_, results := openaitool.ResponsesDispatch(t.Context(), adaptertest.NewDispatcher(), reply)
		require.Len(t, results, 1)
		assert.ErrorContains(t, results[0].Err, "cut off")
	}
}
