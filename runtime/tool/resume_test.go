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

// around returns middleware that does not look at the call.
func around(wrap func(ctx context.Context, next next) tool.Result) tool.Option {
	return tool.Use(func(ctx context.Context, _ *tool.Invocation, next next) tool.Result { return wrap(ctx, next) })
}

var (
	thrice = around(func(ctx context.Context, next next) tool.Result { next(ctx); next(ctx); return next(ctx) })
	hedged = around(func(ctx context.Context, next next) (last tool.Result) {
		var all sync.WaitGroup
		defer all.Wait()
		for range 4 {
			all.Go(func() { next(ctx) })
		}
		return next(ctx)
	})
	cached  = around(func(context.Context, next) tool.Result { return tool.TextResult("cached") })
	hopeful = around(func(ctx context.Context, next next) tool.Result { next(ctx); return tool.TextResult("fine") })
)

func TestARepeatedResumeGivesTheOneRunsResult(t *testing.T) {
	for _, repeat := range []tool.Option{thrice, hedged} {
		for want, body := range map[string]func() error{
			`{"cents":5,"currency":"eur"}`: func() error { return nil },
			"refund failed: no line":       func() error { return errors.New("no line") },
			"refund timed out. It may have taken effect: check before you call it again.":                      func() error { time.Sleep(time.Minute); return nil },
			"The call stopped on an internal error. It may have taken effect: check before you call it again.": func() error { return testtools.Spring("panic") },
		} {
			synctest.Test(t, func(t *testing.T) {
				var runs atomic.Int32
				d := running(func(context.Context, any) error { runs.Add(1); return body() },
					repeat, deciding(tool.Approve), tool.DefaultTimeout(time.Second))
				assert.Equal(t, want, d.Resume(ada, pendingRefund(t)).Text())
				time.Sleep(time.Hour)
				assert.EqualValues(t, 1, runs.Load())
			})
		}
	}
}

func TestAToolThatEndsItsGoroutineHasUsedItsApproval(t *testing.T) {
	runs := 0
	d := running(func(context.Context, any) error { runs++; return testtools.Spring("exit") },
		around(func(ctx context.Context, next next) tool.Result {
			var first sync.WaitGroup
			first.Go(func() { next(ctx) })
			first.Wait()
			return next(ctx)
		}))
	requireKind(t, tool.KindPanic, d.Resume(ada, pendingRefund(t)))
	assert.Equal(t, 1, runs)
}

func TestATryThatStopsShortOfTheToolKeepsTheApproval(t *testing.T) {
	s := newSpy(around(func(ctx context.Context, next next) tool.Result {
		ended, cancel := context.WithCancel(ctx)
		cancel()
		requireKind(t, tool.KindCanceled, next(ended))
		requireKind(t, tool.KindDenied, next(tool.WithPrincipal(ctx, "eve")))
		return next(ctx)
	}))
	require.Nil(t, s.Resume(ada, pendingRefund(t)).Err)
	assert.Equal(t, []any{testtools.Payment{Cents: 5, Currency: "eur", Customer: "ada"}}, s.runs)
}

func TestNextAfterResumeHasReturned(t *testing.T) {
	for wait, runs := range map[time.Duration]int{time.Minute: 1, time.Hour: 0} {
		synctest.Test(t, func(t *testing.T) {
			var later next
			s := newSpy(around(func(_ context.Context, next next) tool.Result { later = next; return tool.TextResult("queued") }))
			s.Resume(ada, pendingRefund(t))
			time.Sleep(wait)
			later(ada)
			later(ada)
			assert.Len(t, s.runs, runs)
		})
	}
}

func TestARepeatedCallHasOneApprovalToGive(t *testing.T) {
	var asked []tool.Pending
	s := newSpy(tool.SingleUse(nil), thrice, around(func(ctx context.Context, next next) tool.Result {
		result := next(ctx)
		if result.Pending != nil {
			asked = append(asked, *result.Pending)
			result.Pending.ID = "spoilt"
		}
		return result
	}))
	requireKind(t, tool.KindDenied, s.Resume(ada, pendingOf(ada, t, s.Dispatcher, "refund", `{"cents":5}`)))
	require.Len(t, asked, 3)
	for _, p := range asked {
		s.Resume(ada, p)
	}
	assert.Len(t, s.runs, 1)
}

func TestAnApprovalDoesNotReachANestedCall(t *testing.T) {
	var (
		d      *tool.Dispatcher
		nested tool.Result
	)
	d = running(func(ctx context.Context, _ any) error {
		nested = d.Dispatch(ctx, call("refund", `{"cents":5}`))
		return nil
	})
	require.Nil(t, d.Resume(ada, pendingRefund(t)).Err)
	requireKind(t, tool.KindApprovalRequired, nested)
}

func TestMiddlewareCannotAnswerWhatMustNotRun(t *testing.T) {
	var logged tool.Result
	log := around(func(ctx context.Context, next next) tool.Result { logged = next(ctx); return logged })
	d, empty := running(nil, log, cached), tool.NewDispatcher(tool.Set{}, log, cached)
	for _, c := range []struct {
		kind tool.Kind
		do   func() tool.Result
	}{
		{tool.KindDenied, func() tool.Result { return d.Decline(ada, pendingRefund(t), "") }},
		{tool.KindDenied, func() tool.Result { return d.Resume(as("eve"), pendingRefund(t)) }},
		{tool.KindUnknownTool, func() tool.Result { return empty.Decline(ada, pendingRefund(t), "") }},
		{tool.KindInvalidArguments, func() tool.Result { return d.Dispatch(ada, tool.Call{Name: "write", Incomplete: true}) }},
		{tool.KindDenied, func() tool.Result { return d.Dispatch(ada, tool.Call{Name: "write", Refusal: &tool.Error{}}) }},
	} {
		requireKind(t, c.kind, c.do())
		requireKind(t, c.kind, logged)
	}
}

func TestACallThatMustNotRun(t *testing.T) {
	var seen []string
	s := newSpy(watch(func(call *tool.Invocation) { seen = append(seen, call.Display()+" by "+call.Caller) }))
	result := s.Dispatch(ada, tool.Call{Name: "set", Arguments: []byte(`{}`), Incomplete: true, Caller: "code"})
	assert.Contains(t, result.Text(), "cut off")
	assert.Equal(t, []string{"put", "set"}, []string{result.Name, result.CalledAs})

	refusal := &tool.Error{Kind: tool.KindCanceled, Message: "The reply was filtered."}
	result = s.Dispatch(ada, tool.Call{Name: "write", Refusal: refusal})
	assert.Equal(t, refusal, result.Err)
	assert.NotSame(t, refusal, result.Err)
	requireKind(t, tool.KindUnknownTool, s.Dispatch(ada, tool.Call{Name: "nothing", Refusal: refusal}))
	requireKind(t, tool.KindDenied, s.Dispatch(ada, tool.Call{Name: "review", Refusal: refusal}))
	assert.Equal(t, []string{"put by code", "write by ", "nothing by ", "audit_books by "}, seen)
	assert.Empty(t, s.runs)
}

func TestOnlyRewordingKeepsAPending(t *testing.T) {
	with := func(schema string) *tool.Dispatcher {
		return tool.NewDispatcher(echo(t, tool.Definition{Name: "ship", NeedsApproval: true, InputSchema: schema}))
	}
	const schema = `{"type":"object","title":"A","properties":{"description":{"type":"string","description":"B","examples":["C"]},` +
		`"title":{"default":{"description":"d"}},"examples":{"const":{"title":"e"}}},"$defs":{"title":{"enum":[{"examples":"f"}],"title":"G"}}}`
	p := pendingOf(ada, t, with(schema), "ship", `{}`)
	for _, reworded := range [][2]string{{`"A"`, `"x"`}, {`"description":"B",`, ``}, {`"C"`, `"x"`}, {`"G"`, `"x"`}, {`,`, `, `}} {
		assert.Nil(t, with(strings.Replace(schema, reworded[0], reworded[1], 1)).Resume(ada, p).Err, reworded[0])
	}
	for _, changed := range [][2]string{{`"string"`, `"integer"`}, {`"d"`, `"x"`}, {`"e"`, `"x"`}, {`"f"`, `"x"`}, {`"examples":{`, `"other":{`}} {
		assert.Contains(t, with(strings.Replace(schema, changed[0], changed[1], 1)).Resume(ada, p).Text(), "has changed", changed[0])
	}
}

func TestAnAcceptedCallStaysAcceptable(t *testing.T) {
	s := newSpy(always, tool.MaxArgumentBytes(1000), tool.MaxDecodedBytes(1000))
	lines := strings.Repeat("\n", 900)
	p := pendingOf(ada, t, s.Dispatcher, "write", `{"label":"`+lines+`"}`)
	require.Greater(t, len(p.Arguments), 1000)
	assert.Equal(t, lines, s.Resume(ada, p).Text())
	assert.Equal(t, lines, running(nil, tool.MaxDecodedBytes(10)).Resume(ada, p).Text())
}
