package einotool

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/cloudwego/eino/callbacks"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

type replyKey struct{}

// Callback returns a handler that keeps the calls of a reply from running unless
// it ended normally: eino does not tell a tool that its reply hit the token limit.
// Pass it to each run, or once to [callbacks.AppendGlobalHandlers].
//
// It also keeps a reply whose calls share an ID from pausing for approval,
// after which eino would mix up their results.
//
// Without it, arguments that are cut off are still refused, but a call whose
// arguments never came runs as one with none. It does not see agentic messages.
func Callback() callbacks.Handler {
	return callbacks.NewHandlerBuilder().OnStartFn(func(ctx context.Context, info *callbacks.RunInfo, input callbacks.CallbackInput) context.Context {
		if reply, ok := input.(*schema.Message); ok && info != nil && info.Component == compose.ComponentOfToolsNode {
			return context.WithValue(ctx, replyKey{}, reply)
		}
		return ctx
	}).Build()
}

// repeatsAnID reports whether two calls of the reply have one ID, or none. Such a reply cannot pause:
// eino's checkpoint holds results by ID, so on resuming one call would get the result of the other.
func repeatsAnID(ctx context.Context) bool {
	reply, _ := ctx.Value(replyKey{}).(*schema.Message)
	if reply == nil {
		return false
	}
	ids := map[string]bool{}
	for _, call := range reply.ToolCalls {
		ids[call.ID] = true
	}
	return len(ids) < len(reply.ToolCalls)
}

// call returns the call that ctx belongs to, marked if it must not run.
func (a *adapter) call(ctx context.Context, name, arguments string) tool.Call {
	call := tool.Call{ID: compose.GetToolCallID(ctx), Name: name, Arguments: []byte(arguments)}
	var decoded map[string]any
	if a.format == provider.Gemini && json.Unmarshal(call.Arguments, &decoded) == nil {
		call.Refusal = replies.FromMap(call.ID, name, decoded).Refusal // The model's SDK has read each number as a float64.
	}
	// A model that reports nothing about its replies, not even their usage, has no ResponseMeta.
	reply, _ := ctx.Value(replyKey{}).(*schema.Message)
	if reply != nil && reply.ResponseMeta != nil && slices.ContainsFunc(reply.ToolCalls, func(c schema.ToolCall) bool { return c.ID == call.ID }) {
		return replies.Guard(reply.ResponseMeta.FinishReason, []tool.Call{call})[0]
	}
	return call
}
