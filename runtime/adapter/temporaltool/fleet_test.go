package temporaltool

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"

	"github.com/toolgen/toolgen/runtime/tool"
)

// conversation is a workflow, and the calls that it was given.
type conversation struct {
	client.WorkflowRun
	calls []tool.Call
}

// converse starts a workflow. Each turn is a list of tools; a call's ID is the label and a number.
func (f *fleet) converse(d Dispatcher, label string, turns ...string) conversation {
	var c conversation
	input := script{Dispatcher: d}
	for _, turn := range turns {
		first := len(c.calls)
		for _, name := range strings.Fields(turn) {
			c.calls = append(c.calls, fleetCall(name, fmt.Sprint(label, "-", len(c.calls))))
		}
		input.Turns = append(input.Turns, c.calls[first:])
	}
	c.WorkflowRun = f.start(f.t, fleetQueue, input)
	return c
}

func TestFleetOutlivesItsWorkers(t *testing.T) {
	f := newFleet(t)
	f.addWorker(1)
	f.addWorker(1)
	d := Dispatcher{HeartbeatTimeout: 6 * time.Second, MaxAttempts: 5}
	var all []conversation
	traffic := func(phase string) {
		for i := range 8 {
			all = append(all, f.converse(d, fmt.Sprint(phase, i), "read read write", "write set read", "write read"))
		}
	}

	for _, name := range []string{"write", "read"} {
		all = append(all, f.converse(d, "stuck-"+name, name))
		stuck := "stuck-" + name + "-0"
		until(t, stuck+" starts", func() bool { return len(f.starts()[stuck]) > 0 })
		before := len(f.starts())
		traffic("beside-" + name)
		until(t, "other calls are under way", func() bool { return len(f.starts()) > before+16 })
		f.kill(f.starts()[stuck][0].pid)
		f.addWorker(1)
	}

	const approved, declined = 10, 2
	var asking []conversation
	var approvals []Approval
	patient := Dispatcher{HeartbeatTimeout: 5 * time.Minute} // No worker is killed under these calls, so none may time out, however busy the machine.
	for i := range approved + declined {
		asking = append(asking, f.converse(patient, fmt.Sprint("asking", i), "refund", "read"))
	}
	for _, c := range asking {
		approvals = append(approvals, f.nextApproval(t, c.GetID()))
	}
	traffic("beside-approvals")
	for _, pid := range slices.Collect(maps.Keys(f.workers)) {
		f.kill(pid)
	}
	f.addWorker(2)
	f.addWorker(2)

	f.approveByCommand(t, asking[0].GetID(), approvals[0])
	for i := 1; i < len(asking); i++ {
		update := ApproveUpdate
		if i >= approved {
			update = DeclineUpdate
		}
		f.answerTwiceAtOnce(t, asking[i].GetID(), update, approvals[i])
	}

	replies := map[string]reply{}
	var calls []tool.Call
	for _, c := range append(all, asking...) {
		got := f.finish(t, c)
		require.Len(t, got, len(c.calls), "no call was lost")
		for _, r := range got {
			replies[r.ID] = r
		}
		calls = append(calls, c.calls...)
	}
	require.GreaterOrEqual(t, len(calls), 200)
	require.Len(t, replies, len(calls))

	starts, fates := f.starts(), map[string]int{}
	for _, c := range calls {
		fates[c.Name+" "+fateOf(t, c, replies[c.ID], starts[c.ID])]++
	}
	t.Logf("%d calls, 4 workers killed: %v", len(calls), fates)
	assert.Equal(t, approved, fates["refund ran once"])
	assert.Equal(t, declined, fates["refund was denied"])
	assert.Len(t, starts["stuck-write-0"], 1)
	assert.Equal(t, "write gave no result, because its worker stopped responding."+mayHaveTakenEffect, replies["stuck-write-0"].Text)
	assert.GreaterOrEqual(t, len(starts["stuck-read-0"]), 2)
}

// fateOf checks that what the model was told of a call is what the ledger shows.
func fateOf(t *testing.T, c tool.Call, r reply, starts []start) string {
	for _, s := range starts {
		assert.Equal(t, starts[0].key, s.key, "%s has one key", c.ID)
	}
	if c.Name == "write" || c.Name == "refund" {
		assert.LessOrEqual(t, len(starts), 1, "%s is a write", c.ID)
	}
	switch {
	case r.Kind == "" && r.Text == c.ID && len(starts) == 1:
		return "ran once"
	case r.Kind == "" && r.Text == c.ID && len(starts) > 1:
		return "was retried"
	case r.Kind == tool.KindTimeout && c.Name == "write" && strings.HasSuffix(r.Text, mayHaveTakenEffect):
		return "may have taken effect"
	case r.Kind == tool.KindCanceled && c.Name != "read" && strings.Contains(r.Text, "an earlier call") && len(starts) == 0:
		return "was halted"
	case r.Kind == tool.KindDenied && c.Name == "refund" && len(starts) == 0:
		return "was denied"
	}
	t.Errorf("%s of %s started %d times, and the model was told %q", c.ID, c.Name, len(starts), r.Text)
	return "is unexplained"
}

func (f *fleet) approveByCommand(t *testing.T, workflowID string, approval Approval) {
	out, err := f.command(t, "workflow", "query", "--workflow-id", workflowID, "--name", ApprovalsQuery)
	require.NoError(t, err, out)
	require.Contains(t, out, approval.ID)

	approve := []string{"workflow", "update", "execute", "--workflow-id", workflowID, "--name", ApproveUpdate, "--input"}
	out, err = f.command(t, append(approve, `"mistyped"`)...)
	require.Error(t, err)
	require.Contains(t, out, "no call waits for approval")
	out, err = f.command(t, append(approve, `"`+approval.ID+`"`)...)
	require.NoError(t, err, out)
}

func (f *fleet) answerTwiceAtOnce(t *testing.T, workflowID, update string, approval Approval) {
	errs := make(chan error, 2)
	for range 2 {
		go func() { errs <- f.answer(t.Context(), workflowID, update, approval.ID) }()
	}
	first, second := <-errs, <-errs
	assert.True(t, (first == nil) != (second == nil), "exactly one answer counts: %v, %v", first, second)
}

// BenchmarkFleet measures the calls a second of 32 workflows at once, whose tools do next to nothing.
func BenchmarkFleet(b *testing.B) {
	for workers := 1; workers <= 2; workers++ {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			f := newFleet(b)
			for range workers {
				f.addWorker(1)
			}
			f.finish(b, f.converse(Dispatcher{}, "warm-up", "read write"))
			calls := 0
			for b.Loop() {
				var all []conversation
				for i := range 32 {
					all = append(all, f.converse(Dispatcher{}, fmt.Sprint(i), slices.Repeat([]string{"read read read write"}, 4)...))
				}
				for _, c := range all {
					for _, r := range f.finish(b, c) {
						require.Equal(b, r.ID, r.Text)
						calls++
					}
				}
			}
			b.ReportMetric(float64(calls)/b.Elapsed().Seconds(), "calls/s")
		})
	}
}
