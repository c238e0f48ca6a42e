package tool_test

import (
	"context"
	"strconv"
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

// runTurn makes one call of each named tool, each of which takes 10 seconds.
// It returns the second at which each started, or -1.
func runTurn(ctx context.Context, t *testing.T, turn string, opts ...tool.Option) (starts []int, results []tool.Result) {
	var calls []tool.Call
	for i, name := range strings.Fields(turn) {
		id := strconv.Itoa(i)
		calls, starts = append(calls, tool.Call{ID: id, Name: name, Arguments: []byte(`{"label":"` + id + `"}`)}), append(starts, -1)
	}
	var mu sync.Mutex
	begin := time.Now()
	results = running(func(_ context.Context, args any) error {
		i, _ := strconv.Atoi(args.(testtools.Job).Label)
		mu.Lock()
		starts[i] = int(time.Since(begin).Seconds())
		mu.Unlock()
		time.Sleep(10 * time.Second)
		return nil
	}, opts...).DispatchAll(ctx, calls)
	time.Sleep(time.Hour)

	require.Len(t, results, len(calls))
	for i, result := range results {
		assert.Equal(t, calls[i].ID, result.ID)
		if result.Err == nil {
			assert.Equal(t, calls[i].ID, result.Text())
		}
	}
	mu.Lock()
	defer mu.Unlock()
	return starts, results
}

func TestOnlyNeighbouringReadsOverlap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, _ := runTurn(ada, t, "read read write put set read nothing read write")
		assert.Equal(t, []int{0, 0, 10, 20, 30, 40, -1, 40, 50}, starts)

		starts, _ = runTurn(ada, t, "read read read read read", tool.Concurrency(2))
		assert.Equal(t, []int{0, 0, 10, 10, 20}, starts)

		_, results := runTurn(ada, t, "")
		assert.Empty(t, results)
	})
}

func TestNoWriteStartsAfterAnAbandonedOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, results := runTurn(ada, t, "hurry write read put")
		assert.Equal(t, []int{0, -1, 1, -1}, starts)
		requireKind(t, tool.KindTimeout, results[0])
		requireKind(t, tool.KindCanceled, results[1])
		assert.Equal(t, "write did not run, because an earlier call of this turn did not finish.", results[1].Text())
	})
}

func TestMiddlewareCannotHideAnAbandonedWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, _ := runTurn(ada, t, "hurry write", tool.Use(func(ctx context.Context, call *tool.Invocation, next next) tool.Result {
			next(ctx)
			return tool.TextResult(call.ID)
		}))
		assert.Equal(t, []int{0, -1}, starts)
	})
}

func TestACanceledTurnStillGivesEveryResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(ada)
		time.AfterFunc(15*time.Second, cancel)
		starts, results := runTurn(ctx, t, "write read write read")
		assert.Equal(t, []int{0, 10, -1, -1}, starts)
		for _, result := range results[1:] {
			requireKind(t, tool.KindCanceled, result)
		}
	})
}

func TestHaltOnFailure(t *testing.T) {
	body := func(_ context.Context, args any) error {
		job, _ := args.(testtools.Job)
		return testtools.Spring(job.Label)
	}
	for name, c := range map[string]struct {
		first tool.Call
		halts bool
	}{
		"success":      {call("put", ""), false},
		"failed read":  {call("read", `{"label":"error"}`), false},
		"invalid read": {call("read", `{`), false},
		"error":        {call("put", `{"label":"error"}`), true},
		"panic":        {call("put", `{"label":"panic"}`), true},
		"exit in hook": {call("trip", `{"check":"exit"}`), true},
		"invalid":      {call("put", `{`), true},
		"scopes":       {call("review", ""), true},
		"approval":     {call("refund", `{"cents":1}`), true},
		"unknown":      {call("wirte", ""), true},
		"incomplete":   {tool.Call{Name: "put", Incomplete: true}, true},
		"refusal":      {tool.Call{Name: "put", Refusal: &tool.Error{}}, true},
	} {
		calls, want := []tool.Call{c.first, call("read", ""), call("write", ""), call("read", "")}, []tool.Kind{"", "", ""}
		assert.Equal(t, want, kindsOf(running(body).DispatchAll(ada, calls))[1:], name)
		if c.halts {
			want[1] = tool.KindCanceled
		}
		assert.Equal(t, want, kindsOf(running(body, tool.HaltOnFailure()).DispatchAll(ada, calls))[1:], name)
		assert.Equal(t, want, kindsOf(running(body, tool.HaltOnFailure(), hopeful).DispatchAll(ada, calls))[1:], name)
	}
}

func TestHaltOnFailureHoldsForCallsThatComeOneAtATime(t *testing.T) {
	d, batch := running(nil, tool.HaltOnFailure()), new(tool.Batch)
	var results []tool.Result
	for _, c := range []tool.Call{call("write", ""), call("put", `{`), call("read", ""), call("write", "")} {
		results = append(results, batch.Dispatch(ada, d, c))
	}
	assert.Equal(t, []tool.Kind{"", tool.KindInvalidArguments, "", tool.KindCanceled}, kindsOf(results))
}

func TestHaltOnFailureGoesByTheWholeOfARetry(t *testing.T) {
	runs, calls := 0, []tool.Call{call("put", ""), call("write", "")}
	d := running(func(context.Context, any) error {
		if runs++; runs == 1 {
			return testtools.ErrSprung
		}
		return nil
	}, tool.HaltOnFailure(), thrice)
	assert.Equal(t, []tool.Kind{"", ""}, kindsOf(d.DispatchAll(ada, calls)))

	var later next
	s := newSpy(tool.HaltOnFailure(), tool.Use(func(_ context.Context, call *tool.Invocation, next next) tool.Result {
		if call.Name == "put" {
			later = next
		}
		return tool.Result{Err: &tool.Error{Kind: tool.KindDenied}}
	}))
	s.DispatchAll(ada, calls)
	requireKind(t, tool.KindCanceled, later(ada))
	assert.Empty(t, s.runs)
}

func TestNoWriteStartsAfterOneThatMiddlewareGaveUpOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, _ := runTurn(ada, t, "put write", around(func(ctx context.Context, next next) tool.Result {
			go next(ctx)
			time.Sleep(time.Second)
			return tool.Result{Err: &tool.Error{Kind: tool.KindTimeout}}
		}))
		assert.Equal(t, []int{0, -1}, starts)
	})
}

func TestHaltOnFailureCountsAnInvalidWriteThatMiddlewareAnswered(t *testing.T) {
	cache := tool.Use(func(ctx context.Context, call *tool.Invocation, next next) tool.Result {
		if call.Name != "write" {
			return tool.TextResult("cached")
		}
		return next(ctx)
	})
	for first, want := range map[[2]string]tool.Kind{{"put", `{"label":[]}`}: tool.KindCanceled, {"putt", ""}: tool.KindCanceled, {"put", ""}: ""} {
		results := running(nil, tool.HaltOnFailure(), cache).DispatchAll(ada, []tool.Call{call(first[0], first[1]), call("write", "")})
		assert.Equal(t, []tool.Kind{"", want}, kindsOf(results), first)
	}
}
