package tool_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

const refundReceipt = `{"cents":5,"currency":"eur"}`

func askRefund(t *testing.T, d *tool.Dispatcher) tool.Pending {
	t.Helper()
	result := d.Dispatch(ada, call("refund", `{"cents":5}`))
	requireKind(t, tool.KindApprovalRequired, result)
	return *result.Pending
}

func recordOf(t *testing.T, store tool.Store, id string) tool.Approval {
	t.Helper()
	a, found, err := tool.FindApproval(t.Context(), store, id)
	require.NoError(t, err)
	require.True(t, found)
	return a
}

// faultyStore asks fail before each Get and Put, and again after a Put, whose reply may be lost.
type faultyStore struct {
	tool.Store
	fail func(step string) error
}

func (s faultyStore) Get(ctx context.Context, id string) (tool.Record, bool, error) {
	if err := s.fail("get"); err != nil {
		return tool.Record{}, false, err
	}
	return s.Store.Get(ctx, id)
}

func (s faultyStore) Put(ctx context.Context, r tool.Record) (bool, error) {
	if err := s.fail("put"); err != nil {
		return false, err
	}
	stored, err := s.Store.Put(ctx, r)
	return stored, errors.Join(err, s.fail("reply"))
}

func TestARecordSaysWhoAskedWhoAnsweredAndWhatCameOfIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, start := tool.MemoryStore(), time.Now().UTC()
		d := running(func(context.Context, any) error { time.Sleep(time.Second); return nil }, tool.KeepApprovals(store))
		p := askRefund(t, d)
		a := recordOf(t, store, p.ID)
		assert.Equal(t, []any{p, tool.StateWaiting, start}, []any{a.Pending, a.State, a.Asked})

		time.Sleep(time.Minute)
		require.Nil(t, d.Resume(tool.WithReviewer(ada, "mia"), a.Pending).Err)
		a = recordOf(t, store, p.ID)
		assert.Equal(t, []any{tool.StateFinished, "mia", start.Add(time.Minute), start.Add(61 * time.Second), refundReceipt},
			[]any{a.State, a.Reviewer, a.Answered, a.Finished, a.Outcome.Text()})
	})
}

func TestALaterAnswerGetsTheFirstOnesOutcome(t *testing.T) {
	outcomes := map[string]tool.Result{
		"JSON":    tool.JSONResult([]byte(`{"n":1.10,"s":"\u0000é"}`)),
		"text":    tool.JSONResult([]byte(`[1]`)).WithText("One."),
		"content": tool.ContentResult(tool.Text("a"), tool.File("f", "a/b", []byte{0, 255}), tool.Link("u", "t", "")),
		"nothing": {},
		"error":   {Err: &tool.Error{Kind: tool.KindInvalidArguments, Message: "No:", Problems: []tool.Problem{{Path: "/a", Message: "b"}}, MayHaveTakenEffect: true}},
	}
	for name, outcome := range outcomes {
		synctest.Test(t, func(t *testing.T) {
			runs := 0
			set, err := tool.Dynamic(tool.Definition{Name: "refund", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
				runs++
				return outcome, nil
			})
			require.NoError(t, err)
			d := tool.NewDispatcher(set, tool.KeepApprovals(tool.MemoryStore()), tool.SingleUse(nil), thrice)
			p := askRefund(t, d)
			first := d.Resume(ada, p)
			time.Sleep(48 * time.Hour)
			for _, again := range []tool.Result{d.Resume(ada, p), d.Decline(ada, p, "Too late.")} {
				assert.Equal(t, []any{first.Text(), first.JSON(), first.Content(), kindOf(first)}, []any{again.Text(), again.JSON(), again.Content(), kindOf(again)}, name)
				assert.Nil(t, again.Pending)
			}
			for _, other := range []tool.Result{d.Resume(as("eve"), p), d.Decline(as("eve"), p, "")} {
				requireKind(t, tool.KindDenied, other)
			}
			assert.Equal(t, 1, runs, name)
		})
	}
}

func TestAnOutcomeNeedsTheToolsScopesButADeclineDoesNot(t *testing.T) {
	store := tool.MemoryStore()
	d := running(nil, tool.KeepApprovals(store), tool.ApproveWhen(func(context.Context, string, any) bool { return true }))
	auditor := tool.WithScopes(ada, "staff", "finance")
	p := *d.Dispatch(auditor, call("audit_books", `{"label":"the books"}`)).Pending
	require.Nil(t, d.Resume(auditor, p).Err)
	assert.NotContains(t, d.Resume(ada, p).Text()+d.Decline(ada, p, "").Text(), "the books")

	for _, d := range []*tool.Dispatcher{running(nil), d} {
		p = *running(nil, tool.KeepApprovals(store), tool.ApproveWhen(func(context.Context, string, any) bool { return true })).
			Dispatch(auditor, call("audit_books", "")).Pending
		assert.Contains(t, d.Decline(as("mia"), p, "Over budget.").Text(), "Over budget.")
	}
	assert.Contains(t, d.Resume(auditor, p).Text(), "Over budget.")
}

func TestAPendingThatTheStoreDoesNotHoldIsDenied(t *testing.T) {
	store := tool.MemoryStore()
	s := newSpy(tool.KeepApprovals(store))
	held := askRefund(t, s.Dispatcher)
	sameID := running(nil).Dispatch(ada, tool.Call{Name: "refund", Arguments: []byte(`{"cents":999}`), IdempotencyKey: held.ID}).Pending
	otherCaller := held
	otherCaller.Caller = "code"
	for _, p := range []tool.Pending{askRefund(t, running(nil)), *sameID, otherCaller, {}} {
		for _, result := range []tool.Result{s.Resume(ada, p), s.Decline(ada, p, "")} {
			assert.NotNil(t, result.Err)
			assert.Nil(t, result.Pending)
		}
	}
	assert.Empty(t, s.runs)
	assert.Equal(t, tool.StateWaiting, recordOf(t, store, held.ID).State)
}

func TestAnswersAtOnceGiveOneRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			runs, receipts, unknown atomic.Int32
			answers                 sync.WaitGroup
		)
		keep := tool.KeepApprovals(tool.MemoryStore())
		body := func(context.Context, any) error { runs.Add(1); time.Sleep(time.Second); return nil }
		p := askRefund(t, running(body, keep))
		for range 20 {
			answers.Go(func() {
				if result := running(body, keep).Resume(ada, p); result.Err == nil {
					receipts.Add(1)
				} else if result.Err.MayHaveTakenEffect {
					unknown.Add(1)
				}
			})
		}
		answers.Wait()
		assert.Equal(t, []int32{1, 1, 19}, []int32{runs.Load(), receipts.Load(), unknown.Load()})
	})
}

func TestAnOutcomeAfterATimeoutIsRecorded(t *testing.T) {
	for want, body := range map[string]func(context.Context, any) error{
		refundReceipt: func(context.Context, any) error { time.Sleep(time.Minute); return nil },
		"refund timed out. It may have taken effect: check before you call it again.": func(ctx context.Context, _ any) error {
			time.Sleep(time.Minute)
			return ctx.Err()
		},
		"The call stopped on an internal error. It may have taken effect: check before you call it again.": func(context.Context, any) error {
			time.Sleep(time.Minute)
			return testtools.Spring("exit")
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			store := tool.MemoryStore()
			d := running(body, tool.KeepApprovals(store), tool.DefaultTimeout(time.Second))
			p := askRefund(t, d)
			requireKind(t, tool.KindTimeout, d.Resume(ada, p))
			assert.Equal(t, tool.StateStarted, recordOf(t, store, p.ID).State)

			var batch tool.Batch
			assert.True(t, batch.Resume(ada, d, p).Err.MayHaveTakenEffect)
			requireKind(t, tool.KindCanceled, batch.Dispatch(ada, d, call("write", "")))

			time.Sleep(time.Hour)
			assert.Equal(t, want, d.Resume(ada, p).Text())
		})
	}
}

func TestMiddlewareThatRefusesLeavesTheApprovalWaiting(t *testing.T) {
	store := tool.MemoryStore()
	s := newSpy(tool.KeepApprovals(store), tool.Use(func(ctx context.Context, call *tool.Invocation, next next) tool.Result {
		switch call.Reviewer {
		case "ada":
			return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Someone else must approve."}}
		case "sam", "max":
			return tool.TextResult("paid by hand by " + call.Reviewer)
		}
		return next(ctx)
	}))
	p := askRefund(t, s.Dispatcher)
	assert.Equal(t, &p, s.Resume(tool.WithReviewer(ada, "ada"), p).Pending)
	assert.Equal(t, &p, s.Resume(as("eve"), p).Pending)
	assert.Equal(t, tool.StateWaiting, recordOf(t, store, p.ID).State)

	for _, reviewer := range []string{"sam", "mia", "max"} {
		assert.Equal(t, "paid by hand by sam", s.Resume(tool.WithReviewer(ada, reviewer), p).Text())
	}
	p = askRefund(t, s.Dispatcher)
	s.Decline(ada, p, "No.")
	requireKind(t, tool.KindDenied, s.Resume(tool.WithReviewer(ada, "sam"), p))
	assert.Empty(t, s.runs)
}

func TestAStoresErrorNeverLetsACallRun(t *testing.T) {
	for _, fault := range []string{"error", "panic"} {
		var broken string
		store := faultyStore{tool.MemoryStore(), func(step string) error {
			if step == broken {
				return testtools.Spring(fault)
			}
			return nil
		}}
		s := newSpy(tool.KeepApprovals(store))
		p := askRefund(t, s.Dispatcher)

		broken = "put"
		assert.Nil(t, s.Dispatch(ada, call("refund", `{"cents":5}`)).Pending)
		requireKind(t, tool.KindDenied, failing(errors.New("it ran"), tool.KeepApprovals(store), deciding(tool.Approve)).Dispatch(ada, call("refund", `{"cents":5}`)))
		for _, broken = range []string{"get", "put"} {
			for _, result := range []tool.Result{s.Resume(ada, p), s.Decline(ada, p, "")} {
				requireKind(t, tool.KindDenied, result)
				assert.NotContains(t, result.Text(), "secret")
				assert.Equal(t, &p, result.Pending, "it can be answered again")
			}
		}
		broken = "reply"
		requireKind(t, tool.KindDenied, s.Resume(ada, p))
		broken = ""
		assert.True(t, s.Resume(ada, p).Err.MayHaveTakenEffect)
		assert.Empty(t, s.runs)
	}
}

func TestAnApproversDecisionsAreRecorded(t *testing.T) {
	store := tool.MemoryStore()
	for _, decision := range []tool.Decision{tool.Approve, tool.Deny, tool.Defer} {
		running(nil, tool.KeepApprovals(store), deciding(decision)).Dispatch(tool.WithReviewer(ada, "mia"), call("refund", `{"cents":5}`))
	}
	all, err := tool.ListApprovals(ada, store, tool.RecordQuery{})
	require.NoError(t, err)
	var summaries []string
	for _, a := range all {
		summaries = append(summaries, strings.Join([]string{a.Pending.Principal, string(a.State), a.Reviewer}, " "))
	}
	assert.ElementsMatch(t, []string{"ada finished mia", "ada declined mia", "ada waiting "}, summaries)
}

func TestListingApprovals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := tool.MemoryStore()
		d := running(nil, tool.KeepApprovals(store), tool.ApprovalTTL(5*time.Minute))
		var asked []tool.Pending
		for range 6 {
			asked = append(asked, askRefund(t, d))
			time.Sleep(time.Minute)
		}
		d.Decline(ada, asked[3], "")
		list := func(q tool.RecordQuery) (states []tool.ApprovalState) {
			for {
				page, err := tool.ListApprovals(ada, store, q)
				require.NoError(t, err)
				for _, a := range page {
					states = append(states, a.State)
					q.AfterExpires, q.AfterID = a.Pending.Expires, a.Pending.ID
				}
				if len(page) < q.Limit {
					return states
				}
			}
		}
		assert.Equal(t, []tool.ApprovalState{"expired", "expired", "waiting", "declined", "waiting", "waiting"}, list(tool.RecordQuery{Limit: 2}))
		assert.Len(t, list(tool.RecordQuery{OnlyWaiting: true, Limit: 2}), 3)

		removed, err := store.Delete(ada, asked[3].Expires)
		require.NoError(t, err)
		assert.Equal(t, 3, removed)
		requireKind(t, tool.KindDenied, d.Resume(ada, asked[2]))
	})
}

func TestARecordThatCannotBeReadIsAnError(t *testing.T) {
	for _, data := range []string{"", "{}", `{"version":2}`, `{"version":1,"asked":"then"}`, `{"version":1,"outcome":{"content":[{"data":"?"}]}}`} {
		store := tool.MemoryStore()
		_, _ = store.Put(ada, tool.Record{ID: "a", Revision: 1, Expires: time.Now(), Data: data})
		_, _, err := tool.FindApproval(ada, store, "a")
		assert.ErrorContains(t, err, `the record "a" cannot be read`, data)

		p := askRefund(t, tool.NewDispatcher(testtools.NewTools(&testtools.Service{}), tool.KeepApprovals(store)))
		page, err := tool.ListApprovals(ada, store, tool.RecordQuery{})
		assert.ErrorContains(t, err, `the record "a" cannot be read`, data)
		require.Len(t, page, 2)
		assert.Equal(t, []string{"a", p.ID}, []string{page[0].Pending.ID, page[1].Pending.ID})
	}
}

func TestACallThatIsSentAgainHasOneApproval(t *testing.T) {
	s := newSpy(tool.KeepApprovals(tool.MemoryStore()))
	for _, key := range []string{"key-1", "clé", strings.Repeat("k", 200)} {
		refund := tool.Call{Name: "refund", Arguments: []byte(`{"cents":5}`), IdempotencyKey: key}
		p := s.Dispatch(ada, refund).Pending
		assert.Regexp(t, `^[ -~]{1,128}$`, p.ID)
		assert.Equal(t, p, s.Dispatch(ada, refund).Pending)
		assert.Equal(t, refundReceipt, s.Resume(ada, *p).Text())

		refund.Arguments = []byte(`{"cents":6}`)
		requireKind(t, tool.KindDenied, s.Dispatch(ada, refund))
	}
	assert.Len(t, s.runs, 3)
}

func TestContentForTheClientStaysFromTheModelInARepeatedOutcome(t *testing.T) {
	rows := tool.ForClient(tool.JSON([]byte(`{"rows":"canary"}`)))
	set, err := tool.Dynamic(tool.Definition{Name: "table", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Text("NAME"), rows), nil
	})
	require.NoError(t, err)
	d := tool.NewDispatcher(set, tool.KeepApprovals(tool.MemoryStore()), tool.MaxResultBytes(10))
	p := pendingOf(ada, t, d, "table", `{}`)
	for range 2 {
		result := d.Resume(ada, p)
		assert.Equal(t, "NAME", result.Text())
		assert.Equal(t, tool.Content{tool.Text("NAME")}, result.Content())
		assert.Equal(t, tool.Content{rows}, result.ClientContent())
	}
}

func TestACallThatIsSentAgainGetsItsOutcome(t *testing.T) {
	approve := tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) { return tool.Approve, nil })
	keyed := func(key, arguments string) tool.Call {
		return tool.Call{Name: "refund", Arguments: []byte(arguments), IdempotencyKey: key}
	}
	synctest.Test(t, func(t *testing.T) {
		runs, store := 0, tool.KeepApprovals(tool.MemoryStore())
		count := func(context.Context, any) error { runs++; return nil }
		asking, approving := running(count, store), running(count, store, approve)
		for key, first := range map[string]func(tool.Call){
			"approver":      func(c tool.Call) { approving.Dispatch(ada, c) },
			"resumed":       func(c tool.Call) { asking.Resume(ada, *asking.Dispatch(ada, c).Pending) },
			"still waiting": func(c tool.Call) { asking.Dispatch(ada, c) },
		} {
			runs = 0
			first(keyed(key, `{"cents":5}`))
			assert.JSONEq(t, refundReceipt, approving.Dispatch(ada, keyed(key, `{"cents":5}`)).Text(), key)
			assert.JSONEq(t, refundReceipt, asking.Dispatch(ada, keyed(key, `{"cents":5}`)).Text(), key)
			assert.Contains(t, approving.Dispatch(ada, keyed(key, `{"cents":6}`)).Text(), "that of another call", key)
			assert.Contains(t, approving.Dispatch(as("eve"), keyed(key, `{"cents":5}`)).Text(), "that of another call", key)
			assert.Equal(t, 1, runs, key)
		}
		asking.Dispatch(ada, keyed("old", `{"cents":5}`))
		time.Sleep(2 * time.Hour)
		assert.Contains(t, asking.Dispatch(ada, keyed("old", `{"cents":5}`)).Text(), "expired")
	})
}

func TestABusyServerLeavesTheApprovalWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, free := tool.MemoryStore(), make(chan struct{})
		d := running(func(context.Context, any) error { <-free; return nil }, tool.KeepApprovals(store), tool.MaxRunning(1), tool.DefaultTimeout(time.Second))
		p := askRefund(t, d)
		d.Dispatch(ada, call("write", `{}`))

		result := d.Resume(ada, p)
		requireKind(t, tool.KindTimeout, result)
		assert.Equal(t, &p, result.Pending)
		close(free)
		for range 2 {
			assert.JSONEq(t, refundReceipt, d.Resume(ada, p).Text())
		}
	})
}

func TestMiddlewareCanTellADeclineAndARepeat(t *testing.T) {
	var seen [][2]bool
	d := running(nil, tool.KeepApprovals(tool.MemoryStore()), watch(func(i *tool.Invocation) { seen = append(seen, [2]bool{i.Declined, i.Repeated()}) }))
	p := askRefund(t, d)
	d.Resume(ada, p)
	d.Resume(ada, p)
	d.Decline(ada, p, "")
	assert.Equal(t, [][2]bool{{false, false}, {false, false}, {false, true}, {true, true}}, seen)
}

func TestAnAnswerWhoseRecordIsRemovedMeanwhileRunsNothing(t *testing.T) {
	memory, answering := tool.MemoryStore(), false
	s := newSpy(tool.KeepApprovals(faultyStore{memory, func(step string) (err error) {
		if answering && step == "put" {
			_, err = memory.Delete(ada, time.Now().AddDate(1, 0, 0))
		}
		return err
	}}))
	for _, answer := range []func(tool.Pending) tool.Result{
		func(p tool.Pending) tool.Result { return s.Resume(ada, p) },
		func(p tool.Pending) tool.Result { return s.Decline(ada, p, "no") },
	} {
		answering = false
		p := askRefund(t, s.Dispatcher)
		answering = true
		result := answer(p)
		requireKind(t, tool.KindDenied, result)
		assert.Contains(t, result.Text(), "the first answer stands", "another answer may have run it")
	}
	assert.Empty(t, s.runs)
}

// statelessStore loses the state of each record that it is asked for.
type statelessStore struct{ tool.Store }

func (s statelessStore) Get(ctx context.Context, id string) (tool.Record, bool, error) {
	r, found, err := s.Store.Get(ctx, id)
	r.Data = strings.Replace(r.Data, `"state"`, `"lost"`, 1)
	return r, found, err
}

func TestARecordWithNoStateRunsNothing(t *testing.T) {
	s := newSpy(tool.KeepApprovals(statelessStore{tool.MemoryStore()}))
	requireKind(t, tool.KindDenied, s.Resume(ada, askRefund(t, s.Dispatcher)))
	assert.Empty(t, s.runs)
}

func TestMiddlewareHasTheKeyOfAResumedCall(t *testing.T) {
	var key string
	d := running(nil, tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		key = tool.IdempotencyKey(ctx)
		return next(ctx)
	}))
	p := askRefund(t, d)
	require.Nil(t, d.Resume(ada, p).Err)
	assert.Equal(t, p.ID, key)
}

func TestALaterAnswerIsNeverToldThatTheCallDidNotRun(t *testing.T) {
	s := newSpy(tool.KeepApprovals(tool.MemoryStore()))
	p := askRefund(t, s.Dispatcher)
	require.Nil(t, s.Resume(ada, p).Err)
	fixed, err := s.Set().FixProperty("currency", `"usd"`)
	require.NoError(t, err)
	otherValues := tool.NewDispatcher(fixed, tool.KeepApprovals(s.Settings().Store))
	for _, result := range []tool.Result{s.Resume(as("eve"), p), otherValues.Resume(ada, p)} {
		requireKind(t, tool.KindDenied, result)
		assert.Contains(t, result.Text(), "already answered")
	}
}
