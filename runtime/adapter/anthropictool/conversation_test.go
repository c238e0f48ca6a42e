package anthropictool_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/faultymodel"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAConversationAlwaysGoesOn(t *testing.T) {
	faultymodel.Run(t, faultymodel.Agent{Format: "anthropic", Streams: true, Start: func(url string, d *tool.Dispatcher) faultymodel.Step {
		client, params := newClient(url), anthropic.MessageNewParams{Model: "model", MaxTokens: 100}
		return func(ctx context.Context, question string, streamed bool) (_ []tool.Result, err error) {
			if question != "" {
				params.Messages = append(params.Messages, anthropic.NewUserMessage(anthropic.NewTextBlock(question)))
			}
			params.Tools = adaptertest.Must(anthropictool.Tools(d.Definitions(ctx)))
			anthropictool.TrimMedia(params.Messages)
			reply := new(anthropic.Message)
			if streamed {
				stream := client.Messages.NewStreaming(ctx, params)
				for err == nil && stream.Next() {
					err = anthropictool.Accumulate(reply, stream.Current())
				}
				err = errors.Join(err, stream.Err(), stream.Close())
			} else {
				reply, err = client.Messages.New(ctx, params)
			}
			if err != nil {
				return nil, err
			}
			outputs, results := anthropictool.Dispatch(ctx, d, reply)
			params.Messages = slices.Concat(params.Messages, anthropictool.Turn(reply), outputs)
			return results, nil
		}
	}})
}

func TestAssumeCompleteDoesNotRunACallThatHasOnlyStarted(t *testing.T) {
	var reply anthropic.Message
	events := toolStream(``, `{"count":1}`)
	for _, event := range events[:len(events)-5] { // The second call has had its start, and none of its arguments.
		require.NoError(t, anthropictool.Accumulate(&reply, *adaptertest.Decode[anthropic.MessageStreamEventUnion](event)))
	}
	_, results, err := anthropictool.Toolbox{Dispatcher: adaptertest.NewDispatcher(), AssumeComplete: true}.Dispatch(t.Context(), &reply)
	require.NoError(t, err)
	assert.Equal(t, "{}", results[0].Text())
	assert.Contains(t, results[1].Text(), "cut off")
}

func TestTheRunnerRunsARepeatedCallOnce(t *testing.T) {
	d, ids := recorded()
	_, outputs := runOnce(t, d, nil, nil, toolUse("a", "echo", `{"count":1}`), toolUse("a", "echo", `{"count":1}`))
	assert.Equal(t, []string{"a"}, *ids)
	assert.Contains(t, outputs["a"], `{\"count\":1}`)
}

func TestResumeAfterAFailedRequest(t *testing.T) {
	adaptertest.ResumeAfterAFailedRequest(t, func(ctx context.Context, d *tool.Dispatcher, reply string) []tool.Result {
		_, results := anthropictool.Dispatch(ctx, d, adaptertest.Decode[anthropic.Message](reply))
		return results
	}, func(ctx context.Context, url string, results []tool.Result) error {
		client, params := newClient(url), question()
		params.Messages = append(params.Messages, anthropictool.Messages(results)...)
		_, err := client.Messages.New(ctx, params)
		return err
	})
}
