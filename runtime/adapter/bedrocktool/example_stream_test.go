package bedrocktool_test

import (
	"context"
	"log"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"

	"github.com/toolgen/toolgen/runtime/adapter/bedrocktool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleAccumulate() {
	var (
		client *bedrockruntime.Client
		d      *tool.Dispatcher
		input  bedrockruntime.ConverseStreamInput
	)
	ctx := context.Background()
	reply, err := gather(ctx, client, &input)
	if err != nil {
		log.Fatal(err)
	}
	outputs, _ := bedrocktool.Dispatch(ctx, d, reply)
	input.Messages = slices.Concat(input.Messages, bedrocktool.Turn(reply), outputs)
}

func gather(ctx context.Context, client *bedrockruntime.Client, input *bedrockruntime.ConverseStreamInput) (*bedrockruntime.ConverseOutput, error) {
	output, err := client.ConverseStream(ctx, input)
	if err != nil {
		return nil, err
	}
	stream := output.GetStream()
	defer stream.Close()
	var reply bedrockruntime.ConverseOutput
	for event := range stream.Events() {
		if err := bedrocktool.Accumulate(&reply, event); err != nil {
			return nil, err
		}
	}
	return &reply, stream.Err()
}
