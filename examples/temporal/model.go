package main

import (
	"context"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Reply is a model's turn: calls, or else its answer.
type Reply struct {
	Calls []tool.Call
	Text  string
}

// AskModel plays the model, so that the example needs no key. A real one sends the
// definitions and the conversation to a provider, and returns provider.Calls of the reply.
func AskModel(_ context.Context, _ []tool.Definition, conversation []string) (Reply, error) {
	call := func(name, arguments string) (Reply, error) {
		return Reply{Calls: []tool.Call{{Name: name, Arguments: []byte(arguments)}}}, nil
	}
	switch speaker, said, _ := strings.Cut(conversation[len(conversation)-1], ": "); {
	case speaker == "customer":
		return call("get_order_status", `{"order_id": "1001"}`)
	case speaker == "get_order_status":
		return call("create_return_request", `{"order_id": "1001", "reason": "size"}`)
	case strings.Contains(said, "return_id"):
		return Reply{Text: "Your return is open. Please write its number on the parcel."}, nil
	}
	return Reply{Text: "I am sorry, I could not open the return."}, nil
}
