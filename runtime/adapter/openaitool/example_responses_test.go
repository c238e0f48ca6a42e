package openaitool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// An agent loop on Responses that keeps the history itself. To leave that to
// the server, send only the answers, with reply.ID as PreviousResponseID.
func Example_responses() {
	var set tool.Set // From the generated NewTools.
	params := responses.ResponseNewParams{Model: os.Getenv("OPENAI_MODEL")}
	params.Input.OfInputItemList = responses.ResponseInputParam{
		responses.ResponseInputItemParamOfMessage("Where is order 1001?", responses.EasyInputMessageRoleUser),
	}
	answer, err := respond(context.Background(), openai.NewClient(), tool.NewDispatcher(set), &params)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer)
}

// respond answers the last item of params, and leaves the whole conversation there.
func respond(ctx context.Context, client openai.Client, d *tool.Dispatcher, params *responses.ResponseNewParams) (string, error) {
	tools, err := openaitool.ResponsesTools(d.Definitions(ctx))
	if err != nil {
		return "", err
	}
	params.Tools = tools
	history := &params.Input.OfInputItemList
	for range 10 {
		reply, err := client.Responses.New(ctx, *params)
		if err != nil {
			return "", err
		}
		outputs, results := openaitool.ResponsesDispatch(ctx, d, reply)
		*history = slices.Concat(*history, openaitool.ResponsesTurn(reply), outputs)
		if len(results) == 0 {
			return reply.OutputText(), nil
		}
	}
	return "", errors.New("too many turns")
}
