package adktool

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/session"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// pendingPrefix starts a key of the session's state. Stored sessions hold it.
const pendingPrefix = "toolgen:pending:"

// run dispatches a call, or resumes one that the user has answered. Its error is ADK's own.
func (s *toolset) run(ctx agent.Context, name string, args map[string]any) (tool.Result, error) {
	call := tool.Call{ID: ctx.FunctionCallID(), Name: name}
	var err error
	if call.Arguments, err = json.Marshal(args); err != nil {
		call = call.Refuse(tool.Invalid("", "they are not JSON"))
	}
	caller, err := s.derive(ctx)
	if err != nil {
		return s.dispatcher.Dispatch(ctx, call.Refuse(errUnidentified)), nil
	}
	// Whatever the model, ADK has decoded the arguments as Gemini's SDK does.
	if answer := ctx.ToolConfirmation(); answer != nil {
		return s.resume(caller, ctx.State(), provider.Guard(provider.Gemini, normalStop, call), answer.Confirmed)
	}
	stopReason, sharesID := replyOf(ctx)
	result := s.dispatcher.Dispatch(caller, provider.Guard(provider.Gemini, stopReason, call))
	if result.Pending == nil {
		return result, nil
	}
	// ADK would ask about every call with this ID, under one hint, and run again those that have run.
	if sharesID {
		return s.dispatcher.Decline(caller, *result.Pending, "it needs a person's approval, so call it again as the only call of a reply."), nil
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

// Reasons for a denial, which end a sentence for the model.
var (
	errUnidentified = errors.New("the caller could not be identified.") //nolint:revive,staticcheck // See above.
	errDeclined     = errors.New("the user declined.")                  //nolint:revive,staticcheck // See above.
)

func (s *toolset) resume(ctx context.Context, state session.State, call tool.Call, confirmed bool) (result tool.Result, err error) {
	var p tool.Pending
	switch pending, asked := stored(state, pendingKey(call)); {
	case !asked:
		return s.resumeForeign(ctx, call, confirmed), nil
	case json.Unmarshal([]byte(pending), &p) != nil:
		call.Refusal = &tool.Error{Kind: tool.KindDenied, Message: "The approval of this call was already answered, and the first answer stands."}
		return s.dispatcher.Dispatch(ctx, call), nil
	case confirmed:
		result = s.dispatcher.Resume(ctx, p)
	default:
		result = s.dispatcher.Decline(ctx, p, errDeclined.Error())
	}
	if isUnknown(result) { // It may be another dispatcher's.
		return result, nil
	}
	return result, state.Set(pendingKey(call), "")
}

// resumeForeign takes the answer to a question that one of the agent's callbacks asked. The
// person has not seen a Pending, so it approves none, and ADK cannot ask again at this point.
func (s *toolset) resumeForeign(ctx context.Context, call tool.Call, confirmed bool) tool.Result {
	if !confirmed {
		call = call.Refuse(errDeclined)
	}
	result := s.dispatcher.Dispatch(ctx, call)
	if result.Pending != nil {
		return s.dispatcher.Decline(ctx, *result.Pending, "it needs an approval of its own, and the agent had already asked for another.")
	}
	return result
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
