package einotool

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/cloudwego/eino/callbacks"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Callback returns a handler that shows the tools the whole reply, which eino does not. Pass
// it to each run, or once to [callbacks.AppendGlobalHandlers]. It does not see agentic messages.
//
// With it, no call runs from a reply that was cut off, no write starts after one that
// timed out, and [tool.HaltOnFailure] holds. A reply whose calls share an ID does not
// pause for approval, after which eino would mix up their results.
//
// Without it, a call whose arguments never came runs as one with none, and a
// dispatcher with HaltOnFailure ends the run with an error.
func Callback() callbacks.Handler {
	return callbacks.NewHandlerBuilder().OnStartFn(func(ctx context.Context, info *callbacks.RunInfo, input callbacks.CallbackInput) context.Context {
		if message, ok := input.(*schema.Message); ok && info != nil && info.Component == compose.ComponentOfToolsNode {
			return context.WithValue(ctx, replyKey{}, &reply{Message: cmp.Or(message, new(schema.Message))})
		}
		return ctx
	}).Build()
}

type replyKey struct{}

// reply is what the calls of one message share.
type reply struct {
	*schema.Message
	batch tool.Batch
}

// dispatch runs the call that ctx belongs to.
func (a *adapter) dispatch(ctx context.Context, name, arguments string) (tool.Result, error) {
	call := tool.Call{ID: compose.GetToolCallID(ctx), Name: name, Arguments: []byte(arguments)}
	r, _ := ctx.Value(replyKey{}).(*reply)
	call = provider.CheckCall(a.format, r.stopReason(call.ID), call)
	if r == nil {
		if a.dispatcher.Settings().HaltOnFailure {
			return tool.Result{}, errors.New("einotool: tool.HaltOnFailure needs einotool.Callback() on the run, and messages that are not agentic")
		}
		return a.declineIfUnanswerable(ctx, a.dispatcher.Dispatch(ctx, call), false), nil
	}
	ctx = context.WithValue(ctx, replyKey{}, nil) // The tool may run an agent of its own.
	result := r.batch.Dispatch(ctx, a.dispatcher, call)
	return a.declineIfUnanswerable(ctx, result, r.repeatsAnID()), nil
}

// declineIfUnanswerable keeps a person from being asked where their answer could not run the call.
func (a *adapter) declineIfUnanswerable(ctx context.Context, result tool.Result, repeatsAnID bool) tool.Result {
	switch p := result.Pending; {
	case p == nil:
	case p.Via != "":
		return a.dispatcher.Decline(ctx, *p, "")
	case repeatsAnID:
		return a.dispatcher.Decline(ctx, *p, tool.ReasonSharedID)
	}
	return result
}

// resumeInBatch resumes p among the other approved calls of its reply.
func (a *adapter) resumeInBatch(ctx context.Context, p tool.Pending) tool.Result {
	r, _ := ctx.Value(replyKey{}).(*reply)
	if r == nil {
		return a.dispatcher.Resume(ctx, p)
	}
	return r.batch.Resume(context.WithValue(ctx, replyKey{}, nil), a.dispatcher, p)
}

// stopReason returns why the reply ended. It assumes a normal end if it cannot tell: r is nil
// or does not hold the call, or the model reports nothing about its replies, not even their usage.
func (r *reply) stopReason(callID string) string {
	if r == nil || r.ResponseMeta == nil || !slices.ContainsFunc(r.ToolCalls, func(c schema.ToolCall) bool { return c.ID == callID }) {
		return "stop"
	}
	return r.ResponseMeta.FinishReason
}

// repeatsAnID reports whether two calls have one ID, or none. Such a reply cannot pause: eino's
// checkpoint holds results by ID, so on resuming one call would get the result of the other.
func (r *reply) repeatsAnID() bool {
	ids := map[string]bool{}
	for _, call := range r.ToolCalls {
		ids[call.ID] = true
	}
	return len(ids) < len(r.ToolCalls)
}
