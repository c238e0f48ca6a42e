package anthropictool_test

import (
	"context"
	"log"
	"slices"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleAccumulate() {
	var (
		d      *tool.Dispatcher
		params anthropic.MessageNewParams
	)
	ctx, client := context.Background(), anthropic.NewClient()

	stream := client.Messages.NewStreaming(ctx, params)
	var reply anthropic.Message
	for stream.Next() {
		if err := anthropictool.Accumulate(&reply, stream.Current()); err != nil {
			log.Fatal(err)
		}
	}
	if err := stream.Err(); err != nil {
		log.Fatal(err)
	}
	outputs, _ := anthropictool.Dispatch(ctx, d, &reply)
	params.Messages = slices.Concat(params.Messages, anthropictool.Turn(&reply), outputs)
}
