package geminitool_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/geminitool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleAccumulate() {
	var (
		client  *genai.Client
		d       *tool.Dispatcher
		config  *genai.GenerateContentConfig
		history []*genai.Content
	)
	ctx := context.Background()

	var response genai.GenerateContentResponse
	for chunk, err := range client.Models.GenerateContentStream(ctx, "MODEL", history, config) {
		if err != nil {
			log.Fatal(err)
		}
		geminitool.Accumulate(&response, chunk)
	}
	if len(response.Candidates) == 0 {
		log.Fatal("no reply")
	}
	reply := response.Candidates[0]
	outputs, _ := geminitool.Dispatch(ctx, d, reply)
	history = slices.Concat(history, geminitool.Turn(reply), outputs)
	fmt.Println(len(history))
}
