package anthropictool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// An agent loop: ask, answer the calls, and ask again until there are none.
func Example() {
	var set tool.Set // From the generated NewTools.
	reply, err := converse(context.Background(), anthropic.NewClient(), tool.NewDispatcher(set), &anthropic.MessageNewParams{
		Model:     os.Getenv("ANTHROPIC_MODEL"),
		MaxTokens: 1024,
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock("Where is order 1001?"))},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, block := range reply.Content {
		fmt.Print(block.Text)
	}
}

// converse answers the last message of params, and leaves the whole conversation there.
func converse(ctx context.Context, client anthropic.Client, d *tool.Dispatcher, params *anthropic.MessageNewParams) (*anthropic.Message, error) {
	tools, err := anthropictool.Tools(d.Definitions(ctx))
	if err != nil {
		return nil, err
	}
	params.Tools = tools
	for range 10 {
		reply, err := client.Messages.New(ctx, *params)
		if err != nil {
			return nil, err
		}
		outputs, results := anthropictool.Dispatch(ctx, d, reply)
		params.Messages = slices.Concat(params.Messages, anthropictool.Turn(reply), outputs)
		if len(results) == 0 && reply.StopReason != anthropic.StopReasonPauseTurn {
			return reply, nil
		}
	}
	return nil, errors.New("too many turns")
}
