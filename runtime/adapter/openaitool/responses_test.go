package openaitool_test

import (
	"testing"

	"github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func functionCall(id, name, arguments string) string {
	return `{"type":"function_call","id":"item_` + id + `","call_id":"` + id + `","name":"` + name + `","arguments":` + encode(arguments) + `}`
}

func TestResponsesConversation(t *testing.T) {
	first := `{"type":"reasoning","id":"r","summary":[],"encrypted_content":"secret"},` +
		functionCall("a", "meet", "") + "," + functionCall("b", "meet", "{}") + "," +
		functionCall("c", "repeat", `{"word":"tea","count":9007199254740993}`) + "," + functionCall("d", "order", "{}")
	url, requests := serve(t, "/responses",
		`{"output":[`+first+`]}`,
		`{"output":[`+functionCall("e", "chart", "{}")+`]}`,
		`{"output":[{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}]}`)

	params := responses.ResponseNewParams{Model: "model"}
	params.Input.OfInputItemList = responses.ResponseInputParam{responses.ResponseInputItemParamOfMessage("Hello", "user")}
	answer, err := respond(t.Context(), newClient(url), newDispatcher(), params)
	require.NoError(t, err)
	assert.Equal(t, "Done.", answer)

	sent := requests()
	definition := sent[0].list("tools")[0]
	assert.JSONEq(t, `{"type":"function","name":"echo","description":"Repeats.","parameters":`+echoSchema+`,"strict":false}`, definition)
	assert.Contains(t, definition, echoProperties)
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
	defs := []tool.Definition{echo}
	sent := encode(must(openaitool.ResponsesStrictTools(defs)))
	assert.JSONEq(t, encode(must(provider.Definitions(provider.ResponsesStrict, defs))), sent)
	assert.Contains(t, sent, `"strict":true`)

	_, err := openaitool.ResponsesStrictTools([]tool.Definition{labels})
	assert.ErrorContains(t, err, "label: labels: strict mode cannot express a map")
}

func TestResponsesCutOffCallDoesNotRun(t *testing.T) {
	reply := decode[responses.Response](`{"output":[{"type":"function_call","call_id":"a","name":"echo","arguments":"","status":"incomplete"}]}`)
	_, results := openaitool.ResponsesDispatch(t.Context(), newDispatcher(), reply)
	require.Len(t, results, 1)
	assert.ErrorContains(t, results[0].Err, "cut off")
}

func TestResponsesResume(t *testing.T) {
	d := newDispatcher()
	_, results := openaitool.ResponsesDispatch(t.Context(), d, decode[responses.Response](`{"output":[`+functionCall("a", "refund", "{}")+`]}`))
	require.NotNil(t, results[0].Pending)
	results[0] = d.Resume(t.Context(), *results[0].Pending)
	assert.JSONEq(t, `[{"type":"function_call_output","call_id":"a","output":"Refunded."}]`, encode(openaitool.ResponsesInput(results)))
}
