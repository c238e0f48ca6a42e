package temporaltool

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"

	"github.com/toolgen/toolgen/runtime/tool"
)

// secondPerson lets nobody approve their own call.
var secondPerson = tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	if call.Reviewer != "" && call.Reviewer == tool.Principal(ctx) {
		return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Someone else must approve this."}}
	}
	return next(ctx)
})

func receipt(ctx context.Context, _ []byte) (tool.Result, error) {
	return tool.TextResult("receipt " + tool.IdempotencyKey(ctx)), nil
}

func recordOf(t *testing.T, store tool.Store, id string) tool.Approval {
	t.Helper()
	record, found, err := tool.FindApproval(t.Context(), store, id)
	require.NoError(t, err)
	require.True(t, found)
	return record
}

// flakyStore fails while it is down, and drops outcomes as a process that dies would.
type flakyStore struct {
	tool.Store
	down, dropsOutcomes atomic.Bool
}

func (s *flakyStore) Get(ctx context.Context, id string) (tool.Record, bool, error) {
	if s.down.Load() {
		return tool.Record{}, false, errors.New("the database is down")
	}
	return s.Store.Get(ctx, id)
}

func (s *flakyStore) Put(ctx context.Context, r tool.Record) (bool, error) {
	if s.down.Load() || s.dropsOutcomes.Load() && r.Revision == 3 {
		return false, errors.New("the database is down")
	}
	return s.Store.Put(ctx, r)
}

// storeRig has ada ask for refunds from a dispatcher with a store, which others can answer too.
type storeRig struct {
	*rig
	d     *tool.Dispatcher
	store *flakyStore
	runs  journal
	id    string // of the approval; set by after
}

func newStoreRig(t *testing.T, run toolFunc, opts ...tool.Option) *storeRig {
	r := &storeRig{store: &flakyStore{Store: tool.MemoryStore()}}
	r.d = tool.NewDispatcher(r.runs.tools(run, refund, write), append(opts, tool.KeepApprovals(r.store), tool.ApprovalTTL(3*day))...)
	r.rig = rigFor(t, r.d)
	r.Principal = "ada"
	return r
}

// after calls f when a call has waited for so long.
func (r *storeRig) after(delay time.Duration, f func()) {
	r.RegisterDelayedCallback(func() {
		r.id = r.waiting()[0].ID
		f()
	}, delay)
}

func (r *storeRig) record() tool.Approval { return recordOf(r.t, r.store.Store, r.id) }

func (r *storeRig) approveElsewhere() {
	require.Nil(r.t, r.d.Resume(tool.WithPrincipal(r.t.Context(), "ada"), r.record().Pending).Err)
}

func TestTheStoreHasTheReviewer(t *testing.T) {
	for _, c := range []struct {
		update   string
		args     []any
		state    tool.ApprovalState
		reviewer string
	}{
		{ApproveUpdate, []any{"bob"}, tool.StateFinished, "bob"},
		{ApproveUpdate, nil, tool.StateFinished, ""},
		{DeclineUpdate, []any{"over budget", "bob"}, tool.StateDeclined, "bob"},
		{DeclineUpdate, nil, tool.StateDeclined, ""},
	} {
		r := newStoreRig(t, receipt)
		var tooLong, fate *journal
		r.after(day, func() {
			tooLong = r.update(ApproveUpdate, r.id, strings.Repeat("x", 600))
			fate = r.update(c.update, append([]any{r.id}, c.args...)...)
		})
		result, record := r.turn(callsOf("refund")...)[0], r.record()
		assert.Equal(t, []any{c.state, "ada", c.reviewer}, []any{record.State, record.Pending.Principal, record.Reviewer})
		assert.Equal(t, record.Outcome.Text(), result.Text())
		assert.Equal(t, c.update == ApproveUpdate, result.Text() == "receipt "+r.id, "the key is the approval's ID")
		assert.Equal(t, []string{"accepted"}, fate.all())
		assert.Equal(t, []string{"rejected: the reviewer's name is 600 bytes, past the limit of 512"}, tooLong.all())
	}
}

func TestMiddlewareHasTheReviewerWithNoStore(t *testing.T) {
	r := newRig(t, new(journal).tools(echo, refund), secondPerson)
	r.Principal = "ada"
	r.RegisterDelayedCallback(func() { r.update(ApproveUpdate, r.waiting()[0].ID, "ada") }, 30*time.Minute)
	assert.Equal(t, "Someone else must approve this.", r.turn(callsOf("refund")...)[0].Text())
}

func TestARefusedAnswerLeavesTheApprovalListed(t *testing.T) {
	for _, approved := range []bool{true, false} {
		r := newStoreRig(t, echo, secondPerson)
		var first Approval
		var fate *journal
		r.after(day, func() { first, fate = r.waiting()[0], r.update(ApproveUpdate, r.id, "ada") })
		r.after(2*day, func() {
			first.Refusal = "Someone else must approve this."
			assert.Equal(t, []Approval{first}, r.waiting())
			assert.Regexp(t, "^accepted, failed: the approval still waits: Someone else must approve this.", strings.Join(fate.all(), ", "))
			assert.Empty(t, r.runs.all())
			if approved {
				r.update(ApproveUpdate, r.id, "bob")
			}
		})
		result := r.turn(callsOf("refund")...)[0]
		assert.Nil(t, result.Pending)
		if approved {
			assert.Equal(t, "{}", result.Text())
		} else {
			assert.Equal(t, "The call of refund was denied, and did not run: its approval has expired.", result.Text())
			assert.WithinDuration(t, first.Expires, r.Now(), time.Hour)
		}
	}
}

func TestAStoredAnswerOutlivesItsWorker(t *testing.T) {
	const unknown = "This call of refund was approved and started earlier, and has given no result." + mayHaveTakenEffect
	for name, c := range map[string]struct {
		ran, recorded bool
		want          []string
		runs          []string
	}{
		"before the tool":          {want: []string{"{}", "{}"}, runs: []string{"refund", "write"}},
		"after the outcome":        {ran: true, recorded: true, want: []string{"{}", "{}"}, runs: []string{"refund", "write"}},
		"while the tool had begun": {ran: true, runs: []string{"refund"}, want: []string{unknown, "write did not run, because an earlier call of this turn did not finish."}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newStoreRig(t, echo)
			r.route(func(n int, runOn func(*tool.Dispatcher)) error {
				r.store.dropsOutcomes.Store(n == 2 && !c.recorded)
				if n != 2 || c.ran {
					runOn(r.d)
				}
				if n == 2 {
					return temporal.NewHeartbeatTimeoutError()
				}
				return nil
			})
			r.approveAllAfter(day)
			assert.Equal(t, c.want, texts(repliesOf(r.turn(callsOf("refund", "write")...))))
			assert.Equal(t, c.runs, r.runs.all())
		})
	}
}

func TestAToolsErrorIsNotRetriedUnderAStore(t *testing.T) {
	var seen journal
	r := newStoreRig(t, returning(tool.Result{}, errors.New("busy")), seen.watch())
	r.approveAllAfter(day)
	assert.Equal(t, "refund failed: busy", r.turn(callsOf("refund")...)[0].Text())
	assert.Equal(t, []string{"refund:approval_required", "refund:failed"}, seen.all())
}

func TestAnApprovalThatIsAnsweredElsewhere(t *testing.T) {
	const declined = "The call of refund was denied, and did not run: not from the shell."
	for _, c := range []struct {
		approved         bool
		then, want, fate string
	}{
		{true, "expiry", "{}", ""},
		{true, "cancel", "{}", ""},
		{true, ApproveUpdate, "{}", "^accepted$"},
		{true, DeclineUpdate, "{}", "failed: the call was already approved"},
		{false, "expiry", declined, ""},
		{false, ApproveUpdate, declined, "failed: the call was already declined"},
		{false, DeclineUpdate, declined, "^accepted$"},
	} {
		r, fate := newStoreRig(t, echo), new(journal)
		r.after(day, func() {
			if c.approved {
				r.approveElsewhere()
			} else {
				r.d.Decline(t.Context(), r.record().Pending, "not from the shell.")
			}
			if c.then == "cancel" {
				r.CancelWorkflow()
			} else if c.then != "expiry" {
				fate = r.update(c.then, r.id)
			}
		})
		results, _ := r.tryTurn(callsOf("refund")...)
		assert.Equal(t, c.want, results[0].Text(), "%+v", c)
		assert.Regexp(t, c.fate, strings.Join(fate.all(), ", "), "%+v", c)
		assert.Equal(t, c.approved, len(r.runs.all()) == 1, "%+v", c)
	}
}

func TestARefusedSecondAnswerIsNoDenial(t *testing.T) {
	r := newStoreRig(t, receipt, secondPerson)
	r.after(day, func() {
		r.approveElsewhere()
		r.update(ApproveUpdate, r.id, "ada")
	})
	assert.Equal(t, "refund was approved and has started, but its result cannot be given. Asking for it gave: Someone else must approve this."+
		mayHaveTakenEffect, r.turn(callsOf("refund")...)[0].Text())
}

func TestAStoreThatIsDown(t *testing.T) {
	t.Run("for a while", func(t *testing.T) {
		r := newStoreRig(t, echo)
		r.route(func(n int, runOn func(*tool.Dispatcher)) error {
			r.store.down.Store(n == 2 || n == 3)
			runOn(r.d)
			return nil
		})
		r.approveAllAfter(day)
		assert.Equal(t, "{}", r.turn(callsOf("refund")...)[0].Text())
		assert.Len(t, r.runs.all(), 1)
	})
	t.Run("for good", func(t *testing.T) {
		r := newStoreRig(t, echo)
		var fate *journal
		r.after(day, func() { r.store.down.Store(true); fate = r.update(DeclineUpdate, r.id) })
		r.after(2*day, func() { assert.Contains(t, strings.Join(fate.all(), ", "), "failed: the approval still waits") })
		assert.Equal(t, "refund gave no result, because the record of its approval cannot be reached."+mayHaveTakenEffect,
			r.turn(callsOf("refund")...)[0].Text(), "it may have been approved elsewhere")
		assert.Empty(t, r.runs.all())
	})
}

func TestAWorkerWithNoStoreLeavesAStoredApproval(t *testing.T) {
	r := newStoreRig(t, echo)
	var elsewhere journal
	r.route(func(n int, runOn func(*tool.Dispatcher)) error {
		if n == 2 {
			runOn(tool.NewDispatcher(elsewhere.tools(echo, refund)))
		} else {
			runOn(r.d)
		}
		return nil
	})
	r.approveAllAfter(day)
	assert.Equal(t, "{}", r.turn(callsOf("refund")...)[0].Text())
	assert.Empty(t, elsewhere.all())
}

func TestNoRecordIsLeftWaiting(t *testing.T) {
	for name, test := range map[string]func(*testing.T) *storeRig{
		"canceled while it waits": func(t *testing.T) *storeRig {
			r := newStoreRig(t, echo)
			r.after(day, r.CancelWorkflow)
			results, err := r.tryTurn(callsOf("refund")...)
			assert.True(t, temporal.IsCanceledError(err))
			assert.Equal(t, "refund was canceled before it ran.", results[0].Text())
			return r
		},
		"expired by the workflow's clock": func(t *testing.T) *storeRig {
			r := newStoreRig(t, echo)
			assert.Equal(t, []tool.Kind{tool.KindDenied}, kinds(r.turn(callsOf("refund")...)))
			return r
		},
		"too large to list": func(t *testing.T) *storeRig {
			r := newStoreRig(t, echo)
			r.MaxPayloadBytes = 20_000
			assert.Equal(t, []tool.Kind{tool.KindInvalidArguments}, kinds(r.turn(callOf("refund", `{"a":"`+strings.Repeat("x", 15_000)+`"}`))))
			return r
		},
		"interrupted once it was recorded": func(t *testing.T) *storeRig {
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			r := newStoreRig(t, echo, tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
				next(ctx)
				interrupt()
				return tool.Result{Err: &tool.Error{Kind: tool.KindCanceled}}
			}))
			r.SetWorkerOptions(worker.Options{BackgroundActivityContext: ctx, DeadlockDetectionTimeout: time.Hour})
			assert.Equal(t, []tool.Kind{tool.KindCanceled}, kinds(r.turn(callsOf("refund")...)))
			return r
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := test(t)
			records := must(tool.ListApprovals(t.Context(), r.store, tool.RecordQuery{}))
			require.Len(t, records, 1)
			assert.Equal(t, tool.StateDeclined, records[0].State)
			assert.Empty(t, r.runs.all())
		})
	}
}

func TestAForwardedPendingRunsNoNamesake(t *testing.T) {
	for name, throughMiddleware := range map[string]bool{"by an approved tool": false, "by middleware": true} {
		t.Run(name, func(t *testing.T) {
			inner := tool.NewDispatcher(new(journal).tools(echo, refund))
			forward := func(ctx context.Context, _ []byte) (tool.Result, error) {
				return inner.Dispatch(ctx, callOf("refund", `{"cents":1}`)), nil
			}
			r := newStoreRig(t, forward, tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
				if throughMiddleware {
					return must(forward(ctx, nil))
				}
				return next(ctx)
			}))
			r.approveAllAfter(day)
			r.approveAllAfter(2 * day)
			result := r.turn(callsOf("refund")...)[0]
			assert.Equal(t, throughMiddleware, len(r.runs.all()) == 0)
			assert.LessOrEqual(t, len(r.runs.all()), 1)
			require.NotNil(t, result.Pending)
			assert.Equal(t, `{"cents":1}`, inner.Resume(tool.WithPrincipal(t.Context(), "ada"), *result.Pending).Text())
		})
	}
}
