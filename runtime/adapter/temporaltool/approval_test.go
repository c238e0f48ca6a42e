package temporaltool

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/adapter/temporaltool/internal/payments"
	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

const day = 24 * time.Hour

func TestAnApprovalWaitsForDays(t *testing.T) {
	var seen journal
	r := newRig(t, billing.NewTools(), tool.ApprovalTTL(7*day), tool.SingleUse(nil), seen.watch())
	r.Principal = "ada"
	var fates []*journal
	r.RegisterDelayedCallback(func() {
		assert.Equal(t, []string{"send_refund:approval_required"}, seen.all(), "no activity is running")
		waiting := r.waiting()
		require.Len(t, waiting, 1)
		got := waiting[0]
		assert.WithinDuration(t, r.Now().Add(day), got.Expires, time.Hour)
		assert.Equal(t, Approval{
			ID: got.ID, Tool: "send_refund", Arguments: `{"cents":500,"method":"card"}`,
			Display: `send_refund {"cents":500,"method":"card"}`, Principal: "ada", Expires: got.Expires,
		}, got)
		fates = append(fates,
			r.update(ApproveUpdate, "no such ID"),
			r.update(DeclineUpdate, got.ID, strings.Repeat("x", 3000)),
			r.update(ApproveUpdate, got.ID),
			r.update(ApproveUpdate, got.ID),
			r.update(DeclineUpdate, got.ID, "too late"))
	}, 6*day)

	result := r.turn(callOf("send_refund", `{"cents": "500"}`))[0]
	assert.Equal(t, "Sent 500 cents to ada.", result.Text())
	assert.Len(t, result.Repairs, 1)
	assert.Nil(t, result.Pending)
	assert.Equal(t, []string{"send_refund:approval_required", "send_refund:"}, seen.all())
	assert.Empty(t, r.waiting())
	const notWaiting = "^rejected: no call waits for approval"
	for i, want := range []string{notWaiting, "^rejected: the reason is 3000 bytes", "^accepted$", notWaiting, notWaiting} {
		assert.Regexp(t, want, strings.Join(fates[i].all(), ", "))
	}
}

func TestAnApprovalEndsInADenial(t *testing.T) {
	for name, c := range map[string]struct {
		reason     []any // nil if nobody answers
		workerDies bool
		want       string
	}{
		"declined":                {reason: []any{"over budget"}, want: "over budget"},
		"declined with no reason": {reason: []any{}, want: "it was not approved."},
		"expired":                 {want: "its approval has expired."},
		"the worker dies":         {reason: []any{"over budget"}, workerDies: true, want: "over budget"},
	} {
		t.Run(name, func(t *testing.T) {
			var runs, seen journal
			d := tool.NewDispatcher(runs.tools(echo, refund), tool.ApprovalTTL(3*day), seen.watch())
			r := rigFor(t, d)
			r.route(func(n int, runOn func(*tool.Dispatcher)) error {
				if runOn(d); n == 2 && c.workerDies {
					return temporal.NewHeartbeatTimeoutError()
				}
				return nil
			})
			start, took := r.Now(), 3*day
			if c.reason != nil {
				took = day
				r.RegisterDelayedCallback(func() { r.update(DeclineUpdate, append([]any{r.waiting()[0].ID}, c.reason...)...) }, day)
			}
			results := r.turn(callsOf("refund")...)
			assert.Equal(t, "The call of refund was denied, and did not run: "+c.want, results[0].Text())
			assert.Equal(t, []tool.Kind{tool.KindDenied}, kinds(results))
			assert.WithinDuration(t, start.Add(took), r.Now(), time.Hour)
			assert.Equal(t, []string{"refund:approval_required", "refund:denied"}, seen.all())
			assert.Empty(t, runs.all())
			assert.Empty(t, r.waiting())
		})
	}
}

func TestDeadlineIsByTheWorkflowsClock(t *testing.T) {
	asked := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	now := asked.Add(10 * time.Minute)
	for expires, want := range map[time.Time]time.Time{
		asked.Add(64 * time.Minute): asked.Add(64 * time.Minute), // The clocks agree.
		asked.AddDate(-300, 0, 0):   asked.Add(time.Hour),
		asked.AddDate(300, 0, 0):    now.Add(time.Hour),
	} {
		assert.Equal(t, want, deadline(outcome{Pending: &tool.Pending{Expires: expires}, ApprovalTTL: time.Hour}, asked, now))
	}
}

func TestLaterCallsWaitForTheAnswer(t *testing.T) {
	for update, want := range map[string][]string{ApproveUpdate: {"refund", "write", "read"}, DeclineUpdate: {"read"}} {
		var runs journal
		r := newRig(t, runs.tools(echo, refund, write, read), tool.HaltOnFailure())
		r.RegisterDelayedCallback(func() {
			assert.Empty(t, runs.all())
			r.update(update, r.waiting()[0].ID)
		}, 30*time.Minute)
		r.turn(callsOf("refund", "write", "read")...)
		assert.Equal(t, want, runs.all())
	}
}

func TestOneApprovalIsOneRun(t *testing.T) {
	var runs journal
	def := tool.Definition{Name: "set", Idempotent: tool.Yes, NeedsApproval: true}
	r := newRig(t, runs.tools(returning(tool.Result{}, errors.New("busy")), def), tool.SingleUse(nil))
	r.approveAllAfter(30 * time.Minute)
	assert.Equal(t, "set failed: busy", r.turn(callsOf("set")...)[0].Text(), "and not a denial of a spent approval")
	assert.Len(t, runs.all(), 1)
}

func TestALostApprovedCallMayHaveTakenEffectWhateverItsHintsWere(t *testing.T) {
	d := tool.NewDispatcher(new(journal).tools(echo, tool.Definition{Name: "set", Idempotent: tool.Yes, NeedsApproval: true}))
	r := rigFor(t, d)
	r.route(func(n int, runOn func(*tool.Dispatcher)) error {
		if runOn(d); n == 2 {
			return temporal.NewHeartbeatTimeoutError()
		}
		return nil
	})
	r.approveAllAfter(30 * time.Minute)
	assert.Contains(t, r.turn(callsOf("set")...)[0].Text(), mayHaveTakenEffect)
}

func TestAnApprovalAcrossADeployment(t *testing.T) {
	version := func(description, kind string) tool.Definition {
		return tool.Definition{Name: "refund", Description: description, NeedsApproval: true,
			InputSchema: `{"type":"object","properties":{"cents":{"type":"` + kind + `","description":"` + description + `"}}}`}
	}
	for want, deployed := range map[string]tool.Definition{
		`{"cents":5}`: version("New words.", "integer"),
		"The call of refund was denied, and did not run: the tool has changed since approval was asked for.": version("Old words.", "number"),
	} {
		before := new(journal).tools(echo, version("Old words.", "integer"))
		fleet := []tool.Set{before, {}, new(journal).tools(echo, deployed)} // The second worker lacks the tool.
		r := newRig(t, before)
		r.route(func(n int, runOn func(*tool.Dispatcher)) error { runOn(tool.NewDispatcher(fleet[n-1])); return nil })
		r.approveAllAfter(30 * time.Minute)
		assert.Equal(t, want, r.turn(callOf("refund", `{"cents":5}`))[0].Text())
	}
}

func TestAnApproverDecidesFirst(t *testing.T) {
	var runs journal
	r := newRig(t, runs.tools(echo, refund), tool.ApproveWith(func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
		if string(call.JSON()) == `{"cents":1}` {
			return tool.Approve, nil
		}
		return tool.Defer, nil
	}))
	results := r.turn(callOf("refund", `{"cents":1}`), callOf("refund", `{"cents":900}`))
	assert.Equal(t, []tool.Kind{"", tool.KindDenied}, kinds(results))
	assert.Len(t, runs.all(), 1)
}

func TestConcurrentTurnsShareTheQuery(t *testing.T) {
	r := newRig(t, new(journal).tools(func(ctx context.Context, _ []byte) (tool.Result, error) {
		return tool.TextResult(tool.Principal(ctx)), nil
	}, refund))
	r.RegisterDelayedCallback(func() {
		waiting := r.waiting()
		assert.Len(t, waiting, 2)
		for _, approval := range waiting {
			r.update(map[string]string{"ada": ApproveUpdate, "bob": DeclineUpdate}[approval.Principal], approval.ID)
		}
	}, 30*time.Minute)
	texts := map[string]string{}
	require.NoError(t, r.execute(func(ctx workflow.Context) error {
		for _, who := range []string{"ada", "bob"} {
			workflow.Go(ctx, func(ctx workflow.Context) {
				runtime.GC() // The handlers alone keep the state.
				texts[who] = must(Dispatcher{Principal: who, TaskQueue: who}.DispatchAll(ctx, callsOf("refund")))[0].Text()
			})
		}
		return workflow.Await(ctx, func() bool { return len(texts) == 2 })
	}))
	assert.Equal(t, map[string]string{"ada": "ada", "bob": "The call of refund was denied, and did not run: it was not approved."}, texts)
}

func TestTheQueryListsWhatOnePayloadHolds(t *testing.T) {
	r := newRig(t, new(journal).tools(echo, tool.Definition{Name: "export", ReadOnly: tool.Yes, NeedsApproval: true}))
	r.MaxPayloadBytes = 20_000
	r.RegisterDelayedCallback(func() { assert.Len(t, r.waiting(), 2) }, 10*time.Minute)
	r.approveAllAfter(20 * time.Minute)
	r.approveAllAfter(30 * time.Minute)
	large := callOf("export", `{"a":"`+strings.Repeat("x", 4000)+`"}`)
	assert.Equal(t, make([]tool.Kind, 3), kinds(r.turn(large, large, large)))
}

func TestCancelingAWaitingApproval(t *testing.T) {
	var runs journal
	r := newRig(t, runs.tools(echo, refund))
	r.RegisterDelayedCallback(r.CancelWorkflow, 30*time.Minute)
	results, err := r.tryTurn(callsOf("refund")...)
	assert.True(t, temporal.IsCanceledError(err))
	assert.Equal(t, "refund was canceled before it ran.", results[0].Text())
	assert.Empty(t, r.waiting())
	assert.Empty(t, runs.all())
}

func TestInjectedValuesStayOutOfTheHistory(t *testing.T) {
	var bank payments.Bank
	r := newRig(t, payments.NewTools(&bank))
	payloads := r.payloads()
	r.approveAllAfter(30 * time.Minute)
	assert.Equal(t, `{"cents":4242}`, r.turn(callOf("pay", `{"cents":4242}`))[0].Text())
	assert.Equal(t, []payments.Payment{{Cents: 4242, Token: payments.Token}}, bank.Paid())
	history := strings.Join(payloads.all(), "\n")
	assert.Contains(t, history, "4242")
	assert.NotContains(t, history, payments.Token)
}

func TestTheQueryRepeatsNoSecret(t *testing.T) {
	for _, opts := range [][]tool.Option{nil, {tool.KeepApprovals(tool.MemoryStore())}} {
		r := newRig(t, payments.NewTools(new(payments.Bank)), opts...)
		r.RegisterDelayedCallback(func() {
			got := r.waiting()[0]
			assert.Regexp(t, `^{"number":"4 2","pin":"secret:[\w-]+"}$`, got.Arguments)
			assert.Equal(t, "unlock "+got.Arguments, got.Display)
			r.update(ApproveUpdate, got.ID)
		}, 30*time.Minute)
		assert.Equal(t, "true", r.turn(callOf("unlock", `{"number":"4 2","pin":"open sesame"}`))[0].Text())
	}
}

func TestAnotherDispatchersPendingIsOnlyPassedOn(t *testing.T) {
	var runs journal
	inner := tool.NewDispatcher(new(journal).tools(echo, refund))
	r := newRig(t, runs.tools(func(ctx context.Context, _ []byte) (tool.Result, error) {
		return inner.Dispatch(ctx, callOf("refund", `{"cents":1}`)), nil
	}, tool.Definition{Name: "refund"}))
	r.approveAllAfter(30 * time.Minute)
	pending := r.turn(callsOf("refund")...)[0].Pending
	assert.Len(t, runs.all(), 1)
	require.NotNil(t, pending)
	assert.Equal(t, `{"cents":1}`, inner.Resume(t.Context(), *pending).Text())
}
