package openaitool_test

import (
	"context"
	"log"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleChatAccumulate() {
	var (
		d      *tool.Dispatcher
		params openai.ChatCompletionNewParams
	)
	ctx, client := context.Background(), openai.NewClient()

	stream := client.Chat.Completions.NewStreaming(ctx, params)
	var completion openai.ChatCompletion
	for stream.Next() {
		openaitool.ChatAccumulate(&completion, stream.Current())
	}
	if stream.Err() != nil || len(completion.Choices) == 0 {
		log.Fatal("no reply: ", stream.Err())
	}
	reply := completion.Choices[0]
	outputs, _ := openaitool.ChatDispatch(ctx, d, reply)
	params.Messages = slices.Concat(params.Messages, openaitool.ChatTurn(reply), outputs)
}

func ExampleResponsesAccumulate() {
	var (
		d      *tool.Dispatcher
		params responses.ResponseNewParams
	)
	ctx, client := context.Background(), openai.NewClient()

	stream := client.Responses.NewStreaming(ctx, params)
	var reply responses.Response
	for stream.Next() {
		if err := openaitool.ResponsesAccumulate(&reply, stream.Current()); err != nil {
			log.Fatal(err)
		}
	}
	if err := stream.Err(); err != nil {
		log.Fatal(err)
	}
	outputs, _ := openaitool.ResponsesDispatch(ctx, d, &reply)
	params.Input.OfInputItemList = slices.Concat(params.Input.OfInputItemList, openaitool.ResponsesTurn(&reply), outputs)
}
