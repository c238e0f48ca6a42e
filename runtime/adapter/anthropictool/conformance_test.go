package anthropictool_test

import (
	"context"
	"testing"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
)

func TestConformance(t *testing.T) {
	adapter := conformance.Adapter{Column: "Anthropic", Format: provider.Anthropic,
		Converse: func(ctx context.Context, _ *testing.T, c *conformance.Conversation) error {
			client, params := newClient(c.URL), question()
			params.Tools = adaptertest.Must(anthropictool.Tools(c.Dispatcher.Definitions(ctx)))
			reply, err := client.Messages.New(ctx, params)
			if err != nil {
				return err
			}
			_, results := anthropictool.Dispatch(ctx, c.Dispatcher, reply)
			params.Messages = append(params.Messages, anthropictool.Turn(reply)...)
			params.Messages = append(params.Messages, anthropictool.Messages(c.Settle(ctx, results))...)
			_, err = client.Messages.New(ctx, params)
			return err
		},
	}
	conformance.RunAll(t, adapter)
	conformance.Agree(t, adapter)
}

func TestToolRunnerConformance(t *testing.T) {
	conformance.RunAll(t, conformance.Adapter{Column: "Tool runner", Format: provider.Anthropic, CannotPause: true,
		Converse: func(ctx context.Context, _ *testing.T, c *conformance.Conversation) error {
			client := newClient(c.URL)
			runner := adaptertest.Must(anthropictool.Toolbox{Dispatcher: c.Dispatcher}.NewToolRunner(ctx, &client.Beta.Messages, nil, runnerParams()))
			_, err := runner.RunToCompletion(ctx)
			return err
		},
	})
}
