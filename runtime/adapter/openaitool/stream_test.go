package openaitool_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func gather(deltas ...string) (completion openai.ChatCompletion) {
	for _, delta := range deltas {
		openaitool.ChatAccumulate(&completion, *adaptertest.Decode[openai.ChatCompletionChunk](`{"choices":[{"delta":` + delta + `}]}`))
	}
	for _, chunk := range []string{`{"choices":[{"finish_reason":"stop"}]}`, `{"choices":[{"finish_reason":null}],"usage":{"total_tokens":7}}`} {
		openaitool.ChatAccumulate(&completion, *adaptertest.Decode[openai.ChatCompletionChunk](chunk))
	}
	return completion
}

// The random conversations have the streams that are common. These are the rest.
func TestChatAccumulateKeepsCallsApart(t *testing.T) {
	piece := func(index int, id, name, arguments string) string {
		return fmt.Sprintf(`{"tool_calls":[{"index":%d,"id":%q,"function":{"name":%q,"arguments":%q}}]}`, index, id, name, arguments)
	}
	for name, c := range map[string]struct{ deltas, want []string }{
		"interleaved":          {[]string{piece(0, "a", "f", "{"), piece(1, "b", "g", "["), piece(0, "", "", "}"), piece(1, "", "", "]")}, []string{"a f {}", "b g []"}},
		"interleaved by ID":    {[]string{piece(0, "a", "f", "{"), piece(0, "b", "g", "["), piece(0, "a", "", "}"), piece(0, "b", "", "]")}, []string{"a f {}", "b g []"}},
		"a name in pieces":     {[]string{piece(0, "a", "delete", ""), piece(0, "", "_draft", "{}")}, []string{"a delete_draft {}"}},
		"an ID for each piece": {[]string{piece(0, "a", "f", "{"), piece(0, "b", "", "}")}, []string{"a f {}"}},
		"an index for each":    {[]string{piece(0, "a", "f", "{"), piece(1, "", "", "}"), piece(2, "", "", "")}, []string{"a f {}"}},
		"no arguments":         {[]string{piece(0, "a", "f", ""), piece(0, "b", "f", "")}, []string{"a f ", "b f "}},
		"arguments twice":      {[]string{piece(0, "a", "f", "{}"), piece(0, "", "", "{}")}, []string{"a f {}{}"}},
	} {
		var got []string
		for _, call := range gather(c.deltas...).Choices[0].Message.ToolCalls {
			got = append(got, call.ID+" "+call.Function.Name+" "+call.Function.Arguments)
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestChatAccumulateKeepsWhatAServerAdds(t *testing.T) {
	completion := gather(`{"reasoning_content":"Let \"","channel":"analysis","reasoning_details":[{"a":1}]}`, `{"reasoning_content":"me.","reasoning_details":[]}`,
		`{"content":"Hi","reasoning_content":null,"reasoning_details":[{"b":2}]}`,
		`{"tool_calls":[{"id":"c","type":"custom","custom":{"name":"sql","input":"SELECT"}}]}`, `{"tool_calls":[{"custom":{"input":" 1"}}]}`)
	assert.JSONEq(t, `[{"role":"assistant","content":"Hi","reasoning_content":"Let \"me.","reasoning_details":[{"a":1},{"b":2}],
		"tool_calls":[{"id":"c","type":"custom","custom":{"name":"sql","input":"SELECT 1"}}]}]`, adaptertest.Encode(openaitool.ChatTurn(completion.Choices[0])))
	assert.Equal(t, "stop", completion.Choices[0].FinishReason)
	assert.EqualValues(t, 7, completion.Usage.TotalTokens)
}

func TestChatAssumeComplete(t *testing.T) {
	reply := *adaptertest.Decode[openai.ChatCompletionChoice](`{"finish_reason":null,"message":{"tool_calls":[` + chatCall("a", "echo", "{}") + `,` + chatCall("b", "echo", "") + `]}}`)
	_, results, err := openaitool.ChatToolbox{Dispatcher: adaptertest.NewDispatcher(), AssumeComplete: true}.Dispatch(t.Context(), reply)
	require.NoError(t, err)
	assert.Equal(t, "{}", results[0].Text())
	assert.Contains(t, results[1].Text(), "cut off")
}

func TestChatRecover(t *testing.T) {
	const failure = `{"error":{"code":"tool_use_failed","failed_generation":"<function=echo>{\"count\":1}</function>"}}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if adaptertest.Decode[struct{ Stream bool }](string(adaptertest.Must(io.ReadAll(r.Body)))).Stream {
			fmt.Fprintf(w, "data: %s\n\n", failure)
		} else {
			http.Error(w, failure, http.StatusBadRequest)
		}
	}))
	defer server.Close()
	client := newClient(server.URL)
	_, refused := client.Chat.Completions.New(t.Context(), openai.ChatCompletionNewParams{})
	stream := client.Chat.Completions.NewStreaming(t.Context(), openai.ChatCompletionNewParams{})
	require.False(t, stream.Next())

	for _, err := range []error{refused, stream.Err()} {
		reply := adaptertest.Must(openaitool.ChatRecover(err)).Choices[0]
		_, results := openaitool.ChatDispatch(t.Context(), adaptertest.NewDispatcher(), reply)
		assert.Equal(t, `{"count":1}`, results[0].Text())
		assert.JSONEq(t, `[{"role":"assistant","tool_calls":[`+chatCall(results[0].ID, "echo", `{"count":1}`)+`]}]`, adaptertest.Encode(openaitool.ChatTurn(reply)))
	}
	_, err := openaitool.ChatRecover(io.EOF)
	assert.Equal(t, io.EOF, err)
}

func TestResponsesAccumulateUpToAnError(t *testing.T) {
	var reply responses.Response
	add := func(event string) error {
		return openaitool.ResponsesAccumulate(&reply, *adaptertest.Decode[responses.ResponseStreamEventUnion](event))
	}
	require.NoError(t, add(`{"type":"response.output_item.done","item":`+functionCall("a", "echo", "{}")+`}`))
	require.NoError(t, add(`{"type":"response.output_item.added","output_index":1,"item":{"type":"message","id":"m"}}`))
	require.NoError(t, add(`{"type":"response.output_text.delta","output_index":1,"item_id":"other","delta":"One mo"}`))
	_, results := openaitool.ResponsesDispatch(t.Context(), adaptertest.NewDispatcher(), &reply)
	assert.Contains(t, results[0].Text(), "cut off")
	assert.Equal(t, "One mo", reply.OutputText())
	assert.ErrorContains(t, add(`{"type":"error","message":"Overloaded."}`), "Overloaded.")
}

func TestResponsesTrimMedia(t *testing.T) {
	large := tool.ContentResult(tool.File("a.pdf", "application/pdf", make([]byte, 16<<20+1)))
	input := slices.Concat(openaitool.ResponsesInput([]tool.Result{large}), openaitool.ResponsesInput([]tool.Result{large}))
	openaitool.ResponsesTrimMedia(input)
	require.NotNil(t, input[0].OfFunctionCallOutput.Output.OfResponseFunctionCallOutputItemArray[0].OfInputText)
	assert.Contains(t, adaptertest.Encode(input[0]), "removed to make room")
	assert.True(t, input[1].OfFunctionCallOutput.Output.OfResponseFunctionCallOutputItemArray[0].OfInputFile != nil)
}
