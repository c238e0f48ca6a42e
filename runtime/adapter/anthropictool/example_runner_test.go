package anthropictool_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The SDK's tool runner does the loop.
func ExampleToolbox_NewToolRunner() {
	var set tool.Set // From the generated NewTools.
	ctx, client := context.Background(), anthropic.NewClient()
	params := anthropic.BetaToolRunnerParams{MaxIterations: 10}
	params.Model, params.MaxTokens = os.Getenv("ANTHROPIC_MODEL"), 1024
	params.Messages = []anthropic.BetaMessageParam{anthropic.NewBetaUserMessage(anthropic.NewBetaTextBlock("Where is order 1001?"))}

	box := anthropictool.Toolbox{Dispatcher: tool.NewDispatcher(set)}
	runner, err := box.NewToolRunner(ctx, &client.Beta.Messages, nil, params)
	if err != nil {
		log.Fatal(err)
	}
	reply, err := runner.RunToCompletion(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, block := range reply.Content {
		fmt.Print(block.Text)
	}
}
