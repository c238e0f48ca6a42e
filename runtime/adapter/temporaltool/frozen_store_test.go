package temporaltool

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/adapter/temporaltool/internal/payments"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The second set of frozen histories. As with the first, never record one again.

// frozenStoredWorkflow has, with a store: a paused turn, a refused answer, a decline, an expiry, a turn past its budget, and a cancellation.
func frozenStoredWorkflow(ctx workflow.Context, turn Turn) (told []string, err error) {
	d := Dispatcher{Principal: "ada", MaxPayloadBytes: 20_000}
	isFirstRun := turn.State == nil
	results, err := d.DispatchUntil(ctx, &turn, func() bool { return isFirstRun })
	if errors.Is(err, ErrPaused) {
		return nil, workflow.NewContinueAsNewError(ctx, "frozenStoredWorkflow", turn)
	}
	told = texts(repliesOf(results))
	for _, calls := range [][]tool.Call{callsOf("large", "large"), callsOf("hold")} {
		results, _ = d.DispatchAll(ctx, calls)
		told = append(told, texts(repliesOf(results))...)
	}
	return told, nil
}

func frozenStoredDispatcher() *tool.Dispatcher {
	return tool.NewDispatcher(must(tool.Join(
		new(journal).tools(echo, write, refund, tool.Definition{Name: "hold", NeedsApproval: true}),
		new(journal).tools(returning(tool.TextResult(strings.Repeat("x", 11_000)), nil), tool.Definition{Name: "large", ReadOnly: tool.Yes}),
		payments.NewTools(new(payments.Bank)),
	)), tool.KeepApprovals(tool.MemoryStore()), secondPerson, tool.ApprovalTTL(20*time.Second))
}

// frozenResetWorkflow is reset, with no store, to the task that took its approval.
func frozenResetWorkflow(ctx workflow.Context) ([]string, error) {
	results, err := Dispatcher{}.DispatchAll(ctx, callsOf("refund"))
	return texts(repliesOf(results)), err
}

// frozenLargeWorkflow was recorded with the first release, which had no budget for a turn.
func frozenLargeWorkflow(ctx workflow.Context) ([]string, error) {
	results, err := Dispatcher{MaxPayloadBytes: 20_000}.DispatchAll(ctx, callsOf("large", "large"))
	return texts(repliesOf(results)), err
}

func TestLaterFrozenHistoriesReplay(t *testing.T) {
	large := strings.Repeat("x", 11_000)
	assert.Equal(t, []string{large, large}, replay(t, "testdata/history1_large.json", "frozenLargeWorkflow", frozenLargeWorkflow))
	assert.Equal(t, []string{"refund was not approved after its workflow was reset, and may have run before that: it was paid." + mayHaveTakenEffect},
		replay(t, "testdata/history2_reset.json", "frozenResetWorkflow", frozenResetWorkflow))

	const stored = "testdata/history2_stored.json"
	var turn Turn
	require.NoError(t, json.Unmarshal(frozenEvents(t, stored).Events[0].GetWorkflowExecutionStartedEventAttributes().Input.Payloads[0].Data, &turn))
	assert.Equal(t, []string{
		`{"n":1}`, "(no output)",
		"The call of refund was denied, and did not run: over budget",
		"The call of refund was denied, and did not run: its approval has expired.",
		large, "large ran, but its result cannot be sent: the results of this turn take 22004 bytes, past the limit of 20000. Ask for less at a time.",
		"hold was canceled before it ran.",
	}, replay(t, stored, "frozenStoredWorkflow", func(ctx workflow.Context) ([]string, error) { return frozenStoredWorkflow(ctx, turn) }))
}

// The first release knows only a request's call and pending, and resumes a Pending as it finds it.
func TestTheFirstReleaseCannotRunAStoredApproval(t *testing.T) {
	r := newStoreRig(t, echo)
	payloads := r.payloads()
	r.approveAllAfter(day)
	r.turn(callsOf("refund")...)

	type firstRelease struct {
		Call    *call
		Pending *tool.Pending
	}
	var question, answer firstRelease
	seen := payloads.all() // the plan, the question and the answer, each there and back
	require.NoError(t, json.Unmarshal([]byte(seen[3]), &question))
	require.NoError(t, json.Unmarshal([]byte(seen[4]), &answer))
	assert.Equal(t, firstRelease{Call: &call{}}, answer, "its workers hand that back")

	noStore := tool.NewDispatcher(new(journal).tools(echo, refund))
	assert.Contains(t, noStore.Resume(tool.WithPrincipal(t.Context(), "ada"), *question.Pending).Text(), "its approval was changed")
}

func TestRecordAStoredHistory(t *testing.T) {
	s := startRecording(t)
	w := newWorker(s.Client, "tools", frozenStoredDispatcher())
	w.RegisterWorkflow(frozenStoredWorkflow)
	startWorker(t, w)
	turn := Turn{Calls: []tool.Call{callOf("write", `{"n":1}`), callOf("close", `{}`), callOf("refund", `{"n":2}`), callOf("refund", `{"n":3}`)}}
	run := must(s.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{ID: "frozen", TaskQueue: "tools"}, frozenStoredWorkflow, turn))

	id := s.nextApproval(t, "frozen").ID
	require.Error(t, s.answer(t.Context(), "frozen", ApproveUpdate, id, "ada"))
	require.NoError(t, s.answer(t.Context(), "frozen", ApproveUpdate, id, "bob"))
	require.NoError(t, s.answer(t.Context(), "frozen", DeclineUpdate, s.nextApproval(t, "frozen").ID, "over budget", "bob"))
	until(t, "the last call waits", func() bool { return s.nextApproval(t, "frozen").Tool == "hold" })
	require.NoError(t, s.CancelWorkflow(t.Context(), "frozen", ""))
	s.saveHistory(t, run)
}

func TestRecordAResetHistory(t *testing.T) {
	s := startRecording(t)
	w := newWorker(s.Client, "tools", frozenDispatcher())
	w.RegisterWorkflow(frozenResetWorkflow)
	startWorker(t, w)
	run := must(s.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{ID: "frozen", TaskQueue: "tools"}, frozenResetWorkflow))
	require.NoError(t, s.answer(t.Context(), "frozen", ApproveUpdate, s.nextApproval(t, "frozen").ID))
	require.NoError(t, run.Get(t.Context(), nil))
	run = s.resetToUpdate(t, "frozen")
	require.NoError(t, s.answer(t.Context(), "frozen", DeclineUpdate, s.nextRefusal(t, "frozen").ID, "it was paid."))
	s.saveHistory(t, run)
}
