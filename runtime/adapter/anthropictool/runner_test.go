package anthropictool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/stretchr/testify/assert"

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

// newRunner returns a runner whose model makes these calls in one reply, and is then done.
func newRunner(t *testing.T, d *tool.Dispatcher, others []anthropic.BetaTool, calls ...string) (*anthropic.BetaToolRunner, func() []adaptertest.Request) {
	withID := func(reply string) string { return `{"id":"msg",` + reply[1:] }
	url, requests := adaptertest.Serve(t, "/v1/messages",
		withID(message("tool_use", "["+strings.Join(calls, ",")+"]")), withID(message("end_turn", `[{"type":"text","text":"Done."}]`)))
	client := newClient(url)
	return adaptertest.Must(anthropictool.Toolbox{Dispatcher: d}.NewToolRunner(t.Context(), &client.Beta.Messages, others, runnerParams())), requests
}

// runOnce has a runner answer one reply's calls. It returns the tools that it offered, and its answers by ID.
func runOnce(t *testing.T, d *tool.Dispatcher, others []anthropic.BetaTool, between func(*anthropic.BetaToolRunner), calls ...string) (string, map[string]string) {
	t.Helper()
	runner, requests := newRunner(t, d, others, calls...)
	adaptertest.Must(runner.NextMessage(t.Context()))
	if between != nil {
		between(runner)
	}
	assert.Equal(t, "Done.", adaptertest.Must(runner.RunToCompletion(t.Context())).Content[0].Text)

	sent := requests()
	return string(sent[0]["tools"]), answersIn(sent[1])
}

func answersIn(request adaptertest.Request) map[string]string {
	outputs := map[string]string{}
	for _, message := range request.List("messages") {
		for _, block := range adaptertest.Decode[struct{ Content []adaptertest.Request }](message).Content {
			outputs[strings.Trim(string(block["tool_use_id"]), `"`)] = string(block["is_error"]) + string(block["content"])
		}
	}
	return outputs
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
	tools, outputs := runOnce(t, d, nil, nil, calls...)
	assert.Equal(t, want, *ids)
	for i, id := range want {
		assert.Contains(t, outputs[id], fmt.Sprintf(`{\"word\":\"%d\",\"count\":9007199254740993}`, i/2))
	}
	assert.Contains(t, tools, adaptertest.EchoSchema)
	assert.NotContains(t, tools, "repeat", "an alias is never shown")
}

func TestRunnerOverlapsReadsAndCarriesErrorsAndMedia(t *testing.T) {
	_, outputs := runOnce(t, adaptertest.NewDispatcher(), nil, nil,
		toolUse("a", "meet", "{}"), toolUse("b", "meet", "{}"), toolUse("c", "order", "{}"), toolUse("d", "chart", "{}"))
	assert.Contains(t, outputs["a"], `"met"`)
	assert.Regexp(t, `^true.*Out of stock`, outputs["c"])
	assert.Regexp(t, `"cG5n".*"cGRm"`, outputs["d"])
}

func TestRunnerRefusesCallsThatItCannotTellApart(t *testing.T) {
	_, outputs := runOnce(t, adaptertest.NewDispatcher(), nil, nil,
		toolUse("a", "echo", `{"count":9007199254740993}`), toolUse("b", "echo", `{"count":9007199254740992}`),
		toolUse("c", "echo", `{"x":1},"toolset_name":"browser"`), toolUse("d", "echo", `{"x":2}`))
	assert.Regexp(t, `^true.*one at a time`, outputs["a"])
	assert.Regexp(t, `^true.*one at a time`, outputs["b"])
	assert.Regexp(t, `^true.*toolset`, outputs["c"])
	assert.Contains(t, outputs["d"], `{\"x\":2}`)
}

func TestRunnerDoesNotRunARemovedTool(t *testing.T) {
	d, ids := recorded()
	_, outputs := runOnce(t, d, nil, func(r *anthropic.BetaToolRunner) { r.RemoveToolsByNames("order") },
		toolUse("a", "order", "{}"), toolUse("b", "echo", "{}"))
	assert.Equal(t, []string{"a", "b"}, *ids)
	assert.Contains(t, outputs["a"], "not found")
}

// runAfter is runOnce for a runner that change is given before its first request.
func runAfter(t *testing.T, d *tool.Dispatcher, change func(*anthropic.BetaToolRunner), calls ...string) map[string]string {
	t.Helper()
	runner, requests := newRunner(t, d, nil, calls...)
	change(runner)
	adaptertest.Must(runner.RunToCompletion(t.Context()))
	return answersIn(requests()[1])
}

func TestRemovedToolIsGoneUnderEveryName(t *testing.T) {
	d, _ := recorded(tool.OnDemand(nil), tool.Concurrency(1))
	outputs := runAfter(t, d, func(r *anthropic.BetaToolRunner) { r.RemoveToolsByNames("echo") },
		toolUse("a", "echo", "{}"), toolUse("b", "repeat", "{}"), toolUse("c", "call_tool", `{"name":"echo"}`),
		toolUse("d", "search_tools", `{"query":"echo"}`))
	assert.Regexp(t, `^true.*not found`, outputs["a"])
	assert.Regexp(t, `^true.*no longer`, outputs["b"])
	assert.Regexp(t, `^true.*no longer`, outputs["c"])
	assert.Contains(t, outputs["d"], "No tool matches")
}

func TestRunnerShowsUnknownNamesToTheDispatcher(t *testing.T) {
	d, ids := recorded(tool.HaltOnFailure(), tool.Concurrency(1))
	_, outputs := runOnce(t, d, nil, nil, toolUse("a", "ordr", "{}"), toolUse("b", "echo", "{}"))
	assert.Equal(t, []string{"a", "b"}, *ids)
	assert.Regexp(t, `^true.*an earlier call`, outputs["b"])

	d, ids = recorded()
	runOnce(t, d, nil, nil, toolUse("a", "ordr", "{}"))
	assert.Equal(t, []string{"a"}, *ids)
}

func TestOtherToolsAreNotUnknown(t *testing.T) {
	d, ids := recorded(tool.HaltOnFailure())
	runOnce(t, d, []anthropic.BetaTool{ownTool("own")}, nil, toolUse("a", "own", "{}"), toolUse("b", "echo", "{}"))
	outputs := runAfter(t, d, func(r *anthropic.BetaToolRunner) { r.AddTools(ownTool("added"), ownTool("order")) },
		toolUse("c", "added", "{}"), toolUse("d", "order", "{}"), toolUse("e", "echo", "{}"))
	assert.Equal(t, []string{"b", "e"}, *ids)
	assert.Contains(t, outputs["d"], "mine")
	assert.Contains(t, outputs["e"], `"{}"`)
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
	tools, outputs := runOnce(t, d, []anthropic.BetaTool{ownTool("own")}, nil,
		toolUse("a", "own", "{}"), toolUse("b", "search_tools", `{"query":"refund"}`), toolUse("c", "export_invoices", "{}"))
	assert.Regexp(t, `"own".*"search_tools".*"defer_loading":true`, tools)
	assert.NotRegexp(t, "call_tool|export_invoices", tools)
	assert.Contains(t, outputs["a"], "mine")
	assert.JSONEq(t, `[{"type":"tool_reference","tool_name":"send_refund"}]`, outputs["b"])
	assert.Regexp(t, `^true.*permission`, outputs["c"])

	client := newClient("http://127.0.0.1")
	_, err := anthropictool.Toolbox{Dispatcher: d}.NewToolRunner(t.Context(), &client.Beta.Messages, []anthropic.BetaTool{ownTool("send_refund")}, runnerParams())
	assert.ErrorContains(t, err, `both have the name "send_refund"`)
}
