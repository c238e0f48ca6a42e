package provider_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/toolgen/toolgen/examples/triage"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// A model's reply as a Go type. What is wrong with one reply is sent back, for the model to correct.
func ExampleResponseFormat() {
	replies := []string{`{"ticket":"T-1001","hours":0}`, `{"ticket":"T-1001","hours":2}`}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{"content":%q}}]}`, replies[0])
		replies = replies[1:]
	}))
	defer server.Close()

	chat := &request{Model: "local"}
	answer, err := ask(context.Background(), server.URL, "Ticket T-1001: the shop is down.", triage.TriageSchema(), chat)
	if err != nil {
		log.Panic(err)
	}
	fmt.Printf("%+v after %d messages\n", answer, len(chat.Messages))
	// Output: {Ticket:T-1001 Hours:2} after 4 messages
}

func ask[T any](ctx context.Context, url, question string, schema tool.Schema[T], chat *request) (value T, err error) {
	def := schema.Definition()
	if chat.ResponseFormat, err = provider.ResponseFormat(provider.Local, def); err != nil {
		return value, err
	}
	// llama.cpp holds the model to the schema, but does not show it.
	chat.Messages = append(chat.Messages, userMessage(question+"\n\nReply in JSON. "+def.Description+"\n"+def.InputSchema))
	for range 3 {
		var reply provider.Reply
		if reply, err = send(ctx, url, chat); err != nil {
			break
		}
		chat.Messages = append(chat.Messages, reply.Turn...)
		if value, err = schema.Decode([]byte(reply.Text)); err == nil {
			break
		}
		chat.Messages = append(chat.Messages, userMessage(err.Error()))
	}
	return value, err
}
