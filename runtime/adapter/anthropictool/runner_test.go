package anthropictool_test

import (
	"context"
	"encoding/json"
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
	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

func runnerParams() (params anthropic.BetaToolRunnerParams) {
	params.Model, params.MaxTokens = "model", 100
	params.Messages = []anthropic.BetaMessageParam{anthropic.NewBetaUserMessage(anthropic.NewBetaTextBlock("Hello"))}
	return params
}

func toolUse(id, name, input string) string {
	return `{"type":"tool_use","id":"` + id + `","name":"` + name + `","input":` + input + `}`
}

// runOnce has a runner answer one reply's calls. It returns the tools that it offered, and its answers by ID.
func runOnce(t *testing.T, d *tool.Dispatcher, others []anthropic.BetaTool, between func(*anthropic.BetaToolRunner), calls ...string) (string, map[string]string) {
	t.Helper()
	withID := func(reply string) string { return `{"id":"msg",` + reply[1:] }
	url, requests := adaptertest.Serve(t, "/v1/messages",
		withID(message("tool_use", "["+strings.Join(calls, ",")+"]")), withID(message("end_turn", `[{"type":"text","text":"Done."}]`)))
	client := newClient(url)
	runner, err := anthropictool.Toolbox{Dispatcher: d}.NewToolRunner(t.Context(), &client.Beta.Messages, others, runnerParams())
	require.NoError(t, err)
	adaptertest.Must(runner.NextMessage(t.Context()))
	if between != nil {
		between(runner)
	}
	assert.Equal(t, "Done.", adaptertest.Must(runner.RunToCompletion(t.Context())).Content[0].Text)

	sent, answers := requests(), map[string]string{}
	for _, message := range sent[1].List("messages") {
		for _, block := range adaptertest.Decode[struct{ Content []adaptertest.Request }](message).Content {
			answers[strings.Trim(string(block["tool_use_id"]), `"`)] = string(block["is_error"]) + string(block["content"])
		}
	}
	return string(sent[0]["tools"]), answers
}

// recorded returns the test tools, and the IDs of the calls as they come.
func recorded(opts ...tool.Option) (*tool.Dispatcher, *[]string) {
	ids := new([]string)
	return tool.NewDispatcher(adaptertest.NewDispatcher().Set(), append(opts,
		tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
			*ids = append(*ids, call.ID) // Writes run alone, which the race detector checks.
			return next(ctx)
		}))...), ids
}

func TestRunnerKeepsOrderAndDigits(t *testing.T) {
	var calls, want []string
	for i := range 12 {
		want = append(want, fmt.Sprint("c", i))
		calls = append(calls, toolUse(want[i], "repeat", fmt.Sprintf(`{"word":"%d","count":9007199254740993}`, i/2)))
	}
	d, ids := recorded()
	tools, answers := runOnce(t, d, nil, nil, calls...)
	assert.Equal(t, want, *ids)
	for i, id := range want {
		assert.Contains(t, answers[id], fmt.Sprintf(`{\"word\":\"%d\",\"count\":9007199254740993}`, i/2))
	}
	assert.Contains(t, tools, adaptertest.EchoSchema)
	assert.NotContains(t, tools, "repeat", "an alias is never shown")
}

func TestRunnerOverlapsReadsAndCarriesErrorsAndMedia(t *testing.T) {
	_, answers := runOnce(t, adaptertest.NewDispatcher(), nil, nil,
		toolUse("a", "meet", "{}"), toolUse("b", "meet", "{}"), toolUse("c", "order", "{}"), toolUse("d", "chart", "{}"))
	assert.Contains(t, answers["a"], `"met"`)
	assert.Regexp(t, `^true.*Out of stock`, answers["c"])
	assert.Regexp(t, `"cG5n".*"cGRm"`, answers["d"])
}

func TestRunnerRefusesCallsThatItCannotTellApart(t *testing.T) {
	_, answers := runOnce(t, adaptertest.NewDispatcher(), nil, nil,
		toolUse("a", "echo", `{"count":9007199254740993}`), toolUse("b", "echo", `{"count":9007199254740992}`),
		toolUse("c", "echo", `{"x":1},"toolset_name":"browser"`), toolUse("d", "echo", `{"x":2}`))
	assert.Regexp(t, `^true.*one at a time`, answers["a"])
	assert.Regexp(t, `^true.*one at a time`, answers["b"])
	assert.Regexp(t, `^true.*toolset`, answers["c"])
	assert.Contains(t, answers["d"], `{\"x\":2}`)
}

func TestRunnerDoesNotRunARemovedTool(t *testing.T) {
	d, ids := recorded()
	_, answers := runOnce(t, d, nil, func(r *anthropic.BetaToolRunner) { r.RemoveToolsByNames("order") },
		toolUse("a", "order", "{}"), toolUse("b", "echo", "{}"))
	assert.Equal(t, []string{"b"}, *ids)
	assert.Contains(t, answers["a"], "not found")
}

type ownTool string

func (o ownTool) Name() string      { return string(o) }
func (ownTool) Description() string { return "One's own." }

func (ownTool) InputSchema() anthropic.BetaToolInputSchemaParam {
	return anthropic.BetaToolInputSchemaParam{Properties: map[string]any{}}
}

func (ownTool) Execute(context.Context, json.RawMessage) ([]anthropic.BetaToolResultBlockParamContentUnion, error) {
	return []anthropic.BetaToolResultBlockParamContentUnion{{OfText: &anthropic.BetaTextBlockParam{Text: "mine"}}}, nil
}

func TestRunnerBesideOtherToolsAndOnDemand(t *testing.T) {
	d := tool.NewDispatcher(billing.NewTools(), tool.OnDemand(nil))
	tools, answers := runOnce(t, d, []anthropic.BetaTool{ownTool("own")}, nil,
		toolUse("a", "own", "{}"), toolUse("b", "search_tools", `{"query":"refund"}`), toolUse("c", "export_invoices", "{}"))
	assert.Regexp(t, `"own".*"search_tools".*"defer_loading":true`, tools)
	assert.NotRegexp(t, "call_tool|export_invoices", tools)
	assert.Contains(t, answers["a"], "mine")
	assert.JSONEq(t, `[{"type":"tool_reference","tool_name":"send_refund"}]`, answers["b"])
	assert.Regexp(t, `^true.*permission`, answers["c"])

	client := newClient("http://127.0.0.1")
	_, err := anthropictool.Toolbox{Dispatcher: d}.NewToolRunner(t.Context(), &client.Beta.Messages, []anthropic.BetaTool{ownTool("send_refund")}, runnerParams())
	assert.ErrorContains(t, err, `both have the name "send_refund"`)
}

func TestStreamingRunner(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		events := []string{`{"type":"message_start","message":{"id":"msg","role":"assistant","content":[]}}`}
		if body := string(adaptertest.Must(io.ReadAll(r.Body))); strings.Contains(body, "tool_result") {
			assert.Contains(t, body, `{\"count\":9007199254740993}`)
			events = append(events, `{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`)
		} else {
			events = append(events,
				`{"type":"content_block_start","index":0,"content_block":`+toolUse("a", "echo", "{}")+`}`,
				`{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"count\":9007199254740993}"}}`,
				`{"type":"content_block_stop","index":0}`, `{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`)
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range append(events, `{"type":"message_stop"}`) {
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", adaptertest.Decode[struct{ Type string }](event).Type, event)
		}
	}))
	defer server.Close()

	d, ids := recorded()
	client := newClient(server.URL)
	runner, err := anthropictool.Toolbox{Dispatcher: d}.NewToolRunnerStreaming(t.Context(), &client.Beta.Messages, nil, runnerParams())
	require.NoError(t, err)
	for events, err := range runner.AllStreaming(t.Context()) {
		require.NoError(t, err)
		for _, err := range events {
			require.NoError(t, err)
		}
	}
	assert.Equal(t, []string{"a"}, *ids)
	assert.Equal(t, anthropic.BetaStopReasonEndTurn, runner.LastMessage().StopReason)
}
