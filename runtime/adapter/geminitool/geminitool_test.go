package geminitool_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/geminitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func turn(parts string) string { return `{"role":"model","parts":[` + parts + `]}` }

func candidate(parts string) *genai.Candidate {
	return adaptertest.Decode[genai.Candidate](`{"finishReason":"STOP","content":` + turn(parts) + `}`)
}

func TestConversation(t *testing.T) {
	first := turn(`
		{"functionCall":{"id":"a","name":"meet"},"thoughtSignature":"c2ln"},
		{"functionCall":{"id":"b","name":"meet"}},
		{"functionCall":{"id":"c","name":"repeat","args":{"word":"tea","count":1000000000000}}},
		{"functionCall":{"id":"d","name":"order"}}`)
	second := turn(`{"functionCall":{"name":"chart"}}`)
	url, requests := adaptertest.Serve(t, "/v1beta/models/model:generateContent",
		`{"candidates":[{"finishReason":"STOP","content":`+first+`}]}`,
		`{"candidates":[{"finishReason":"STOP","content":`+second+`}]}`,
		`{"candidates":[{"finishReason":"STOP","content":`+turn(`{"text":"Done."}`)+`}]}`)
	client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: "dummy", HTTPOptions: genai.HTTPOptions{BaseURL: url, APIVersion: "v1beta"},
	})
	require.NoError(t, err)

	d := adaptertest.NewDispatcher()
	answer, err := converse(t.Context(), client, d, "model", new(genai.Text("Hello")))
	require.NoError(t, err)
	assert.Equal(t, "Done.", answer)

	sent := requests()
	declarations := adaptertest.Encode(adaptertest.Must(provider.Definitions(provider.Gemini, d.Definitions(t.Context()))))
	assert.JSONEq(t, `[{"functionDeclarations":`+declarations+`}]`, string(sent[0]["tools"]))
	assert.Contains(t, string(sent[0]["tools"]), `"propertyOrdering":["word","count"]`)
	assert.JSONEq(t, `[
		{"role":"user","parts":[{"text":"Hello"}]},
		`+first+`,
		{"role":"user","parts":[
			{"functionResponse":{"id":"a","name":"meet","response":{"output":"met"}}},
			{"functionResponse":{"id":"b","name":"meet","response":{"output":"met"}}},
			{"functionResponse":{"id":"c","name":"repeat","response":{"output":{"word":"tea","count":1000000000000}}}},
			{"functionResponse":{"id":"d","name":"order","response":{"error":"order failed: Out of stock."}}}]},
		`+second+`,
		{"role":"user","parts":[{"functionResponse":{"name":"chart",
			"response":{"output":"Sales\n[audio: audio/wav, 3 bytes, not shown]"},
			"parts":[{"inlineData":{"mimeType":"image/png","data":"cG5n"}},{"inlineData":{"mimeType":"application/pdf","data":"cGRm"}}]}}]}]`,
		string(sent[2]["contents"]))
}

func TestTools(t *testing.T) {
	assert.Nil(t, adaptertest.Must(geminitool.Tools(nil)), "a tool with no declarations is not a valid tool")
	assert.Len(t, adaptertest.Must(geminitool.Tools([]tool.Definition{adaptertest.Echo, adaptertest.Labels}))[0].FunctionDeclarations, 2)

	var defs []tool.Definition
	for i := range 513 {
		defs = append(defs, tool.Definition{Name: "t" + strconv.Itoa(i), InputSchema: adaptertest.EchoSchema})
	}
	_, err := geminitool.Tools(defs)
	assert.ErrorContains(t, err, "Gemini takes 512")
}

func TestRoundedIntegerDoesNotRun(t *testing.T) {
	outputs, results := geminitool.Dispatch(t.Context(), adaptertest.NewDispatcher(), candidate(`
		{"functionCall":{"id":"a","name":"echo","args":{"a/b":[1,9007199254740993]}}},
		{"functionCall":{"id":"b","name":"repeat","args":{"count":9007199254740991,"mass":1e30}}},
		{"functionCall":{"id":"c","name":"echo","args":{"count":-9223372036854775807}}}`))
	require.Len(t, results, 3)
	assert.ErrorContains(t, results[0].Err, "/a~1b/1: a number this large loses digits")
	assert.Equal(t, `{"count":9007199254740991,"mass":1e+30}`, results[1].Text())
	assert.Equal(t, "echo", results[1].Name)
	assert.Equal(t, tool.KindInvalidArguments, results[2].Err.Kind)
	for i, id := range []string{"a", "b", "c"} {
		assert.Equal(t, id, outputs[0].Parts[i].FunctionResponse.ID)
	}
}

func TestLargeIntegerInResultStaysExact(t *testing.T) {
	contents := geminitool.Contents([]tool.Result{tool.JSONResult([]byte(`{"id":9007199254740993}`))})
	assert.Equal(t, `{"id":9007199254740993}`, contents[0].Parts[0].FunctionResponse.Response["output"])
}

func TestPartOfStreamedCallDoesNotRun(t *testing.T) {
	reply := candidate(`{"functionCall":{"name":"echo","willContinue":true},"thoughtSignature":"c2ln"}`)
	assert.JSONEq(t, `[`+turn(`{"functionCall":{"name":"echo"},"thoughtSignature":"c2ln"}`)+`]`, adaptertest.Encode(geminitool.Turn(reply)))
	_, results := geminitool.Dispatch(t.Context(), adaptertest.NewDispatcher(), reply)
	assert.ErrorContains(t, results[0].Err, "cut off")
}

func TestFinishReasonIsRead(t *testing.T) {
	for reason, want := range map[genai.FinishReason]string{"": "cut off", genai.FinishReasonMaxTokens: "cut off", genai.FinishReasonSafety: "SAFETY"} {
		reply := candidate(`{"functionCall":{"name":"echo"}}`)
		reply.FinishReason = reason
		_, results := geminitool.Dispatch(t.Context(), adaptertest.NewDispatcher(), reply)
		assert.ErrorContains(t, results[0].Err, want)
	}
}

func TestResponseFormat(t *testing.T) {
	assert.JSONEq(t, string(adaptertest.Must(provider.ResponseFormat(provider.Gemini, adaptertest.Echo))),
		adaptertest.Encode(adaptertest.Must(geminitool.ResponseFormat(adaptertest.Echo))))
}

func TestBlockedReply(t *testing.T) {
	outputs, results := geminitool.Dispatch(t.Context(), adaptertest.NewDispatcher(), &genai.Candidate{FinishReason: genai.FinishReasonSafety})
	assert.Empty(t, outputs)
	assert.Empty(t, results)
}

func TestResumeAnswersByTheNameThatWasCalled(t *testing.T) {
	d := tool.NewDispatcher(adaptertest.NewDispatcher().Set(), tool.OnDemand(nil))
	_, results := geminitool.Dispatch(t.Context(), d, candidate(`{"functionCall":{"id":"a","name":"call_tool","args":{"name":"refund"}}}`))
	require.NotNil(t, results[0].Pending)
	results[0] = d.Resume(t.Context(), *results[0].Pending)
	assert.JSONEq(t, `[{"role":"user","parts":[{"functionResponse":{"id":"a","name":"call_tool","response":{"output":"Refunded."}}}]}]`,
		adaptertest.Encode(geminitool.Contents(results)))
}
