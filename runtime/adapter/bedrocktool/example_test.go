package bedrocktool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/toolgen/toolgen/runtime/adapter/bedrocktool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// An agent loop: ask, answer the calls, and ask again until there are none.
func Example() {
	var (
		set    tool.Set               // From the generated NewTools.
		client *bedrockruntime.Client // From bedrockruntime.NewFromConfig.
	)
	input := question(os.Getenv("BEDROCK_MODEL"), "Where is order 1001?")
	if err := converse(context.Background(), client, tool.NewDispatcher(set), input); err != nil {
		log.Fatal(err)
	}
	for _, block := range input.Messages[len(input.Messages)-1].Content {
		if text, ok := block.(*types.ContentBlockMemberText); ok {
			fmt.Print(text.Value)
		}
	}
}

func question(model, text string) *bedrockruntime.ConverseInput {
	return &bedrockruntime.ConverseInput{ModelId: &model, Messages: []types.Message{
		{Role: types.ConversationRoleUser, Content: []types.ContentBlock{&types.ContentBlockMemberText{Value: text}}},
	}}
}

// converse leaves the whole conversation in input.Messages.
func converse(ctx context.Context, client *bedrockruntime.Client, d *tool.Dispatcher, input *bedrockruntime.ConverseInput) (err error) {
	if input.ToolConfig, err = bedrocktool.Tools(d.Definitions(ctx)); err != nil {
		return err
	}
	for range 10 {
		reply, err := client.Converse(ctx, input)
		if err != nil {
			return err
		}
		input.Messages = append(input.Messages, bedrocktool.Turn(reply)...)
		outputs, results := bedrocktool.Dispatch(ctx, d, reply)
		if len(results) == 0 {
			return nil
		}
		input.Messages = append(input.Messages, outputs...)
	}
	return errors.New("too many turns")
}
