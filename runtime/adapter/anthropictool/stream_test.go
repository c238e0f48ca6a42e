package anthropictool_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
)

// toolStream returns the events of a reply that ends normally, with a call of echo for each input.
func toolStream(inputs ...string) []string {
	events := []string{`{"type":"message_start","message":{"id":"msg","role":"assistant","content":[]}}`}
	for i, input := range inputs {
		events = append(events, fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, i, toolUse(fmt.Sprint("c", i), "echo", "{}")))
		for _, piece := range []string{input[:len(input)/2], input[len(input)/2:]} {
			events = append(events, fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":{"type":"input_json_delta","partial_json":%q}}`, i, piece))
		}
		events = append(events, fmt.Sprintf(`{"type":"content_block_stop","index":%d}`, i))
	}
	return append(events, `{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`, `{"type":"message_stop"}`)
}

func TestAccumulateKeepsInvalidJSON(t *testing.T) {
	var reply anthropic.Message
	for _, event := range toolStream(`{"count":1}`, `{"word":"a "b" c"}`, ``) {
		require.NoError(t, anthropictool.Accumulate(&reply, *adaptertest.Decode[anthropic.MessageStreamEventUnion](event)))
	}
	_, results := anthropictool.Dispatch(t.Context(), adaptertest.NewDispatcher(), &reply)
	require.Len(t, results, 3)
	assert.Equal(t, `{"count":1}`, results[0].Text())
	assert.Regexp(t, `(?s)Invalid arguments for echo.*quote`, results[1].Text())
	assert.Equal(t, `{}`, results[2].Text())
	assert.JSONEq(t, `[{"role":"assistant","content":[`+toolUse("c0", "echo", `{"count":1}`)+`,`+toolUse("c1", "echo", `{}`)+`,`+toolUse("c2", "echo", `{}`)+`]}]`,
		adaptertest.Encode(anthropictool.Turn(&reply)))
}

// runStream has a streaming runner answer a call of echo for each input, and returns its answers by ID.
func runStream(t *testing.T, inputs ...string) map[string]string {
	outputs := make(chan map[string]string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		events := toolStream(inputs...)
		if body := string(adaptertest.Must(io.ReadAll(r.Body))); strings.Contains(body, "tool_result") {
			outputs <- answersIn(*adaptertest.Decode[adaptertest.Request](body))
			events = []string{events[0], `{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`, `{"type":"message_stop"}`}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", adaptertest.Decode[struct{ Type string }](event).Type, event)
		}
	}))
	defer server.Close()

	client := newClient(server.URL)
	runner, err := anthropictool.Toolbox{Dispatcher: adaptertest.NewDispatcher()}.NewToolRunnerStreaming(t.Context(), &client.Beta.Messages, nil, runnerParams())
	require.NoError(t, err)
	for events, err := range runner.AllStreaming(t.Context()) {
		require.NoError(t, err)
		for _, err := range events {
			require.NoError(t, err)
		}
	}
	require.Len(t, outputs, 1)
	return <-outputs
}

func TestStreamingRunner(t *testing.T) {
	outputs := runStream(t, `{"count":9007199254740993}`, ``)
	assert.Contains(t, outputs["c0"], `{\"count\":9007199254740993}`)
	assert.Contains(t, outputs["c1"], `"{}"`)
}

func TestStreamingRunnerRefusesInvalidJSON(t *testing.T) {
	outputs := runStream(t, `{"count":1}`, `{"word":"a "b" c"}`)
	assert.Contains(t, outputs["c0"], `{\"count\":1}`)
	assert.Regexp(t, `^true.*Invalid arguments for echo.*quote`, outputs["c1"])

	// The runner shows each of these as {}, and so could give one the answer to another.
	outputs = runStream(t, `{}`, `{"word":"a "b" c"}`, `{"word":`)
	require.Len(t, outputs, 3)
	for _, answer := range outputs {
		assert.Regexp(t, `^true.*one at a time`, answer)
	}
}
