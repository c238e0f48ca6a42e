// Gemini is the shop's assistant at the terminal, on the Gemini API.
//
//	GEMINI_API_KEY=… GEMINI_MODEL=… go run ./gemini
package main

import (
	"context"
	"io"
	"slices"

	"google.golang.org/genai"

	"github.com/toolgen/toolgen/examples/agents/internal/terminal"
	"github.com/toolgen/toolgen/runtime/adapter/geminitool"
)

func main() { terminal.Main(run) }

func run(ctx context.Context, in io.Reader, out io.Writer) error {
	key, model, err := terminal.Settings("GEMINI_API_KEY", "GEMINI_MODEL")
	if err != nil {
		return err
	}
	client, err := genai.NewClient(ctx, &genai.ClientConfig{Backend: genai.BackendGeminiAPI, APIKey: key})
	if err != nil {
		return err
	}
	term := terminal.New(in, out)
	ctx, d := term.OpenShop(ctx)
	tools, err := geminitool.Tools(d.Definitions(ctx))
	if err != nil {
		return err
	}
	config := &genai.GenerateContentConfig{Tools: tools, SystemInstruction: genai.Text(terminal.Instructions)[0]}
	var history []*genai.Content
	return term.Chat(func(question string) (string, error) {
		history = append(history, genai.Text(question)...)
		for range terminal.MaxTurns {
			response, err := client.Models.GenerateContent(ctx, model, history, config)
			if err != nil {
				return "", err
			}
			if len(response.Candidates) == 0 || response.Candidates[0].Content == nil {
				return "", terminal.ErrNoReply
			}
			reply := response.Candidates[0]
			outputs, results := geminitool.Dispatch(ctx, d, reply)
			history = slices.Concat(history, geminitool.Turn(reply), outputs)
			if len(results) == 0 {
				return response.Text(), nil
			}
		}
		return "", terminal.ErrTooManyTurns
	})
}
