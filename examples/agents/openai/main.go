// OpenAI is the shop's assistant at the terminal, on OpenAI's Chat Completions API.
//
//	OPENAI_API_KEY=… OPENAI_MODEL=… go run ./openai
//
// Set OPENAI_BASE_URL to use another server that speaks this API; the key is then optional.
package main

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/toolgen/toolgen/examples/agents/internal/terminal"
	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
)

func main() { terminal.Main(run) }

func run(ctx context.Context, in io.Reader, out io.Writer) error {
	client, model, err := connect()
	if err != nil {
		return err
	}
	term := terminal.New(in, out)
	ctx, d := term.OpenShop(ctx)
	tools, err := openaitool.ChatTools(d.Definitions(ctx))
	if err != nil {
		return err
	}
	params := openai.ChatCompletionNewParams{
		Model: model, Tools: tools,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(terminal.Instructions)},
	}
	return term.Chat(func(question string) (string, error) {
		params.Messages = append(params.Messages, openai.UserMessage(question))
		for range terminal.MaxTurns {
			completion, err := client.Chat.Completions.New(ctx, params)
			if err != nil {
				return "", err
			}
			if len(completion.Choices) == 0 {
				return "", terminal.ErrNoReply
			}
			reply := completion.Choices[0]
			outputs, results := openaitool.ChatDispatch(ctx, d, reply)
			params.Messages = slices.Concat(params.Messages, openaitool.ChatTurn(reply), outputs)
			if len(results) == 0 {
				return reply.Message.Content + reply.Message.Refusal, nil
			}
		}
		return "", terminal.ErrTooManyTurns
	})
}

func connect() (client openai.Client, model string, err error) {
	if url := os.Getenv("OPENAI_BASE_URL"); url != "" {
		model, err = terminal.Model("OPENAI_MODEL")
		return openai.NewClient(option.WithBaseURL(url)), model, err
	}
	key, model, err := terminal.Settings("OPENAI_API_KEY", "OPENAI_MODEL")
	return openai.NewClient(option.WithAPIKey(key)), model, err
}
