package openaitool_test

import (
	"context"
	"slices"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

func TestChatConformance(t *testing.T) {
	adapter := conformance.Adapter{Column: "OpenAI Chat", Format: provider.OpenAI,
		Converse: func(ctx context.Context, _ *testing.T, c *conformance.Conversation) error {
			client := newClient(c.URL)
			params := openai.ChatCompletionNewParams{
				Model: "model", Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("Hello")},
				Tools: adaptertest.Must(openaitool.ChatTools(c.Dispatcher.Definitions(ctx))),
			}
			completion, err := client.Chat.Completions.New(ctx, params)
			if err != nil {
				return err
			}
			reply := completion.Choices[0]
			_, results := openaitool.ChatDispatch(ctx, c.Dispatcher, reply)
			params.Messages = append(params.Messages, openaitool.ChatTurn(reply)...)
			params.Messages = append(params.Messages, openaitool.ChatMessages(c.Settle(ctx, results))...)
			_, err = client.Chat.Completions.New(ctx, params)
			return err
		},
	}
	conformance.RunAll(t, adapter)
	conformance.Agree(t, adapter)
}

func TestResponsesConformance(t *testing.T) {
	adapter := conformance.Adapter{Column: "Responses", Format: provider.Responses,
		Converse: func(ctx context.Context, _ *testing.T, c *conformance.Conversation) error {
			client := newClient(c.URL)
			params := responses.ResponseNewParams{
				Model: "model", Input: responses.ResponseNewParamsInputUnion{OfInputItemList: responses.ResponseInputParam{
					responses.ResponseInputItemParamOfMessage("Hello", "user"),
				}},
				Tools: adaptertest.Must(openaitool.ResponsesTools(c.Dispatcher.Definitions(ctx))),
			}
			reply, err := client.Responses.New(ctx, params)
			if err != nil {
				return err
			}
			_, results := openaitool.ResponsesDispatch(ctx, c.Dispatcher, reply)
			params.Input.OfInputItemList = slices.Concat(params.Input.OfInputItemList, openaitool.ResponsesTurn(reply), openaitool.ResponsesInput(c.Settle(ctx, results)))
			_, err = client.Responses.New(ctx, params)
			return err
		},
	}
	conformance.RunAll(t, adapter)
	conformance.Agree(t, adapter)
}
