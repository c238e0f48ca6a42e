package openaitool

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/openai/openai-go/v3/responses"
)

const inProgress = "in_progress"

// ResponsesAccumulate adds an event of a stream to reply. The response in the last event replaces what has been gathered,
// unless it has no output, as with some servers. Until that event the reply is in progress, and none of its calls runs.
// It fails on an event of the type "error".
func ResponsesAccumulate(reply *responses.Response, event responses.ResponseStreamEventUnion) error {
	reply.Status = cmp.Or(reply.Status, inProgress)
	switch kind := strings.TrimPrefix(event.Type, "response."); kind {
	case "error":
		reply.Status = responses.ResponseStatusFailed
		return fmt.Errorf("the stream has failed: %s", cmp.Or(event.Message, event.Code, event.RawJSON()))
	case "created", "queued", inProgress:
		gathered := reply.Output
		*reply = event.Response
		reply.Output, reply.Status = gathered, inProgress
	case "completed", "incomplete", "failed":
		gathered := reply.Output
		*reply = event.Response
		if reply.Status = cmp.Or(reply.Status, responses.ResponseStatus(kind)); len(reply.Output) == 0 {
			reply.Output = gathered
		}
	case "output_item.added":
		event.Item.Status = inProgress
		reply.Output = append(reply.Output, event.Item)
	case "output_item.done": // Only this has a reasoning item's encrypted content.
		if item := openItem(reply, event.Item.ID, event.OutputIndex); item != nil && item.Type == event.Item.Type {
			*item = event.Item
		} else {
			reply.Output = append(reply.Output, event.Item)
		}
	default:
		if item := openItem(reply, event.ItemID, event.OutputIndex); item != nil {
			addDelta(item, kind, event)
		}
	}
	return nil
}

// openItem finds an item that is not done yet. Some servers give every item the same index, and some every event another ID.
func openItem(reply *responses.Response, id string, index int64) (found *responses.ResponseOutputItemUnion) {
	for i := range reply.Output {
		switch item := &reply.Output[i]; {
		case item.Status != inProgress:
		case id != "" && item.ID == id:
			return item
		case found == nil || int64(i) <= index:
			found = item
		}
	}
	return found
}

// addDelta keeps what has come of an item, in case the stream breaks off before it is done.
func addDelta(item *responses.ResponseOutputItemUnion, kind string, event responses.ResponseStreamEventUnion) {
	switch kind {
	case "function_call_arguments.delta":
		item.Arguments.OfString += event.Delta
	case "custom_tool_call_input.delta":
		item.Input += event.Delta
	case "output_text.delta", "refusal.delta":
		if int64(len(item.Content)) <= event.ContentIndex || len(item.Content) == 0 {
			item.Content = append(item.Content, responses.ResponseOutputMessageContentUnion{Type: strings.TrimSuffix(kind, ".delta")})
		}
		if part := &item.Content[len(item.Content)-1]; part.Type == "refusal" {
			part.Refusal += event.Delta
		} else {
			part.Text += event.Delta
		}
	}
}
