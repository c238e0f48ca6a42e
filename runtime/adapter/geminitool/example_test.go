package geminitool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/adapter/geminitool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// An agent loop: ask, answer the calls, and ask again until there are none.
func Example() {
	var set tool.Set // From the generated NewTools.
	ctx := context.Background()
	client, err := genai.NewClient(ctx, nil)
	if err != nil {
		log.Fatal(err)
	}
	history := genai.Text("Where is order 1001?")
	answer, err := converse(ctx, client, tool.NewDispatcher(set), os.Getenv("GEMINI_MODEL"), &history)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}

// converse answers the last turn of history, and leaves the whole conversation there.
func converse(ctx context.Context, client *genai.Client, d *tool.Dispatcher, model string, history *[]*genai.Content) (string, error) {
	tools, err := geminitool.Tools(d.Definitions(ctx))
	if err != nil {
		return "", err
	}
	for range 10 {
		response, err := client.Models.GenerateContent(ctx, model, *history, &genai.GenerateContentConfig{Tools: tools})
		if err != nil || len(response.Candidates) == 0 {
			return "", err
		}
		reply := response.Candidates[0]
		outputs, results := geminitool.Dispatch(ctx, d, reply)
		*history = slices.Concat(*history, geminitool.Turn(reply), outputs)
		if len(results) == 0 {
			return response.Text(), nil
		}
	}
	return "", errors.New("too many turns")
}
