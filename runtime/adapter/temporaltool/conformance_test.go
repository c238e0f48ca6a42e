package temporaltool

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/internal/conformance"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestConformance(t *testing.T) {
	conformance.RunAll(t, conformance.Adapter{Column: "Temporal", Format: provider.Anthropic, Converse: converse})
}

func converse(ctx context.Context, t *testing.T, c *conformance.Conversation) error {
	r := rigFor(t, c.Dispatcher)
	r.Principal, r.HeartbeatTimeout = tool.Principal(ctx), 8*time.Second
	for _, def := range c.Dispatcher.Definitions(ctx) {
		r.Scopes = append(r.Scopes, def.Scopes...)
	}
	defer context.AfterFunc(ctx, r.CancelWorkflow)()
	r.SetOnActivityHeartbeatListener(func(_ *activity.Info, details converter.EncodedValues) {
		if p := new(tool.Progress); details.Get(p) == nil && p.Message != "" {
			c.Progress(p.Message)
		}
	})
	answerAll := func() {
		for _, approval := range r.waiting() {
			if c.Ask(conformance.Question(approval.Display, approval.Preview, approval.Refusal)) {
				r.update(ApproveUpdate, approval.ID, tool.Reviewer(ctx))
			} else {
				r.update(DeclineUpdate, approval.ID, "", tool.Reviewer(ctx))
			}
		}
	}
	r.RegisterDelayedCallback(answerAll, 20*time.Minute)
	r.RegisterDelayedCallback(answerAll, 40*time.Minute) // for what was refused

	r.RegisterActivityWithOptions(func(tools, messages []json.RawMessage) ([]tool.Call, error) {
		body := must(json.Marshal(map[string][]json.RawMessage{"tools": tools, "messages": messages}))
		response, err := http.Post(c.URL, "application/json", bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		return provider.Calls(provider.Anthropic, must(io.ReadAll(response.Body)))
	}, activity.RegisterOptions{Name: "model"})

	return r.execute(func(ctx workflow.Context) error {
		ctx = workflow.WithStartToCloseTimeout(ctx, time.Hour)
		tools := must(provider.Definitions(provider.Anthropic, must(r.Definitions(ctx))))
		var messages []json.RawMessage
		for {
			var calls []tool.Call
			if err := workflow.ExecuteActivity(ctx, "model", tools, messages).Get(ctx, &calls); err != nil || len(calls) == 0 {
				return err
			}
			results, err := r.DispatchAll(ctx, calls)
			if err != nil {
				return err
			}
			messages = must(provider.Results(provider.Anthropic, results))
		}
	})
}
