// Local is the shop's assistant at the terminal, on any server that speaks Chat
// Completions, such as llama.cpp or Ollama. It needs no SDK and no key.
//
//	LOCAL_URL=http://localhost:11434/v1 LOCAL_MODEL=… go run ./local
//
// The URL is llama.cpp's by default, and a server of one model needs no name.
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/examples/agents/internal/terminal"
	"github.com/toolgen/toolgen/runtime/provider"
)

func main() { terminal.Main(run) }

type request struct {
	Model    string            `json:"model,omitempty"`
	Messages []json.RawMessage `json:"messages"`
	Tools    []json.RawMessage `json:"tools"`
}

func run(ctx context.Context, in io.Reader, out io.Writer) error {
	url := strings.TrimSuffix(cmp.Or(os.Getenv("LOCAL_URL"), "http://localhost:8080/v1"), "/") + "/chat/completions"
	term := terminal.New(in, out)
	ctx, d := term.OpenShop(ctx)
	tools, err := provider.Definitions(provider.Local, d.Definitions(ctx))
	if err != nil {
		return err
	}
	chat := request{Model: os.Getenv("LOCAL_MODEL"), Tools: tools, Messages: []json.RawMessage{message("system", terminal.Instructions)}}
	return term.Chat(func(question string) (string, error) {
		chat.Messages = append(chat.Messages, message("user", question))
		for range terminal.MaxTurns {
			reply, err := send(ctx, url, chat)
			if err != nil {
				return "", err
			}
			if len(reply.Turn) == 0 {
				return "", terminal.ErrNoReply
			}
			outputs, err := provider.Results(provider.Local, d.DispatchAll(ctx, reply.Calls))
			if err != nil {
				return "", err
			}
			chat.Messages = slices.Concat(chat.Messages, reply.Turn, outputs)
			if len(reply.Calls) == 0 {
				return reply.Text, nil
			}
		}
		return "", terminal.ErrTooManyTurns
	})
}

func message(role, text string) json.RawMessage {
	data, _ := json.Marshal(map[string]string{"role": role, "content": text}) // Strings always encode.
	return data
}

func send(ctx context.Context, url string, chat request) (provider.Reply, error) {
	body, err := json.Marshal(chat)
	if err != nil {
		return provider.Reply{}, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return provider.Reply{}, err
	}
	post.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(post)
	if err != nil {
		return provider.Reply{}, fmt.Errorf("%w; start the server, or set LOCAL_URL", err)
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return provider.Reply{}, err
	}
	reply, err := provider.ParseReply(provider.Local, body)
	if response.StatusCode != http.StatusOK && len(reply.Calls) == 0 { // Groq puts a call that misses its schema in an error.
		return provider.Reply{}, fmt.Errorf("%s returned %s: %.500s", url, response.Status, body)
	}
	return reply, err
}
