package adktool

import (
	"slices"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/session"
	"google.golang.org/genai"
)

// Keys of the session's state that last for one run.
const (
	stopReasonPrefix = session.KeyPrefixTemp + "toolgen:stop_reason:"
	streamingKey     = session.KeyPrefixTemp + "toolgen:streaming"
)

const normalStop = string(genai.FinishReasonStop)

// replyOf returns how the reply with the call of ctx ended, since ADK runs its calls whatever
// the reason, and whether another of them has the same ID.
//
// It reads the session, because a plugin or a BeforeModelCallback can keep a reply from noteReply.
// The note is for a reply that was stored with no reason, which a later callback may have dropped.
func replyOf(ctx agent.Context) (stopReason string, sharesID bool) {
	run := invocationOf(ctx)
	var reason genai.FinishReason
	events := run.Session().Events()
	for i := events.Len() - 1; i >= 0; i-- {
		event := events.At(i)
		calls := slices.DeleteFunc(callsIn(&event.LLMResponse), func(call *genai.FunctionCall) bool { return call.ID != ctx.FunctionCallID() })
		if len(calls) > 0 && event.Author == ctx.AgentName() {
			reason, sharesID = event.FinishReason, len(calls) > 1
			break
		}
	}
	if noted, found := stored(ctx.State(), stopReasonPrefix+ctx.FunctionCallID()); found && reason == "" {
		return noted, sharesID
	}
	return stopReasonOf(reason, run.RunConfig() != nil && run.RunConfig().StreamingMode == agent.StreamingModeSSE), sharesID
}

// noteReply keeps how a reply ended, as the model gave it.
func noteReply(ctx agent.Context, reply *model.LLMResponse, _ error) (*model.LLMResponse, error) {
	_, streamed := stored(ctx.State(), streamingKey)
	switch {
	case reply == nil || reply.Content == nil || reply.Partial && streamed:
		return nil, nil
	case reply.Partial:
		return nil, ctx.State().Set(streamingKey, "")
	}
	for _, call := range callsIn(reply) {
		if err := ctx.State().Set(stopReasonPrefix+call.ID, stopReasonOf(reply.FinishReason, streamed)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// stopReasonOf knows that only a stream can break off with no reason. ADK's OpenAI model streams whole calls, and never specifies one.
func stopReasonOf(reason genai.FinishReason, streamed bool) string {
	if reason == "" && !streamed || reason == genai.FinishReasonUnspecified {
		return normalStop
	}
	return string(reason)
}

func callsIn(reply *model.LLMResponse) (calls []*genai.FunctionCall) {
	if reply == nil || reply.Content == nil {
		return nil
	}
	for _, part := range reply.Content.Parts {
		if part != nil && part.FunctionCall != nil {
			calls = append(calls, part.FunctionCall)
		}
	}
	return calls
}
