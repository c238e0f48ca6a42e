package tool_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools/bank"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Random histories of two replicas on one store that fails now and then. Each call has an amount of its own.

const historyCode = "hunter2"

// question is a call that waits, as the test knows it.
type question struct {
	tool.Pending
	cents  int
	tenant bank.Tenant

	approvers map[string]bool // the reviewers of the answers that were entitled to run it
	declined  bool            // a Decline was acknowledged before any run
	outcome   string          // of its run, if it had one
	runs      int
}

type storeHistory struct {
	*testing.T
	store    tool.Store
	replicas [2]*tool.Dispatcher
	seen     map[string]int

	mu        sync.Mutex
	random    *rand.Rand
	outage    bool
	questions []*question
}

func (h *storeHistory) intN(n int) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.random.IntN(n)
}

func (h *storeHistory) fail(string) error {
	if h.outage && h.intN(3) == 0 {
		return errors.New("the database is down")
	}
	return nil
}

func (h *storeHistory) send(t bank.Transfer) (string, error) {
	fails := h.intN(5) == 0
	h.mu.Lock()
	defer h.mu.Unlock()
	q := h.questions[t.Cents/2]
	q.runs++
	h.seen["run"]++
	assert.Equal(h, 1, q.runs, "it ran again")
	assert.NotEmpty(h, q.approvers, "it ran unapproved")
	assert.False(h, q.declined, "it ran after it was declined")
	assert.Equal(h, bank.Transfer{Cents: q.cents, Code: historyCode, Tenant: q.tenant, Sender: q.Principal, Key: q.ID}, t)
	if q.outcome = fmt.Sprint("receipt ", t.Cents, "."); fails {
		return "", tool.Fail(q.outcome + " The code " + t.Code + " is wrong.")
	}
	return q.outcome, nil
}

// secondPerson refuses an approval by the one who asked.
func secondPerson(ctx context.Context, call *tool.Invocation, next next) tool.Result {
	if call.PendingID != "" && call.Reviewer == tool.Principal(ctx) {
		return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Somebody else must answer."}}
	}
	if result := next(ctx); result.Err == nil || result.Err.Kind == tool.KindApprovalRequired {
		return result
	}
	return next(ctx)
}

func (h *storeHistory) ask() {
	q := &question{cents: 2 * len(h.questions), tenant: []bank.Tenant{"acme", "globex"}[h.intN(2)], approvers: map[string]bool{}}
	result := h.replicas[h.intN(2)].Dispatch(banker("ada", q.tenant), call("transfer", fmt.Sprintf(`{"cents":%d,"code":%q}`, q.cents, historyCode)))
	if result.Pending == nil {
		assert.True(h, h.outage, result.Text())
		assert.Equal(h, tool.KindDenied, kindOf(result))
		return
	}
	q.Pending, h.questions = *result.Pending, append(h.questions, q)
}

// answer plans one answer, and returns the function that gives it and checks its result.
func (h *storeHistory) answer(q *question, alone bool) func() {
	d, principal, tenant := h.replicas[h.intN(2)], "ada", q.tenant
	reviewer, declines := []string{"mia", "noor", "ada"}[h.intN(3)], h.intN(5) == 0
	switch h.intN(8) {
	case 0:
		principal = "eve"
	case 1:
		tenant = "initech"
	}
	ctx, isAsker := tool.WithReviewer(banker(principal, tenant), reviewer), principal == "ada" && tenant == q.tenant
	entitled := isAsker && reviewer != principal
	if entitled && !declines && time.Now().Before(q.Expires) {
		q.approvers[reviewer] = true
	}
	before, runsBefore := recordOf(h.T, h.store, q.ID), q.runs
	inBatch := reviewer == "noor" && !declines
	return func() {
		var (
			result tool.Result
			batch  tool.Batch
		)
		switch {
		case declines:
			result = d.Decline(ctx, q.Pending, "Over budget.")
		case inBatch:
			result = batch.Resume(ctx, d, q.Pending)
		default:
			result = d.Resume(ctx, q.Pending)
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		text := result.Text()
		assert.NotContains(h, text, historyCode)
		if runsBefore > 0 {
			assert.NotContains(h, text, "and did not run", "a call that ran is said not to have")
		}
		if inBatch && alone {
			assert.Equal(h, q.runs > runsBefore, batch.Started())
		}
		if !isAsker {
			assert.NotContains(h, text, "receipt", "another caller read the outcome")
		}
		if strings.Contains(text, "Over budget.") && before.State != tool.StateExpired {
			q.declined = true
			assert.Zero(h, q.runs, "a call that ran is said to be declined")
		}
		if alone && !h.outage {
			h.checkAnswer(q, before, entitled, declines, result)
		}
	}
}

// checkAnswer holds an answer that met no race and no outage to its exact result.
func (h *storeHistory) checkAnswer(q *question, before tool.Approval, entitled, declines bool, result tool.Result) {
	switch {
	case before.State == tool.StateWaiting && declines:
		assert.Equal(h, tool.StateDeclined, recordOf(h.T, h.store, q.ID).State)
	case before.State == tool.StateWaiting && !entitled:
		h.seen["left waiting"]++
		assert.Equal(h, &q.Pending, result.Pending)
		assert.Equal(h, tool.StateWaiting, recordOf(h.T, h.store, q.ID).State)
	case !entitled || before.State == tool.StateExpired:
		assert.Equal(h, tool.KindDenied, kindOf(result))
	case before.State == tool.StateStarted:
		h.seen["unknown outcome"]++
		assert.True(h, result.Err != nil && result.Err.MayHaveTakenEffect, result.Text())
	case before.State == tool.StateDeclined:
		assert.Contains(h, result.Text(), "Over budget.")
	default:
		h.seen["outcome of "+string(before.State)]++
		assert.Equal(h, 1, q.runs)
		assert.Contains(h, result.Text(), q.outcome)
	}
}

func (h *storeHistory) step() {
	if n := h.intN(12); n < 3 || len(h.questions) == 0 {
		h.ask()
		return
	} else if n == 3 {
		time.Sleep(ledgerTTL / 3)
		return
	}
	q, count := h.questions[max(0, len(h.questions)-1-h.intN(3))], max(1, h.intN(4))
	var answers []func()
	for range count {
		answers = append(answers, h.answer(q, count == 1))
	}
	var group sync.WaitGroup
	for _, answer := range answers {
		group.Go(answer)
	}
	group.Wait()
}

// checkRecords holds the store's history to what happened.
func (h *storeHistory) checkRecords() {
	for _, q := range h.questions {
		a := recordOf(h.T, h.store, q.ID)
		assert.Equal(h, q.Pending, a.Pending)
		if a.State == tool.StateStarted || a.State == tool.StateFinished {
			assert.True(h, q.approvers[a.Reviewer], "%s is recorded as its reviewer", a.Reviewer)
		} else {
			assert.Zero(h, q.runs, "a call that ran is recorded as %s", a.State)
		}
		if a.State == tool.StateFinished {
			assert.Equal(h, 1, q.runs)
			assert.Contains(h, a.Outcome.Text(), q.outcome)
			assert.NotContains(h, a.Outcome.Text(), historyCode)
		}
	}
}

func TestRandomHistoriesWithAStoreRunEachApprovalAtMostOnce(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(150) {
		synctest.Test(t, func(t *testing.T) {
			h := &storeHistory{T: t, store: tool.MemoryStore(), random: rand.New(rand.NewPCG(seed, 1)), seen: seen}
			set := bank.NewTools(bank.Bank{Send: h.send})
			if seed%2 == 0 {
				set = must(t)(set.AddProperty(cluster))
			}
			options := []tool.Option{tool.KeepApprovals(faultyStore{h.store, h.fail}), tool.ApprovalTTL(ledgerTTL), tool.Use(secondPerson)}
			h.replicas = [2]*tool.Dispatcher{tool.NewDispatcher(set, options...), tool.NewDispatcher(set, append(options, tool.WaitForTools())...)}
			for step := 0; step < 60 && !t.Failed(); step++ {
				h.outage = h.intN(3) == 0
				h.step()
				synctest.Wait()
			}
			h.checkRecords()
			require.False(t, t.Failed(), "seed %d", seed)
		})
	}
	for _, event := range []string{"run", "left waiting", "unknown outcome", "outcome of waiting", "outcome of finished"} {
		assert.Greater(t, seen[event], 25, "the histories hold too few of: %s", event)
	}
}
