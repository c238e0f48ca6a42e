package provider_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// A whole agent loop with no SDK, for a server that speaks Chat Completions.
func Example_agent() {
	var set tool.Set // From the generated NewTools.
	chat := &request{Model: "local", Messages: []json.RawMessage{userMessage("Where is order 1001?")}}
	answer, err := converse(context.Background(), "http://localhost:8080/v1", tool.NewDispatcher(set), chat)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}

type request struct {
	Model          string            `json:"model"`
	Messages       []json.RawMessage `json:"messages"`
	Tools          []json.RawMessage `json:"tools,omitempty"`
	ResponseFormat json.RawMessage   `json:"response_format,omitempty"`
	Seed           int               `json:"seed,omitempty"`
}

// converse answers the last message of chat, and leaves the whole conversation there.
func converse(ctx context.Context, url string, d *tool.Dispatcher, chat *request) (text string, err error) {
	if chat.Tools, err = provider.Definitions(provider.Local, d.Definitions(ctx)); err != nil {
		return "", err
	}
	for range 10 {
		reply, err := send(ctx, url, chat)
		if err != nil {
			return "", err
		}
		chat.Messages = append(chat.Messages, reply.Turn...)
		if len(reply.Calls) == 0 && !reply.Paused {
			return reply.Text, nil
		}
		outputs, err := provider.Results(provider.Local, d.DispatchAll(ctx, reply.Calls))
		if err != nil {
			return "", err
		}
		chat.Messages = append(chat.Messages, outputs...)
	}
	return "", errors.New("too many turns")
}

func send(ctx context.Context, url string, chat *request) (provider.Reply, error) {
	body, err := json.Marshal(chat)
	if err != nil {
		return provider.Reply{}, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, url+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return provider.Reply{}, err
	}
	post.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(post)
	if err != nil {
		return provider.Reply{}, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return provider.Reply{}, err
	}
	return provider.ParseReply(provider.Local, body)
}

func userMessage(text string) json.RawMessage {
	message, _ := json.Marshal(map[string]string{"role": "user", "content": text}) // Strings always encode.
	return message
}
