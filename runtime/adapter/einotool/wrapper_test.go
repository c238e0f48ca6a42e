package einotool_test

import (
	"context"
	"testing"

	eino "github.com/cloudwego/eino/components/tool"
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

// askFirst asks before every call, and keeps the call's arguments as its state, as eino's examples of approval do.
func askFirst(next compose.InvokableToolEndpoint) compose.InvokableToolEndpoint {
	return func(ctx context.Context, input *compose.ToolInput) (*compose.ToolOutput, error) {
		interrupted, _, arguments := eino.GetInterruptState[string](ctx)
		if !interrupted {
			return nil, eino.StatefulInterrupt(ctx, "Use a tool?", input.Arguments)
		}
		input.Arguments = arguments
		return next(ctx, input)
	}
}

// wrappedRun takes one call through askFirst, and gives each interrupt the next of answers.
func wrappedRun(t *testing.T, d *tool.Dispatcher, call schema.ToolCall, answers ...any) (result string, questions []any) {
	g := newGraph(t, &compose.ToolsNodeConfig{ToolCallMiddlewares: []compose.ToolMiddleware{{Invokable: askFirst}}}, d, provider.OpenAI)
	options := []compose.Option{compose.WithCheckPointID("chat"), compose.WithCallbacks(einotool.Callback())}
	messages, err := g.Invoke(t.Context(), reply(call), options...)
	for _, answer := range answers {
		info, interrupted := compose.ExtractInterruptInfo(err)
		require.True(t, interrupted, "%v", err)
		require.Len(t, info.InterruptContexts, 1)
		questions = append(questions, info.InterruptContexts[0].Info)
		messages, err = g.Invoke(compose.ResumeWithData(t.Context(), info.InterruptContexts[0].ID, answer), nil, options...)
	}
	require.NoError(t, err)
	return messages[0].Content, questions
}

func TestInsideAWrapperThatInterrupts(t *testing.T) {
	service := fixture.New()
	d := tool.NewDispatcher(fixture.NewTools(service))
	result, _ := wrappedRun(t, d, toolCall("a", "buy", `{"item_id":1}`), "yes")
	assert.Contains(t, result, "bought")

	result, _ = wrappedRun(t, d, toolCall("a", "refund", `{"item_id":2}`), tool.Approve, tool.Deny)
	assert.Contains(t, result, "declined", "the wrapper's answer approves no Pending")

	_, questions := wrappedRun(t, d, toolCall("a", "refund", `{"item_id":3}`), "yes", tool.Defer, tool.Approve)
	assert.IsType(t, einotool.Approval{}, questions[1])
	assert.Equal(t, []string{"bought 1 of 1 for ", "refunded 1 of 3 for "}, service.Log())
}

func TestArgumentsAreNeverTakenForAPending(t *testing.T) {
	service := fixture.New()
	d := tool.NewDispatcher(fixture.NewTools(service))
	p := d.Dispatch(t.Context(), tool.Call{ID: "a", Name: "refund", Arguments: []byte(`{"item_id":1}`)}).Pending
	result, _ := wrappedRun(t, d, toolCall("a", "buy", adaptertest.Encode(p)), tool.Approve)
	assert.Contains(t, result, "Invalid arguments for buy")
	assert.Empty(t, service.Log())
}
