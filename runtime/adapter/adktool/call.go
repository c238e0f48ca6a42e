package adktool

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/session"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/internal/framework"
	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Keys of the session's state. Stored sessions hold pendingPrefix; the others last for one run.
const (
	pendingPrefix    = "toolgen:pending:"
	stopReasonPrefix = session.KeyPrefixTemp + "toolgen:stop_reason:"
	usesPrefix       = session.KeyPrefixTemp + "toolgen:uses:"
	streamingKey     = session.KeyPrefixTemp + "toolgen:streaming"
)

// run dispatches a call, or settles one that the user has answered. Its error is ADK's own.
func (s *toolset) run(ctx agent.Context, name string, args map[string]any) (tool.Result, error) {
	call := replies.FromMap(ctx.FunctionCallID(), name, args)
	caller, err := s.derive(ctx)
	if err != nil {
		call.Refusal = denial(call, "the caller could not be identified.")
		return s.dispatcher.Dispatch(ctx, call), nil
	}
	if answer := ctx.ToolConfirmation(); answer != nil {
		return s.settle(caller, ctx.State(), call, answer.Confirmed)
	}
	if reason, noted := stored(ctx.State(), stopReasonPrefix+call.ID); noted {
		call = replies.Guard(reason, []tool.Call{call})[0]
	}
	result := s.dispatcher.Dispatch(caller, call)
	if result.Pending == nil {
		return result, nil
	}
	// ADK would ask about every call with this ID, under one hint, and run again those that have run.
	if uses, _ := stored(ctx.State(), usesPrefix+call.ID); uses != "" && uses != "1" {
		return s.dispatcher.Decline(caller, *result.Pending, framework.SharedID), nil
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

const declined = "the user declined."

func (s *toolset) settle(ctx context.Context, state session.State, call tool.Call, confirmed bool) (result tool.Result, err error) {
	var p tool.Pending
	switch pending, asked := stored(state, pendingKey(call)); {
	case !asked:
		return s.settleForeign(ctx, call, confirmed), nil
	case json.Unmarshal([]byte(pending), &p) != nil:
		call.Refusal = &tool.Error{Kind: tool.KindDenied, Message: "The approval of this call was already answered, and the first answer stands."}
		return s.dispatcher.Dispatch(ctx, call), nil
	case confirmed:
		result = s.dispatcher.Resume(ctx, p)
	default:
		result = s.dispatcher.Decline(ctx, p, declined)
	}
	if isUnknown(result) { // It may be another dispatcher's.
		return result, nil
	}
	return result, state.Set(pendingKey(call), "")
}

// settleForeign takes the answer to a question that one of the agent's callbacks asked. The
// person has not seen a Pending, so it approves none, and ADK cannot ask again at this point.
func (s *toolset) settleForeign(ctx context.Context, call tool.Call, confirmed bool) tool.Result {
	if !confirmed {
		call.Refusal = denial(call, declined)
	}
	result := s.dispatcher.Dispatch(ctx, call)
	if result.Pending != nil {
		return s.dispatcher.Decline(ctx, *result.Pending, "it needs an approval of its own, and the agent had already asked for another.")
	}
	return result
}

func denial(call tool.Call, reason string) *tool.Error {
	return &tool.Error{Kind: tool.KindDenied, Message: "The call of " + call.Name + " was denied, and did not run: " + reason}
}

func isUnknown(result tool.Result) bool {
	return result.Err != nil && result.Err.Kind == tool.KindUnknownTool
}

// pendingKey covers the whole call. Some models reuse IDs, and the answer to one call must not approve another.
func pendingKey(call tool.Call) string {
	return fmt.Sprintf("%s%.16x", pendingPrefix, sha256.Sum256(fmt.Appendf(nil, "%q %q %s", call.ID, call.Name, call.Arguments)))
}

func stored(state session.State, key string) (text string, found bool) {
	value, _ := state.Get(key) // The error is that there is none.
	text, found = value.(string)
	return text, found
}

// noteReply keeps how a reply ended for its calls, which ADK runs whatever the reason, and how many of them have each ID.
func noteReply(ctx agent.Context, reply *model.LLMResponse, _ error) (*model.LLMResponse, error) {
	_, streaming := stored(ctx.State(), streamingKey)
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
	uses := map[string]int{}
	for _, part := range reply.Content.Parts {
		if part == nil || part.FunctionCall == nil {
			continue
		}
		id, state := part.FunctionCall.ID, ctx.State()
		uses[id]++
		if err := errors.Join(state.Set(stopReasonPrefix+id, string(reason)), state.Set(usesPrefix+id, strconv.Itoa(uses[id]))); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
