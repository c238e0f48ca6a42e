package temporaltool

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestDefinitionsAreThoseOfTheCaller(t *testing.T) {
	r := newRig(t, billing.NewTools())
	var without, with []tool.Definition
	require.NoError(t, r.execute(func(ctx workflow.Context) error {
		without = must(Dispatcher{}.Definitions(ctx))
		with = must(Dispatcher{Scopes: []string{"finance"}}.Definitions(ctx))
		return nil
	}))
	assert.Equal(t, tool.NewDispatcher(billing.NewTools()).Definitions(t.Context()), without)
	assert.Equal(t, billing.NewTools().Definitions(), with)
	assert.Len(t, with, len(without)+1)
}

func TestPrincipalAndScopesReachTheTool(t *testing.T) {
	whoami := must(tool.Dynamic(tool.Definition{Name: "whoami", Scopes: []string{"a", "b"}},
		func(ctx context.Context, _ []byte) (tool.Result, error) {
			return tool.TextResult(tool.Principal(ctx)), nil
		}))
	r := newRig(t, whoami)
	// What the worker's own context holds must not be lent to a caller.
	r.SetWorkerOptions(worker.Options{
		DeadlockDetectionTimeout:  time.Hour,
		BackgroundActivityContext: tool.WithScopes(tool.WithPrincipal(t.Context(), "root"), "a", "b"),
	})
	var texts []string
	require.NoError(t, r.execute(func(ctx workflow.Context) error {
		for _, d := range []Dispatcher{{Principal: "ada", Scopes: []string{"a", "b"}}, {Scopes: []string{"a"}}, {}} {
			texts = append(texts, must(d.DispatchAll(ctx, callsOf("whoami")))[0].Text())
		}
		return nil
	}))
	const denied = "You do not have permission to use whoami."
	assert.Equal(t, []string{"ada", denied, denied}, texts)
}

func TestActivityOptions(t *testing.T) {
	timed := tool.Definition{Name: "timed", Timeout: time.Hour}
	for _, c := range []struct {
		name, queue string
		opts        []tool.Option
		want        time.Duration
	}{
		{name: "write", want: 10*time.Minute + 10*time.Second},
		{name: "timed", queue: "billing", want: time.Hour + 70*time.Second},
		{name: "write", opts: []tool.Option{tool.DefaultTimeout(30 * time.Minute)}, want: 30*time.Minute + 70*time.Second},
	} {
		var info activity.Info
		r := newRig(t, new(journal).tools(func(ctx context.Context, _ []byte) (tool.Result, error) {
			info = activity.GetInfo(ctx)
			return tool.Result{}, nil
		}, write, timed), c.opts...)
		wantQueue := c.queue
		require.NoError(t, r.execute(func(ctx workflow.Context) error {
			if wantQueue == "" {
				wantQueue = workflow.GetInfo(ctx).TaskQueueName
			}
			ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{TaskQueue: "models", StartToCloseTimeout: time.Second})
			_, err := Dispatcher{TaskQueue: c.queue}.DispatchAll(ctx, callsOf(c.name))
			return err
		}))
		assert.Equal(t, c.want, info.StartToCloseTimeout)
		assert.Equal(t, 30*time.Second, info.HeartbeatTimeout)
		assert.Equal(t, wantQueue, info.TaskQueue)
	}
}

func TestWrongSettingsRunNothing(t *testing.T) {
	for want, d := range map[string]Dispatcher{
		"cannot be negative":  {MaxAttempts: -1},
		"at least 16384":      {MaxPayloadBytes: 100},
		"must be valid UTF-8": {Principal: "ada\xff"},
		"take more than":      {Scopes: []string{strings.Repeat("x", 70_000)}},
	} {
		var runs journal
		r := newRig(t, runs.tools(echo, write))
		r.Dispatcher = d
		results, err := r.tryTurn(callsOf("write")...)
		require.ErrorContains(t, err, want)
		assert.Equal(t, "write did not run, because the tools cannot be reached.", results[0].Text())
		assert.Equal(t, "call-write", results[0].ID)
		assert.Empty(t, runs.all())
	}
}

func TestRegisterLeavesOtherActivitiesAlone(t *testing.T) {
	r := newRig(t, tool.Set{})
	for _, name := range []string{"call", "plan", "definitions"} {
		r.RegisterActivityWithOptions(func() (string, error) { return name, nil }, activity.RegisterOptions{Name: name})
	}
	var answer string
	require.NoError(t, r.execute(func(ctx workflow.Context) error {
		return workflow.ExecuteActivity(workflow.WithStartToCloseTimeout(ctx, time.Hour), "plan").Get(ctx, &answer)
	}))
	assert.Equal(t, "plan", answer)
	assert.PanicsWithValue(t, "temporaltool: Register needs a dispatcher", func() { Register(r, nil) })
}

func TestProgressIsTheHeartbeat(t *testing.T) {
	for _, c := range []struct{ reported, want tool.Progress }{
		{tool.Progress{Done: 1, Total: 4, Message: "page 1"}, tool.Progress{Done: 1, Total: 4, Message: "page 1"}},
		{tool.Progress{Done: 1, Total: math.Inf(1), Message: strings.Repeat("x", 3<<20)}, tool.Progress{Done: 1, Message: strings.Repeat("x", 2048)}},
	} {
		r := newRig(t, new(journal).tools(func(ctx context.Context, _ []byte) (tool.Result, error) {
			tool.ReportProgress(ctx, c.reported.Done, c.reported.Total, c.reported.Message)
			return tool.Result{}, nil
		}, write))
		var got tool.Progress
		r.SetOnActivityHeartbeatListener(func(_ *activity.Info, details converter.EncodedValues) {
			assert.NoError(t, details.Get(&got))
		})
		assert.Nil(t, r.turn(callsOf("write")...)[0].Err)
		c.want.CallID, c.want.Tool = "call-write", "write"
		assert.Equal(t, c.want, got)
	}
}

func TestCancelingTheWorkflow(t *testing.T) {
	var runs journal
	var r *rig
	r = newRig(t, runs.tools(func(ctx context.Context, _ []byte) (tool.Result, error) {
		r.CancelWorkflow()
		select {
		case <-ctx.Done():
		case <-t.Context().Done():
		}
		return tool.Result{}, errors.New("stopped")
	}, write, read))
	results, err := r.tryTurn(callsOf("write", "read", "write")...)
	assert.True(t, temporal.IsCanceledError(err))
	assert.Equal(t, "write was canceled. It may have taken effect: check before you call it again.", results[0].Text())
	assert.Equal(t, "read was canceled before it ran.", results[1].Text())
	assert.Equal(t, "write was canceled before it ran.", results[2].Text())
	assert.Equal(t, []string{"write"}, runs.all())
}

func TestATurnThatIsCanceledBeforeItStarts(t *testing.T) {
	var runs journal
	r := newRig(t, runs.tools(echo, write))
	var results []tool.Result
	err := r.execute(func(ctx workflow.Context) (err error) {
		ctx, cancel := workflow.WithCancel(ctx)
		cancel()
		results, err = r.DispatchAll(ctx, callsOf("write"))
		return err
	})
	assert.True(t, temporal.IsCanceledError(err), "the workflow ends as canceled: %v", err)
	assert.Equal(t, "write was canceled before it ran.", results[0].Text())
	assert.Empty(t, runs.all())
}
