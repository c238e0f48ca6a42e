package einotool_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/einotool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func invoke(ctx context.Context, g graph, message *schema.Message) ([]*schema.Message, error) {
	return g.Invoke(ctx, message, compose.WithCheckPointID("chat"), compose.WithCallbacks(einotool.Callback()))
}

// waitingIn returns the one interrupt of a run.
func waitingIn(t *testing.T, err error) (id string, approval einotool.Approval) {
	t.Helper()
	info, interrupted := compose.ExtractInterruptInfo(err)
	require.True(t, interrupted, "%v", err)
	require.Len(t, info.InterruptContexts, 1)
	return info.InterruptContexts[0].ID, info.InterruptContexts[0].Info.(einotool.Approval)
}

func TestARefusedAnswerInterruptsAgain(t *testing.T) {
	secondPerson := tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if call.Reviewer == tool.Principal(ctx) {
			return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Not your own.\u202e"}}
		}
		return next(ctx)
	})
	service, ann := fixture.New(), tool.WithPrincipal(t.Context(), "ann")
	d := tool.NewDispatcher(fixture.NewTools(service), tool.KeepApprovals(tool.MemoryStore()), secondPerson)
	g := newGraph(t, new(compose.ToolsNodeConfig), d, provider.OpenAI)
	_, err := invoke(ann, g, reply(toolCall("a", "buy", `{"item_id":1}`), toolCall("b", "refund", `{"item_id":2}`)))
	id, first := waitingIn(t, err)
	answer := func(ctx context.Context, decision tool.Decision) (again einotool.Approval) {
		_, err := invoke(compose.ResumeWithData(ctx, id, decision), g, nil)
		id, again = waitingIn(t, err)
		assert.Equal(t, first.Pending.Checksum, again.Pending.Checksum)
		return again
	}
	assert.Contains(t, answer(tool.WithPrincipal(ann, "bob"), tool.Approve).Refusal, "someone else")
	refused := answer(tool.WithReviewer(ann, "ann"), tool.Approve)
	assert.Equal(t, first.String()+"\n\n"+`The last answer was refused: "Not your own.\u202e"`, refused.String())
	assert.Equal(t, refused.Refusal, answer(ann, tool.Defer).Refusal)

	results := adaptertest.Must(invoke(compose.ResumeWithData(tool.WithReviewer(ann, "grace"), id, tool.Approve), g, nil))
	assert.Contains(t, results[1].Content, "refunded")
	assert.Equal(t, []string{"bought 1 of 1 for ann", "refunded 1 of 2 for ann"}, service.Log())
}

func TestDispatchersThatShareAStore(t *testing.T) {
	service, config, keep := fixture.New(), new(compose.ToolsNodeConfig), tool.KeepApprovals(tool.MemoryStore())
	require.NoError(t, einotool.AddTools(t.Context(), config, tool.NewDispatcher(fixture.NewTools(service), keep, tool.OnDemand(nil)), provider.OpenAI))
	g := newGraph(t, config, tool.NewDispatcher(adaptertest.Must(fixture.NewTools(fixture.New()).Prefix("other_")), keep), provider.OpenAI)
	_, err := invoke(t.Context(), g, reply(toolCall("a", "refund", `{"item_id":1}`)))
	id, _ := waitingIn(t, err)
	adaptertest.Must(invoke(compose.ResumeWithData(t.Context(), id, tool.Approve), g, nil))
	assert.Len(t, service.Log(), 1)
}

func TestAnInterruptsTextHasNoSecret(t *testing.T) {
	var logged []string
	logging := func(next compose.InvokableToolEndpoint) compose.InvokableToolEndpoint {
		return func(ctx context.Context, input *compose.ToolInput) (*compose.ToolOutput, error) {
			output, err := next(ctx, input)
			logged = append(logged, fmt.Sprint(err))
			return output, err
		}
	}
	config := &compose.ToolsNodeConfig{ToolCallMiddlewares: []compose.ToolMiddleware{{Invokable: logging}}}
	g := newGraph(t, config, tool.NewDispatcher(fixture.NewTools(fixture.New())), provider.OpenAI)
	_, err := invoke(t.Context(), g, reply(toolCall("a", "unlock", `{"number":"42","pin":"open sesame"}`)))
	_, approval := waitingIn(t, err)
	assert.Equal(t, []string{"einotool: unlock waits for approval"}, logged)
	assert.NotContains(t, fmt.Sprintf("%v %+v", err, approval), "open sesame")
}

func TestNobodyIsAskedForAnotherDispatcher(t *testing.T) {
	sandbox := tool.NewDispatcher(fixture.NewTools(fixture.New()))
	forward := adaptertest.Must(tool.Dynamic(tool.Definition{Name: "sandbox"}, func(ctx context.Context, arguments []byte) (tool.Result, error) {
		return sandbox.Dispatch(ctx, tool.Call{Name: "refund", Arguments: arguments}), nil
	}))
	g := newGraph(t, new(compose.ToolsNodeConfig), tool.NewDispatcher(adaptertest.Must(tool.Join(forward, fixture.NewTools(fixture.New())))), provider.OpenAI)
	for _, options := range [][]compose.Option{nil, {compose.WithCallbacks(einotool.Callback())}} {
		results, err := g.Invoke(t.Context(), reply(toolCall("a", "sandbox", `{"item_id":1}`)), options...)
		require.NoError(t, err)
		assert.Contains(t, results[0].Content, "another dispatcher")
	}
}

func TestNoApprovedWriteFollowsOneThatTimedOut(t *testing.T) {
	service := fixture.New()
	tools := adaptertest.Must(fixture.NewTools(service).Edit(func(def *tool.Definition) { def.NeedsApproval = true }))
	g := newGraph(t, new(compose.ToolsNodeConfig), tool.NewDispatcher(tools), provider.OpenAI)
	_, err := invoke(t.Context(), g, reply(toolCall("a", "stall", `{}`), toolCall("b", "clear", `{}`)))
	info, interrupted := compose.ExtractInterruptInfo(err)
	require.True(t, interrupted, "%v", err)
	answers := map[string]any{}
	for _, interrupt := range info.InterruptContexts {
		answers[interrupt.ID] = tool.Approve
	}
	results := adaptertest.Must(invoke(compose.BatchResumeWithData(t.Context(), answers), g, nil))
	assert.Contains(t, results[1].Content, "an earlier call of this turn did not finish")
	assert.Empty(t, service.Log())
}
