package adktool

import (
	"context"
	"encoding/json"
	"errors"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/session"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Reasons for a denial, which end a sentence for the model.
//
//nolint:revive,staticcheck // See above.
var (
	errUnidentified = errors.New("the caller could not be identified.")
	errDeclined     = errors.New(tool.ReasonUserDeclined)
	errUnreadable   = errors.New("a callback has given it arguments that JSON cannot hold.")
	errRepeated     = errors.New("this is not the first answer to its approval.")
	errOutdated     = errors.New("the answer was to an earlier call.")
)

// attempt is one time that ADK hands over a call: from the model's reply, or again with an answer.
type attempt struct {
	*toolset
	run    agent.Context
	caller context.Context
	given  *genai.FunctionCall
	call   tool.Call // refused if the caller is not identified

	earlier map[string]any // if set, the response that stays in place of this attempt's result
}

func (s *toolset) newAttempt(ctx agent.Context, name string, args map[string]any) *attempt {
	id := ctx.FunctionCallID()
	a := &attempt{toolset: s, run: ctx, given: &genai.FunctionCall{ID: id, Name: name, Args: args}, call: tool.Call{ID: id, Name: name}}
	var err error
	if a.call.Arguments, err = json.Marshal(args); err != nil {
		a.call = a.call.Refuse(errUnreadable)
	}
	if a.caller, err = s.derive(ctx); err != nil {
		a.caller, a.call = ctx, a.call.Refuse(errUnidentified)
	}
	return a
}

// complete dispatches the call, or takes the answer. Its error is ADK's own.
func (a *attempt) complete() (tool.Result, error) {
	if answer := a.run.ToolConfirmation(); answer != nil {
		return a.takeAnswer(answer.Confirmed)
	}
	stopReason, sharesID := replyOf(a.run)
	result := a.dispatch(stopReason, nil)
	switch p := result.Pending; {
	case p == nil:
		return result, nil
	case p.Via != "":
		return a.dispatcher.Decline(a.caller, *p, ""), nil
	case sharesID: // ADK would ask about every call with this ID, under one hint, and run again those that have run.
		return a.dispatcher.Decline(a.caller, *p, tool.ReasonSharedID), nil
	default:
		return result, a.ask(*p)
	}
}

// dispatch runs the call as ADK has it, unless refusal is set. Whatever the model, ADK has decoded the arguments as Gemini's SDK does.
func (a *attempt) dispatch(stopReason string, refusal error) tool.Result {
	return a.dispatcher.Dispatch(a.caller, provider.CheckCall(provider.Gemini, stopReason, a.call.Refuse(refusal)))
}

func (a *attempt) respond(result tool.Result) map[string]any {
	if a.earlier != nil {
		return a.earlier
	}
	return a.response(result)
}

func isUnknown(result tool.Result) bool {
	return result.Err != nil && result.Err.Kind == tool.KindUnknownTool
}

func stored(state session.State, key string) (text string, found bool) {
	value, _ := state.Get(key) // The error is that there is none.
	text, found = value.(string)
	return text, found
}

// invocationOf returns the context of the run, since a tool's own hides the session.
func invocationOf(ctx agent.Context) agent.Context {
	run, cancel := ctx.WithAgentCancel()
	cancel() // Only its fields are read.
	return run
}
