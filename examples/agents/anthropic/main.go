// Anthropic is the shop's assistant at the terminal, on Anthropic's Messages API.
//
//	ANTHROPIC_API_KEY=… ANTHROPIC_MODEL=… go run ./anthropic
package main

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/toolgen/toolgen/examples/agents/internal/terminal"
	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
)

func main() { terminal.Main(run) }

func run(ctx context.Context, in io.Reader, out io.Writer) error {
	key, model, err := terminal.Settings("ANTHROPIC_API_KEY", "ANTHROPIC_MODEL")
	if err != nil {
		return err
	}
	client := anthropic.NewClient(option.WithAPIKey(key))
	term := terminal.New(in, out)
	ctx, d := term.OpenShop(ctx)
	tools, err := anthropictool.Tools(d.Definitions(ctx))
	if err != nil {
		return err
	}
	params := anthropic.MessageNewParams{
		Model: model, MaxTokens: 4096, Tools: tools,
		System: []anthropic.TextBlockParam{{Text: terminal.Instructions}},
	}
	return term.Chat(func(question string) (string, error) {
		params.Messages = append(params.Messages, anthropic.NewUserMessage(anthropic.NewTextBlock(question)))
		for range terminal.MaxTurns {
			reply, err := client.Messages.New(ctx, params)
			if err != nil {
				return "", err
			}
			turn := anthropictool.Turn(reply)
			if len(turn) == 0 {
				return "", terminal.ErrNoReply
			}
			outputs, results := anthropictool.Dispatch(ctx, d, reply)
			params.Messages = slices.Concat(params.Messages, turn, outputs)
			if len(results) == 0 && reply.StopReason != anthropic.StopReasonPauseTurn {
				return text(reply), nil
			}
		}
		return "", terminal.ErrTooManyTurns
	})
}

func text(reply *anthropic.Message) string {
	var all strings.Builder
	for _, block := range reply.Content {
		all.WriteString(block.Text)
	}
	return all.String()
}
