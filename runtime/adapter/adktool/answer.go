package adktool

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"google.golang.org/adk/v2/session"
	"google.golang.org/adk/v2/tool/toolconfirmation"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/tool"
)

// pendingPrefix starts a key of the session's state. Its value is a Pending as JSON, or "" once that is answered. Stored sessions hold it.
const pendingPrefix = "toolgen:pending:"

// pendingKey covers the whole call. Some models reuse IDs, and the answer to one call must not approve another.
func (a *attempt) pendingKey() string {
	keyFor := func(arguments []byte) string {
		return fmt.Sprintf("%s%.16x", pendingPrefix, sha256.Sum256(fmt.Appendf(nil, "%q %q %s", a.call.ID, a.call.Name, arguments)))
	}
	if len(a.given.Args) > 0 {
		return keyFor(a.call.Arguments)
	}
	// Empty arguments are nil once they have been stored. The first release kept the two apart.
	if _, found := stored(a.run.State(), keyFor([]byte("{}"))); found {
		return keyFor([]byte("{}"))
	}
	return keyFor([]byte("null"))
}

func (a *attempt) takeAnswer(confirmed bool) (tool.Result, error) {
	key := a.pendingKey()
	waiting, isOurs := stored(a.run.State(), key)
	asked, isKnown := a.askedAbout(key)
	var p tool.Pending
	switch {
	case !isOurs || isKnown && asked == "":
		return a.takeForeignAnswer(confirmed), nil
	case json.Unmarshal([]byte(waiting), &p) != nil:
		return a.takeRepeatedAnswer(asked, confirmed), nil
	case isKnown && asked != waiting: // The model has made the same call again, with the same ID.
		return a.askAgain(p, a.dispatch(normalStop, errOutdated))
	case a.call.Refusal != nil:
		return a.askAgain(p, a.dispatch(normalStop, nil))
	}
	result := a.settle(p, confirmed)
	switch isAnothers := confirmed && p.Principal != tool.Principal(a.caller) && time.Now().Before(p.Expires); {
	case isUnknown(result): // It may be another dispatcher's.
		return result, nil
	case isAnothers, result.Pending != nil && result.Pending.ID == p.ID:
		return a.askAgain(p, result)
	}
	return result, a.run.State().Set(key, "")
}

func (a *attempt) settle(p tool.Pending, confirmed bool) tool.Result {
	if confirmed {
		return a.dispatcher.Resume(a.caller, p)
	}
	return a.dispatcher.Decline(a.caller, p, tool.ReasonUserDeclined)
}

// takeRepeatedAnswer runs nothing. ADK shows the model a call's latest response, so a refusal must not replace the first.
// A store may have a result that the session lacks, as one that came after a timeout.
func (a *attempt) takeRepeatedAnswer(asked string, confirmed bool) (result tool.Result) {
	var p tool.Pending
	if a.dispatcher.Settings().Store != nil && a.call.Refusal == nil && json.Unmarshal([]byte(asked), &p) == nil && a.isAnswered(p) {
		result = a.settle(p, confirmed)
	} else {
		result = a.dispatch(normalStop, errRepeated)
	}
	if result.Err != nil {
		a.earlier = a.latestResponse()
	}
	return result
}

// isAnswered reports whether the store has an answer to p. One that it still has as waiting must not run now, since the model was told otherwise.
func (a *attempt) isAnswered(p tool.Pending) bool {
	record, found, _ := tool.FindApproval(a.caller, a.dispatcher.Settings().Store, p.ID)
	return found && record.State != tool.StateWaiting
}

// takeForeignAnswer takes the answer to a question that one of the agent's callbacks
// asked. The person has not seen a Pending, so it approves none.
func (a *attempt) takeForeignAnswer(confirmed bool) tool.Result {
	if !confirmed {
		return a.dispatch(normalStop, errDeclined)
	}
	result := a.dispatch(normalStop, nil)
	if result.Pending != nil {
		return a.dispatcher.Decline(a.caller, *result.Pending, "it needs an approval of its own, and the agent had already asked for another.")
	}
	return result
}

// askedAbout returns the value that key had when the request that the user now answers was made, if the session's events tell.
func (a *attempt) askedAbout(key string) (asked string, isKnown bool) {
	events := invocationOf(a.run).Session().Events()
	answered := map[string]bool{}
	for i := events.Len() - 1; i >= 0 && len(answered) == 0; i-- {
		if event := events.At(i); event.Author == "user" {
			for _, response := range responsesIn(event) {
				answered[response.ID] = true
			}
		}
	}
	value, isSet := "", false
	for event := range events.All() {
		if text, changed := event.Actions.StateDelta[key].(string); changed {
			value, isSet = text, true
		}
		for _, request := range callsIn(&event.LLMResponse) {
			if !answered[request.ID] {
				continue
			}
			if original, err := toolconfirmation.OriginalCallFrom(request); err == nil && original.ID == a.call.ID {
				asked, isKnown = value, isSet
			}
		}
	}
	return asked, isKnown
}

func (a *attempt) latestResponse() (latest map[string]any) {
	for event := range invocationOf(a.run).Session().Events().All() {
		for _, response := range responsesIn(event) {
			if response.ID == a.call.ID && response.Name == a.call.Name && event.Author == a.run.AgentName() {
				latest = response.Response
			}
		}
	}
	return maps.Clone(latest)
}

func responsesIn(event *session.Event) (responses []*genai.FunctionResponse) {
	if event.Content == nil {
		return nil
	}
	for _, part := range event.Content.Parts {
		if part != nil && part.FunctionResponse != nil {
			responses = append(responses, part.FunctionResponse)
		}
	}
	return responses
}
