package openaitool_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/faultymodel"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAChatAlwaysGoesOn(t *testing.T) {
	faultymodel.Run(t, faultymodel.Agent{Format: "openai-strict", Streams: true, Start: func(url string, d *tool.Dispatcher) faultymodel.Step {
		client, params := newClient(url), openai.ChatCompletionNewParams{Model: "model"}
		return func(ctx context.Context, question string, streamed bool) (_ []tool.Result, err error) {
			if question != "" {
				params.Messages = append(params.Messages, openai.UserMessage(question))
			}
			params.Tools = adaptertest.Must(openaitool.ChatStrictTools(d.Definitions(ctx)))
			completion := new(openai.ChatCompletion)
			if streamed {
				stream := client.Chat.Completions.NewStreaming(ctx, params)
				for stream.Next() {
					openaitool.ChatAccumulate(completion, stream.Current())
				}
				err = errors.Join(stream.Err(), stream.Close())
			} else {
				completion, err = client.Chat.Completions.New(ctx, params)
			}
			if err != nil {
				return nil, err
			}
			outputs, results := openaitool.ChatDispatch(ctx, d, completion.Choices[0])
			params.Messages = slices.Concat(params.Messages, openaitool.ChatTurn(completion.Choices[0]), outputs)
			return results, nil
		}
	}})
}

func TestResponsesAlwaysGoOn(t *testing.T) {
	faultymodel.Run(t, faultymodel.Agent{Format: "responses", Streams: true, Start: func(url string, d *tool.Dispatcher) faultymodel.Step {
		client, params := newClient(url), responses.ResponseNewParams{Model: "model"}
		history := &params.Input.OfInputItemList
		return func(ctx context.Context, question string, streamed bool) (_ []tool.Result, err error) {
			if question != "" {
				*history = append(*history, responses.ResponseInputItemParamOfMessage(question, "user"))
			}
			params.Tools = adaptertest.Must(openaitool.ResponsesTools(d.Definitions(ctx)))
			openaitool.ResponsesTrimMedia(*history)
			reply := new(responses.Response)
			if streamed {
				stream := client.Responses.NewStreaming(ctx, params)
				for err == nil && stream.Next() {
					err = openaitool.ResponsesAccumulate(reply, stream.Current())
				}
				err = errors.Join(err, stream.Err(), stream.Close())
			} else {
				reply, err = client.Responses.New(ctx, params)
			}
			if err != nil {
				return nil, err
			}
			outputs, results := openaitool.ResponsesDispatch(ctx, d, reply)
			*history = slices.Concat(*history, openaitool.ResponsesTurn(reply), outputs)
			return results, nil
		}
	}})
}
