package openaitool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/openai/openai-go/v3"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// An agent loop on Chat Completions: ask, answer the calls, and ask again until there are none.
func Example_chat() {
	var set tool.Set // From the generated NewTools.
	answer, err := chat(context.Background(), openai.NewClient(), tool.NewDispatcher(set), &openai.ChatCompletionNewParams{
		Model:    os.Getenv("OPENAI_MODEL"),
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("Where is order 1001?")},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}

// chat answers the last message of params, and leaves the whole conversation there.
func chat(ctx context.Context, client openai.Client, d *tool.Dispatcher, params *openai.ChatCompletionNewParams) (string, error) {
	tools, err := openaitool.ChatTools(d.Definitions(ctx))
	if err != nil {
		return "", err
	}
	params.Tools = tools
	for range 10 {
		completion, err := client.Chat.Completions.New(ctx, *params)
		if err != nil || len(completion.Choices) == 0 {
			return "", err
		}
		reply := completion.Choices[0]
		outputs, results := openaitool.ChatDispatch(ctx, d, reply)
		params.Messages = slices.Concat(params.Messages, openaitool.ChatTurn(reply), outputs)
		if len(results) == 0 {
			return reply.Message.Content, nil
		}
	}
	return "", errors.New("too many turns")
}
