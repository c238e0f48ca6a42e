package temporaltool

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

var (
	quiet = log.NewStructuredLogger(slog.New(slog.DiscardHandler))

	read       = tool.Definition{Name: "read", ReadOnly: tool.Yes}
	idempotent = tool.Definition{Name: "set", Idempotent: tool.Yes}
	write      = tool.Definition{Name: "write"}
	refund     = tool.Definition{Name: "refund", NeedsApproval: true}
)

type toolFunc = func(ctx context.Context, arguments []byte) (tool.Result, error)

func echo(_ context.Context, arguments []byte) (tool.Result, error) {
	return tool.JSONResult(arguments), nil
}

func returning(result tool.Result, err error) toolFunc {
	return func(context.Context, []byte) (tool.Result, error) { return result, err }
}

func untilCanceled(ctx context.Context, _ []byte) (tool.Result, error) {
	<-ctx.Done()
	return tool.Result{}, ctx.Err()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func callOf(name, arguments string) tool.Call {
	return tool.Call{ID: "call-" + name, Name: name, Arguments: []byte(arguments)}
}

func callsOf(names ...string) (calls []tool.Call) {
	for _, name := range names {
		calls = append(calls, callOf(name, `{}`))
	}
	return calls
}

// kinds gives "" for a success.
func kinds(results []tool.Result) []tool.Kind {
	found := make([]tool.Kind, len(results))
	for i, result := range results {
		if result.Err != nil {
			found[i] = result.Err.Kind
		}
	}
	return found
}

// journal is a list that tools append to.
type journal struct {
	mu      sync.Mutex
	entries []string
}

func (j *journal) add(entry string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = append(j.entries, entry)
}

func (j *journal) all() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.entries)
}

// tools returns tools that note their name each time they start.
func (j *journal) tools(run toolFunc, defs ...tool.Definition) tool.Set {
	var sets []tool.Set
	for _, def := range defs {
		sets = append(sets, must(tool.Dynamic(def, func(ctx context.Context, arguments []byte) (tool.Result, error) {
			j.add(def.Name)
			return run(ctx, arguments)
		})))
	}
	return must(tool.Join(sets...))
}

// watch is middleware that notes how each call ends.
func (j *journal) watch() tool.Option {
	return tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		result := next(ctx)
		j.add(call.Name + ":" + string(kinds([]tool.Result{result})[0]))
		return result
	})
}

// rig runs one workflow in Temporal's test environment.
type rig struct {
	*testsuite.TestWorkflowEnvironment
	Dispatcher
	t *testing.T
}

func newRig(t *testing.T, set tool.Set, opts ...tool.Option) *rig {
	return rigFor(t, tool.NewDispatcher(set, opts...))
}

func rigFor(t *testing.T, d *tool.Dispatcher) *rig {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(quiet)
	r := &rig{TestWorkflowEnvironment: suite.NewTestWorkflowEnvironment(), t: t}
	r.SetTestTimeout(time.Hour)
	r.SetWorkerOptions(worker.Options{DeadlockDetectionTimeout: time.Hour})
	Register(r, d)
	return r
}

// route stands in for a fleet: handle is given the number of each attempt of a
// call, from 1, and may run it on any dispatcher. Its error replaces the activity's result.
func (r *rig) route(handle func(n int, runOn func(*tool.Dispatcher)) error) {
	var attempts journal
	r.RegisterActivityWithOptions(func(ctx context.Context, req request) (o outcome, err error) {
		attempts.add("")
		if lost := handle(len(attempts.all()), func(d *tool.Dispatcher) { o, err = activities{d}.toolgenCall(ctx, req) }); lost != nil {
			return outcome{}, lost
		}
		return o, err
	}, activity.RegisterOptions{Name: callActivity, DisableAlreadyRegisteredCheck: true})
}

func (r *rig) execute(body func(ctx workflow.Context) error) error {
	r.t.Helper()
	r.RegisterWorkflowWithOptions(body, workflow.RegisterOptions{Name: "test"})
	r.ExecuteWorkflow("test")
	require.True(r.t, r.IsWorkflowCompleted())
	return r.GetWorkflowError()
}

func (r *rig) tryTurn(calls ...tool.Call) (results []tool.Result, err error) {
	r.t.Helper()
	require.NoError(r.t, r.execute(func(ctx workflow.Context) error {
		results, err = r.DispatchAll(ctx, calls)
		return nil
	}))
	require.Len(r.t, results, len(calls))
	return results, err
}

func (r *rig) turn(calls ...tool.Call) []tool.Result {
	r.t.Helper()
	results, err := r.tryTurn(calls...)
	require.NoError(r.t, err)
	return results
}

// payloads returns what the activities are given and give back, which is what a history holds.
func (r *rig) payloads() *journal {
	var seen journal
	note := func(get func(any) error) {
		var raw converter.RawValue
		require.NoError(r.t, get(&raw))
		seen.add(string(raw.Payload().GetData()))
	}
	r.SetOnActivityStartedListener(func(_ *activity.Info, _ context.Context, args converter.EncodedValues) {
		note(func(into any) error { return args.Get(into) })
	})
	r.SetOnActivityCompletedListener(func(_ *activity.Info, result converter.EncodedValue, err error) {
		if err != nil {
			seen.add(err.Error())
			return
		}
		note(result.Get)
	})
	return &seen
}

func (r *rig) waiting() (approvals []Approval) {
	r.t.Helper()
	require.NoError(r.t, must(r.QueryWorkflow(ApprovalsQuery)).Get(&approvals))
	return approvals
}

// update returns where the update's fate will be noted.
func (r *rig) update(name string, args ...any) *journal {
	var fate journal
	r.UpdateWorkflow(name, "", &testsuite.TestUpdateCallback{
		OnAccept: func() { fate.add("accepted") },
		OnReject: func(err error) { fate.add("rejected: " + err.Error()) },
		OnComplete: func(_ any, err error) {
			if err != nil {
				fate.add("failed: " + err.Error())
			}
		},
	}, args...)
	return &fate
}

func (r *rig) approveAllAfter(delay time.Duration) {
	r.RegisterDelayedCallback(func() {
		for _, approval := range r.waiting() {
			r.update(ApproveUpdate, approval.ID)
		}
	}, delay)
}
