package tool_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The model: each call has an amount of its own, and a ledger holds the approvals given for it.
// A guarded run must take one out, and must be of the value and the principal that it was given for.

const ledgerTTL = time.Minute

type approval struct {
	shown, principal string
	expires          time.Time // zero for an approver's
}

// asked is a Pending as the model knows it.
type asked struct {
	tool.Pending
	cents    int
	scoped   bool
	answered bool
}

type history struct {
	*testing.T
	*tool.Dispatcher
	singleUse, halts bool
	wellBehaved      bool // there is no middleware, so the model knows which Resume must run

	mu        sync.Mutex
	random    *rand.Rand
	cents     int
	approvals map[int][]approval
	mayRun    map[int]bool // its caller had the scopes, and the call was whole
	runs      map[int]int
	asked     []*asked
	kept      []func() // calls of next that middleware has put off
	seen      map[string]int
}

func (h *history) intN(n int) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.random.IntN(n)
}

func oneOf[T any](h *history, choices ...T) T { return choices[h.intN(len(choices))] }

// guarded says which amounts of pay need approval. Every refund does, and has such an amount.
func guarded(cents int) bool { return cents%2 == 0 }

func (h *history) run(_ context.Context, args any) error {
	p := args.(testtools.Payment)
	h.mu.Lock()
	h.runs[p.Cents]++
	assert.True(h, h.mayRun[p.Cents], "%+v ran for a caller who may not run it", p)
	if left := h.approvals[p.Cents]; guarded(p.Cents) {
		value, found := fmt.Sprintf(`{"cents":%d,"currency":%q}`, p.Cents, p.Currency), false
		for i, a := range left {
			if found = strings.HasSuffix(a.shown, " "+value) && a.principal == p.Customer && (a.expires.IsZero() || time.Now().Before(a.expires)); found {
				h.approvals[p.Cents] = append(left[:i:i], left[i+1:]...)
				break
			}
		}
		assert.True(h, found, "%+v ran on the approvals %+v", p, left)
		h.seen["guarded run"]++
	}
	h.mu.Unlock()
	return testtools.Spring(oneOf(h, "", "", "", "error", "panic"))
}

func (h *history) approve(ctx context.Context, call *tool.Invocation) (tool.Decision, error) {
	decision := oneOf(h, tool.Approve, tool.Deny, tool.Defer, tool.Defer)
	if decision == tool.Approve {
		h.grant(call.Args().(*testtools.Payment).Cents, approval{shown: call.Display(), principal: tool.Principal(ctx)})
	}
	return decision, nil
}

func (h *history) grant(cents int, a approval) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.approvals[cents] = append(h.approvals[cents], a)
}

func (h *history) misbehave(ctx context.Context, _ *tool.Invocation, next next) tool.Result {
	switch h.intN(12) {
	case 0:
		return tool.TextResult("skipped")
	case 1:
		next(ctx)
		return tool.TextResult("hidden")
	case 2:
		next(ctx)
	case 3:
		var other sync.WaitGroup
		defer other.Wait()
		other.Go(func() { next(ctx) })
	case 4:
		h.mu.Lock()
		h.kept = append(h.kept, func() { next(ctx) })
		h.mu.Unlock()
		return oneOf(h, next, func(context.Context) tool.Result { return tool.TextResult("queued") })(ctx)
	case 5:
		return next(tool.WithScopes(tool.WithPrincipal(ctx, "eve"), "finance"))
	}
	return next(ctx)
}

func (h *history) caller() (ctx context.Context, scoped bool) {
	ctx = as(oneOf(h, "ada", "ada", "ada", "eve"))
	if scoped = h.intN(4) > 0; scoped {
		ctx = tool.WithScopes(ctx, "finance")
	}
	return ctx, scoped
}

// newCall spells a call in one of the ways that a model might.
func (h *history) newCall(hasScope bool) (tool.Call, *asked) {
	h.cents += 2
	name := oneOf(h, "pay", "refund", "pay_back", "bank_pay", "bank_pay_back")
	a := &asked{cents: h.cents, scoped: strings.HasPrefix(name, "bank_")}
	if strings.HasSuffix(name, "pay") {
		a.cents -= h.intN(2)
	}
	arguments := fmt.Sprintf(oneOf(h, `{"cents":%d}`, `{"Cents": "%d",}`, `{"cents":%d0e-1,"currency":"\u0075sd"}`, `{"c\u0065nts":%d.0,"currency":"USD"}`), a.cents)
	c := oneOf(h, call(name, arguments), through(name, arguments))
	c.Incomplete = h.intN(12) == 0
	h.mayRun[a.cents] = (hasScope || !a.scoped) && !c.Incomplete
	return c, a
}

func (h *history) dispatch() {
	ctx, scoped := h.caller()
	calls, made := make([]tool.Call, 1+h.intN(4)), []*asked{}
	for i := range calls {
		var a *asked
		calls[i], a = h.newCall(scoped)
		made = append(made, a)
	}
	var results []tool.Result
	if len(calls) == 1 {
		results = append(results, h.Dispatch(ctx, calls[0]))
	} else {
		results = h.DispatchAll(ctx, calls)
	}
	failed := false
	for i, result := range results {
		if failed && h.halts {
			assert.Zero(h, h.runs[made[i].cents], "a write ran after one that failed")
			assert.NotNil(h, result.Err)
			h.seen["halt"]++
		}
		failed = failed || result.Err != nil
		if result.Pending != nil {
			made[i].Pending = *result.Pending
			h.asked = append(h.asked, made[i])
		}
	}
}

func (h *history) answer() {
	a := oneOf(h, h.asked[max(0, len(h.asked)-4):]...)
	ctx, scoped := h.caller()
	p, changed := a.Pending, h.intN(6) == 0
	if changed {
		oneOf(h,
			func() { p.Arguments = strings.Replace(p.Arguments, ":", ":1", 1) },
			func() { p.Expires = p.Expires.Add(time.Hour) },
			func() { p.ID += "x" },
			func() { p.Version = 1 },
		)()
	}
	counts := !changed && time.Now().Before(p.Expires) && (!h.singleUse || !a.answered)
	if h.intN(4) == 0 {
		assert.Equal(h, tool.KindDenied, kindOf(h.Decline(ctx, p, "")))
		a.answered = a.answered || counts
		return
	}
	before := h.runs[a.cents]
	if !counts || tool.Principal(ctx) != p.Principal || a.scoped && !scoped {
		assert.Equal(h, tool.KindDenied, kindOf(h.Resume(ctx, p)))
		assert.Equal(h, before, h.runs[a.cents])
		h.seen["denied Resume"]++
		return
	}
	a.answered = true
	h.grant(a.cents, approval{p.Display(), p.Principal, p.Expires})
	if h.Resume(ctx, p); h.wellBehaved {
		assert.Equal(h, before+1, h.runs[a.cents], "an approved call did not run")
	}
	assert.LessOrEqual(h, h.runs[a.cents], before+1)
}

func (h *history) options() []tool.Option {
	opts := []tool.Option{
		tool.ApprovalTTL(ledgerTTL), tool.OnDemand(nil),
		tool.ApproveWhen(func(_ context.Context, _ string, p testtools.Payment) bool { return guarded(p.Cents) }),
	}
	sometimes := func(more ...tool.Option) (on bool) {
		if on = h.intN(3) > 0; on {
			opts = append(opts, more...)
		}
		return on
	}
	h.singleUse, h.halts = sometimes(tool.SingleUse(nil)), sometimes(tool.HaltOnFailure())
	h.wellBehaved = !sometimes(tool.Use(h.misbehave, h.misbehave))
	sometimes(tool.ApproveWith(h.approve))
	sometimes(tool.MaxRunning(1))
	sometimes(tool.WaitForTools())
	return opts
}

// tools returns the test tools, and the same again under a prefix and a scope.
func (h *history) tools() tool.Set {
	plain := testtools.NewTools(&testtools.Service{OnRun: h.run}).Filter(func(d tool.Definition) bool { return d.Name == "pay" || d.Name == "refund" })
	bank, err := plain.Prefix("bank_")
	require.NoError(h, err)
	bank, err = bank.Edit(func(d *tool.Definition) { d.Scopes = []string{"finance"} })
	require.NoError(h, err)
	both, err := tool.Join(plain, bank)
	require.NoError(h, err)
	return both
}

func TestRandomHistoriesRunOnlyWhatWasApproved(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(200) {
		synctest.Test(t, func(t *testing.T) {
			h := &history{
				T: t, random: rand.New(rand.NewPCG(seed, 0)), seen: seen,
				approvals: map[int][]approval{}, mayRun: map[int]bool{}, runs: map[int]int{},
			}
			h.Dispatcher = tool.NewDispatcher(h.tools(), h.options()...)
			for step := 0; step < 60 && !t.Failed(); step++ {
				switch n := h.intN(10); {
				case n < 5 && len(h.asked) > 0:
					h.answer()
				case n == 5:
					time.Sleep(ledgerTTL / 2)
				case n == 6 && len(h.kept) > 0:
					oneOf(h, h.kept...)()
					seen["late next"]++
				default:
					h.dispatch()
				}
			}
			require.False(t, t.Failed(), "seed %d", seed)
		})
	}
	for _, event := range []string{"guarded run", "halt", "denied Resume", "late next"} {
		assert.Greater(t, seen[event], 200, "the histories hold too few of: %s", event)
	}
}
