package temporaltool

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// These are the things that Temporal's test environment does not do as a server does.
func TestOnAServer(t *testing.T) {
	s := startServer(t)
	for name, test := range map[string]func(*testing.T, *server){
		"canceling a write":             testCancelingAWrite,
		"a write that never starts":     testAWriteThatNeverStarts,
		"a worker that shuts down":      testAWorkerThatShutsDown,
		"a worker without a dispatcher": testAWorkerWithoutADispatcher,
		"large results":                 testLargeResults,
		"large calls":                   testLargeCalls,
		"continue-as-new":               testContinueAsNew,
		"a reset with no store":         testAResetAsksAgain,
		"a reset with a store":          testAResetGivesTheFirstOutcome,
		"continue-as-new while waiting": testContinueAsNewWhileAnApprovalWaits,
		"a terminated workflow":         testATerminatedWorkflow,
		"a refused answer":              testARefusedAnswerOnAServer,
		"canceling a stored approval":   testCancelingAStoredApproval,
		"a turn of large results":       testATurnOfLargeResults,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func oneTurn(d Dispatcher, calls ...tool.Call) script {
	return script{Dispatcher: d, Turns: [][]tool.Call{calls}}
}

func texts(replies []reply) (all []string) {
	for _, r := range replies {
		all = append(all, r.Text)
	}
	return all
}

func (s *server) untilPending(t *testing.T, run client.WorkflowRun, activityType string) {
	until(t, activityType+" is scheduled", func() bool {
		pending := must(s.DescribeWorkflowExecution(t.Context(), run.GetID(), "")).PendingActivities
		return len(pending) > 0 && pending[0].ActivityType.Name == activityType
	})
}

func testCancelingAWrite(t *testing.T, s *server) {
	var runs, seen journal
	s.work(t, runs.tools(untilCanceled, write), seen.watch())
	run := s.start(t, t.Name(), oneTurn(Dispatcher{HeartbeatTimeout: 10 * time.Second}, callsOf("write", "write")...))
	until(t, "the write starts", func() bool { return len(runs.all()) > 0 })
	require.NoError(t, s.CancelWorkflow(t.Context(), run.GetID(), ""))
	assert.Equal(t, []string{"write was canceled." + mayHaveTakenEffect, "write was canceled before it ran."}, texts(s.finish(t, run)))
	assert.Equal(t, []string{"write:canceled"}, seen.all(), "the tool's context ended")
	assert.Len(t, runs.all(), 1)
}

func testAWriteThatNeverStarts(t *testing.T, s *server) {
	var runs journal
	startWorker(t, newWorker(s.Client, t.Name(), tool.NewDispatcher(runs.tools(echo, write)), &detour{queue: "nobody"}))

	late := s.start(t, t.Name(), oneTurn(Dispatcher{ScheduleToStartTimeout: time.Second}, callsOf("write")...))
	canceled := s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("write")...))
	s.untilPending(t, canceled, callActivity)
	require.NoError(t, s.CancelWorkflow(t.Context(), canceled.GetID(), ""))

	assert.Equal(t, []string{"write timed out before it ran: no worker took the call."}, texts(s.finish(t, late)))
	assert.Equal(t, []string{"write was canceled before it ran."}, texts(s.finish(t, canceled)))
	assert.Empty(t, runs.all())
}

func testAWorkerThatShutsDown(t *testing.T, s *server) {
	var runs journal
	set := runs.tools(func(ctx context.Context, arguments []byte) (tool.Result, error) {
		if activity.GetInfo(ctx).Attempt == 1 {
			return untilCanceled(ctx, arguments)
		}
		return echo(ctx, arguments)
	}, read, write)
	stop := s.work(t, set)
	reading, writing := s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("read")...)), s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("write")...))
	until(t, "both start", func() bool { return len(runs.all()) == 2 })
	stop()
	s.work(t, set)
	assert.Equal(t, []string{"{}"}, texts(s.finish(t, reading)))
	assert.Equal(t, []string{"write was canceled." + mayHaveTakenEffect}, texts(s.finish(t, writing)))
	assert.ElementsMatch(t, []string{"read", "read", "write"}, runs.all())
}

func testAWorkerWithoutADispatcher(t *testing.T, s *server) {
	var runs journal
	old := newWorker(s.Client, "old", nil)
	old.RegisterActivityWithOptions(func() error { return nil }, activity.RegisterOptions{Name: "other"})
	startWorker(t, old)
	startWorker(t, newWorker(s.Client, t.Name(), tool.NewDispatcher(runs.tools(echo, write)), &detour{queue: "old"}))

	run := s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("write")...))
	assert.Equal(t, []string{"{}"}, texts(s.finish(t, run)))
	assert.Contains(t, s.history(t, run), errNotRegistered)
	assert.Len(t, runs.all(), 1)
}

func testLargeResults(t *testing.T, s *server) {
	var runs journal
	s.work(t, runs.tools(returning(tool.TextResult(strings.Repeat("x", 3_000_000)), nil), read))
	for want, d := range map[string]Dispatcher{
		"past the limit of 2000000":          {},
		"it is past the server's size limit": {MaxPayloadBytes: 3_500_000},
	} {
		assert.Contains(t, s.finish(t, s.start(t, t.Name(), oneTurn(d, callsOf("read")...)))[0].Text, want)
	}
	assert.Len(t, runs.all(), 2)
}

func testLargeCalls(t *testing.T, s *server) {
	var runs atomic.Int32
	w := newWorker(s.Client, t.Name(), tool.NewDispatcher(must(tool.Dynamic(read, func(context.Context, []byte) (tool.Result, error) {
		runs.Add(1)
		return tool.TextResult("ok"), nil
	}))))
	// Together they are past what the server takes in one message, and so in a workflow's input.
	w.RegisterWorkflow(largeCalls)
	startWorker(t, w)
	options := client.StartWorkflowOptions{TaskQueue: t.Name(), WorkflowTaskTimeout: time.Minute}
	got := texts(s.finish(t, must(s.ExecuteWorkflow(t.Context(), options, largeCalls))))
	assert.Equal(t, slices.Repeat([]string{"ok"}, 3), got)
	assert.EqualValues(t, 3, runs.Load())
}

func largeCalls(ctx workflow.Context) ([]reply, error) {
	sized := func(n int) tool.Call { return callOf("read", `{"a":"`+strings.Repeat("x", n)+`"}`) }
	return play(ctx, oneTurn(Dispatcher{}, sized(1_999_900), sized(1_999_900), sized(500_000)))
}

func testContinueAsNew(t *testing.T, s *server) {
	s.work(t, new(journal).tools(func(ctx context.Context, _ []byte) (tool.Result, error) {
		return tool.TextResult(IdempotencyKey(ctx)), nil
	}, write, refund))
	run := s.start(t, t.Name(), script{ContinueAsNew: true, Turns: [][]tool.Call{callsOf("write"), callsOf("write"), callsOf("refund")}})
	require.NoError(t, s.answer(t.Context(), run.GetID(), ApproveUpdate, s.nextApproval(t, run.GetID()).ID))
	keys := texts(s.finish(t, run))
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(keys))), 3)
	assert.Len(t, keys[2], 26)
}
