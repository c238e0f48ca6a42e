package temporaltool

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// resetToUpdate resets the latest run to the task that took its last update, which Temporal then sends again.
func (s *server) resetToUpdate(t *testing.T, workflowID string) client.WorkflowRun {
	var lastTask, target int64
	for events := s.GetWorkflowHistory(t.Context(), workflowID, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		if event := must(events.Next()); event.EventType == enums.EVENT_TYPE_WORKFLOW_TASK_COMPLETED {
			lastTask = event.EventId
		} else if event.EventType == enums.EVENT_TYPE_WORKFLOW_EXECUTION_UPDATE_ACCEPTED {
			target = lastTask
		}
	}
	out, err := s.command(t, "workflow", "reset", "-w", workflowID, "--reason", "test", "--event-id", strconv.FormatInt(target, 10))
	require.NoError(t, err, out)
	return s.GetWorkflow(t.Context(), workflowID, "")
}

// nextRefusal waits until an approval is listed again after an answer.
func (s *server) nextRefusal(t *testing.T, workflowID string) (approval Approval) {
	until(t, "an answer is refused", func() bool {
		approval = s.nextApproval(t, workflowID)
		return approval.Refusal != ""
	})
	return approval
}

func testAResetAsksAgain(t *testing.T, s *server) {
	var runs journal
	s.work(t, runs.tools(echo, refund))
	run := s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("refund")...))
	id, first := run.GetID(), s.nextApproval(t, run.GetID())
	require.NoError(t, s.answer(t.Context(), id, ApproveUpdate, first.ID))
	s.finish(t, run)

	run = s.resetToUpdate(t, id)
	again := s.nextRefusal(t, id)
	assert.Contains(t, again.Refusal, "The workflow was reset, and refund may have run before that.")
	assert.Equal(t, first.Expires, again.Expires)
	assert.Len(t, runs.all(), 1)
	require.NoError(t, s.answer(t.Context(), id, ApproveUpdate, again.ID))
	assert.Equal(t, []string{"{}"}, texts(s.finish(t, run)))
	assert.Len(t, runs.all(), 2, "a person has asked for that")

	run = s.resetToUpdate(t, id) // The second answer is sent again, and does not count either.
	until(t, "the second answer is refused", func() bool { return strings.Count(s.history(t, run), `"EVENT_TYPE_TIMER_STARTED"`) == 3 })
	require.NoError(t, s.answer(t.Context(), id, DeclineUpdate, first.ID, "it was paid."))
	assert.Equal(t, []string{
		"refund was not approved after its workflow was reset, and may have run before that: it was paid." + mayHaveTakenEffect,
	}, texts(s.finish(t, run)))
	assert.Len(t, runs.all(), 2)
}

func testAResetGivesTheFirstOutcome(t *testing.T, s *server) {
	var runs journal
	s.work(t, runs.tools(receipt, refund), tool.KeepApprovals(tool.MemoryStore()))
	run := s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("refund")...))
	require.NoError(t, s.answer(t.Context(), run.GetID(), ApproveUpdate, s.nextApproval(t, run.GetID()).ID))
	first := s.finish(t, run)
	assert.Contains(t, first[0].Text, "receipt")
	assert.Equal(t, first, s.finish(t, s.resetToUpdate(t, run.GetID())))
	assert.Len(t, runs.all(), 1)
}

// restless continues as new whenever it is signaled.
func restless(ctx workflow.Context, turn Turn) ([]reply, error) {
	signals := workflow.GetSignalChannel(ctx, "continue")
	results, err := Dispatcher{}.DispatchUntil(ctx, &turn, func() bool { return signals.Len() > 0 })
	if errors.Is(err, ErrPaused) {
		return nil, workflow.NewContinueAsNewError(ctx, restless, turn)
	}
	return repliesOf(results), err
}

func testContinueAsNewWhileAnApprovalWaits(t *testing.T, s *server) {
	for queue, opts := range map[string][]tool.Option{"carried": nil, "carried and stored": {tool.KeepApprovals(tool.MemoryStore())}} {
		var runs journal
		w := newWorker(s.Client, queue, tool.NewDispatcher(runs.tools(echo, write, refund, read), opts...))
		w.RegisterWorkflow(restless)
		startWorker(t, w)
		run := must(s.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{TaskQueue: queue}, restless, Turn{Calls: callsOf("write", "refund", "read")}))
		id, first := run.GetID(), s.nextApproval(t, run.GetID())
		latestRun := func() string {
			return must(s.DescribeWorkflowExecution(t.Context(), id, "")).WorkflowExecutionInfo.Execution.RunId
		}
		for range 2 {
			before := latestRun()
			require.NoError(t, s.SignalWorkflow(t.Context(), id, "", "continue", nil))
			until(t, "there is a new run", func() bool { return latestRun() != before })
			assert.Equal(t, first, s.nextApproval(t, id))
		}
		require.NoError(t, s.answer(t.Context(), id, ApproveUpdate, first.ID))
		assert.Equal(t, []string{"{}", "{}", "{}"}, texts(s.finish(t, run)))
		assert.Equal(t, []string{"write", "refund", "read"}, runs.all())
	}
}

func testATerminatedWorkflow(t *testing.T, s *server) {
	s.work(t, new(journal).tools(echo, refund))
	id := s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("refund")...)).GetID()
	approval := s.nextApproval(t, id)
	require.NoError(t, s.TerminateWorkflow(t.Context(), id, "", "test"))
	assert.Empty(t, must(ListApprovals(t.Context(), s, id)))
	require.Error(t, s.answer(t.Context(), id, ApproveUpdate, approval.ID))
	_, err := ListApprovals(t.Context(), s, "no such workflow")
	assert.ErrorContains(t, err, "listing the approvals of no such workflow")
}

func testARefusedAnswerOnAServer(t *testing.T, s *server) {
	var runs journal
	s.work(t, runs.tools(echo, refund), tool.KeepApprovals(tool.MemoryStore()), secondPerson)
	run := s.start(t, t.Name(), oneTurn(Dispatcher{Principal: "ada"}, callsOf("refund")...))
	id := s.nextApproval(t, run.GetID()).ID

	var refused *temporal.ApplicationError
	require.ErrorAs(t, s.answer(t.Context(), run.GetID(), ApproveUpdate, id, "ada"), &refused)
	assert.Equal(t, errAnswerRefused, refused.Type())
	assert.Empty(t, runs.all())
	out, err := s.command(t, "workflow", "update", "execute", "-w", run.GetID(), "--name", ApproveUpdate, "--input", strconv.Quote(id), "--input", `"bob"`)
	require.NoError(t, err, out) // The update completes though the workflow ends with its call.
	assert.Equal(t, []string{"{}"}, texts(s.finish(t, run)))
}

func testCancelingAStoredApproval(t *testing.T, s *server) {
	store := tool.MemoryStore()
	s.work(t, new(journal).tools(echo, refund), tool.KeepApprovals(store))
	run := s.start(t, t.Name(), oneTurn(Dispatcher{}, callsOf("refund")...))
	id := s.nextApproval(t, run.GetID()).ID
	require.NoError(t, s.CancelWorkflow(t.Context(), run.GetID(), ""))
	assert.Equal(t, []string{"refund was canceled before it ran."}, texts(s.finish(t, run)))
	assert.Equal(t, tool.StateDeclined, recordOf(t, store, id).State)
}

// passOn gives a turn's results to an activity, as an agent's loop does.
func passOn(ctx workflow.Context) (told []tool.Kind, err error) {
	results, err := Dispatcher{}.DispatchAll(ctx, callsOf("read", "read"))
	if err != nil {
		return nil, err
	}
	return kinds(results), workflow.ExecuteActivity(workflow.WithStartToCloseTimeout(ctx, time.Hour), tellModel, repliesOf(results)).Get(ctx, nil)
}

func tellModel(context.Context, []reply) error { return nil }

func testATurnOfLargeResults(t *testing.T, s *server) {
	w := newWorker(s.Client, t.Name(), tool.NewDispatcher(new(journal).tools(returning(tool.TextResult(strings.Repeat("x", 1_200_000)), nil), read)))
	w.RegisterWorkflow(passOn)
	w.RegisterActivity(tellModel)
	startWorker(t, w)
	options := client.StartWorkflowOptions{TaskQueue: t.Name(), WorkflowTaskTimeout: time.Minute, WorkflowRunTimeout: patience}
	var told []tool.Kind
	require.NoError(t, must(s.ExecuteWorkflow(t.Context(), options, passOn)).Get(t.Context(), &told))
	assert.Equal(t, []tool.Kind{"", tool.KindFailed}, told)
}
