package adktool

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/session"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Keys of the session's state. Stored sessions hold pendingPrefix; the others last for one run.
const (
	pendingPrefix    = "toolgen:pending:"
	stopReasonPrefix = session.KeyPrefixTemp + "toolgen:stop_reason:"
	streamingKey     = session.KeyPrefixTemp + "toolgen:streaming"
)

// run dispatches a call, or settles one that the user has answered. Its error is ADK's own.
func (s *toolset) run(ctx agent.Context, name string, args map[string]any) (tool.Result, error) {
	call := replies.FromMap(ctx.FunctionCallID(), name, args)
	caller, err := s.derive(ctx)
	if err != nil {
		call.Refusal = &tool.Error{Kind: tool.KindDenied, Message: "The call of " + name + " was denied, and did not run: the caller could not be identified."}
		return s.dispatcher.Dispatch(ctx, call), nil
	}
	if ctx.ToolConfirmation() != nil {
		return s.settle(ctx, caller, call)
	}
	if reason, noted := stored(ctx, stopReasonPrefix+call.ID); noted {
		call = replies.Guard(reason, []tool.Call{call})[0]
	}
	result := s.dispatcher.Dispatch(caller, call)
	if result.Pending == nil {
		return result, nil
	}
	// The confirmation's payload comes back from the client, so the Pending is kept here.
	pending, err := json.Marshal(result.Pending)
	if err == nil {
		err = ctx.State().Set(pendingKey(call), string(pending))
	}
	if err == nil {
		err = ctx.RequestConfirmation(result.Pending.Display(), nil)
	}
	return result, err
}

func (s *toolset) settle(ctx agent.Context, caller context.Context, call tool.Call) (tool.Result, error) { //nolint:revive // Both are contexts.
	var p tool.Pending
	if pending, _ := stored(ctx, pendingKey(call)); json.Unmarshal([]byte(pending), &p) != nil {
		call.Refusal = &tool.Error{Kind: tool.KindDenied, Message: "This call of " + call.Name + " is not waiting for approval. If it was answered before, that answer stands."}
		return s.dispatcher.Dispatch(caller, call), nil
	}
	if err := ctx.State().Set(pendingKey(call), ""); err != nil {
		return tool.Result{}, err
	}
	if ctx.ToolConfirmation().Confirmed {
		return s.dispatcher.Resume(caller, p), nil
	}
	return s.dispatcher.Decline(caller, p, "the user declined."), nil
}

// pendingKey covers the whole call. Some models reuse IDs, and the answer to one call must not approve another.
func pendingKey(call tool.Call) string {
	return fmt.Sprintf("%s%.16x", pendingPrefix, sha256.Sum256(fmt.Appendf(nil, "%q %q %s", call.ID, call.Name, call.Arguments)))
}

func stored(ctx agent.Context, key string) (text string, found bool) {
	value, _ := ctx.State().Get(key) // The error is that there is none.
	text, found = value.(string)
	return text, found
}

// noteStopReason keeps how a reply ended for its calls, which ADK runs whatever the reason.
func noteStopReason(ctx agent.Context, reply *model.LLMResponse, _ error) (*model.LLMResponse, error) {
	_, streaming := stored(ctx, streamingKey)
	switch {
	case reply == nil || reply.Content == nil || reply.Partial && streaming:
		return nil, nil
	case reply.Partial:
		return nil, ctx.State().Set(streamingKey, "")
	}
	reason := reply.FinishReason
	// Only a stream can break off with no reason. ADK's OpenAI model streams whole calls, and never specifies one.
	if reason == "" && !streaming || reason == genai.FinishReasonUnspecified {
		reason = genai.FinishReasonStop
	}
	for _, part := range reply.Content.Parts {
		if part == nil || part.FunctionCall == nil {
			continue
		}
		if err := ctx.State().Set(stopReasonPrefix+part.FunctionCall.ID, string(reason)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
