package tool_test

import (
	"context"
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

func TestMaxDecodedBytes(t *testing.T) {
	arguments := `{"tags":[` + numbered(`"t#"`, 20_000) + `]}`
	accepted(t, "submit", arguments)
	assert.ErrorContains(t, refused(t, "submit", arguments, tool.MaxDecodedBytes(10_000)), "too large")
}

func TestMaxEncodedBytes(t *testing.T) {
	long := strings.Repeat("x", 998)
	assert.Equal(t, long, returning(long, tool.MaxEncodedBytes(1000)).Dispatch(ada, call("untyped", "")).Text())
	for _, result := range []tool.Result{
		returning(long+"x", tool.MaxEncodedBytes(1000)).Dispatch(ada, call("untyped", "")),
		tool.NewDispatcher(echo(t, tool.Definition{Name: "a"}), tool.MaxEncodedBytes(1000)).Dispatch(ada, call("a", `{"a":"`+long+`"}`)),
	} {
		requireKind(t, tool.KindFailed, result)
		assert.Contains(t, result.Text(), "too large")
	}
}

func TestDecodingStopsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(ada)
	cancel()
	// Read to its end, this would be invalid.
	result := running(nil).Dispatch(ctx, call("submit", `{"tags":[`+numbered(`"t#"`, 1<<20)+`,true]}`))
	requireKind(t, tool.KindCanceled, result)
	assert.False(t, result.Err.MayHaveTakenEffect)
}

func TestEncodingStopsWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var encoded atomic.Int32
		values := make([]any, 100_000)
		for i := range values {
			values[i] = struct{}{}
		}
		d := returning(values, tool.DefaultTimeout(time.Second), tool.Fallback(func(any) ([]byte, error) {
			encoded.Add(1)
			time.Sleep(time.Millisecond)
			return []byte(`"a value of some length"`), nil
		}))
		requireKind(t, tool.KindTimeout, d.Dispatch(ada, call("untyped", "")))
		time.Sleep(time.Hour)
		assert.Less(t, int(encoded.Load()), len(values)/4)
	})
}

func TestMaxRunningCountsAbandonedTools(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int32
		d := running(func(ctx context.Context, args any) error {
			started.Add(1)
			return stubborn(ctx, args)
		}, tool.MaxRunning(2))
		for i := range 4 {
			result := d.Dispatch(ada, call("hurry", ""))
			requireKind(t, tool.KindTimeout, result)
			assert.Equal(t, i < 2, result.Err.MayHaveTakenEffect)
		}
		assert.EqualValues(t, 2, started.Load())
		assert.Nil(t, d.Dispatch(ada, call("write", "")).Err, "with no timeout it waits for a place")
	})
}

func TestEveryEndOfAToolGivesItsPlaceBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := running(func(_ context.Context, args any) error {
			time.Sleep(time.Second)
			return testtools.Spring(args.(testtools.Job).Label)
		}, tool.MaxRunning(2))
		var all sync.WaitGroup
		start := time.Now()
		for _, label := range strings.Fields("panic exit error fine panic exit error fine") {
			all.Go(func() { d.Dispatch(ada, call("read", `{"label":"`+label+`"}`)) })
		}
		all.Wait()
		assert.Equal(t, 4*time.Second, time.Since(start))
	})
}

func TestAWriteThatGotNoPlaceHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := running(stubborn, tool.MaxRunning(1))
		d.Dispatch(ada, call("hurry", ""))
		assert.Equal(t, []tool.Kind{tool.KindTimeout, ""}, kindsOf(d.DispatchAll(ada, []tool.Call{call("hurry", ""), call("write", "")})))
	})
}

func TestAListenerCannotHoldAResultPastItsDeadline(t *testing.T) {
	for want, report := range map[tool.Kind]func(func()){
		tool.KindTimeout: func(report func()) { report() },
		"":               func(report func()) { go report(); go report(); time.Sleep(time.Millisecond) },
	} {
		synctest.Test(t, func(t *testing.T) {
			var reports, done atomic.Int32
			d := running(func(ctx context.Context, _ any) error {
				report(func() { tool.ReportProgress(ctx, float64(done.Add(1)), 0, "") })
				return nil
			})
			start := time.Now()
			result := d.Dispatch(tool.WithProgress(ada, func(tool.Progress) { reports.Add(1); time.Sleep(time.Hour) }), call("hurry", ""))
			assert.Equal(t, want, kindOf(result))
			assert.Less(t, time.Since(start), 1100*time.Millisecond)
			time.Sleep(3 * time.Hour)
			assert.EqualValues(t, 1, reports.Load())
		})
	}
}

func TestIgnoreProperties(t *testing.T) {
	ignore := tool.IgnoreProperties("threadId", "label")
	result := running(nil, ignore).Dispatch(ada, call("write", `{"threadId":{"n":1},"label":"a"}`))
	assert.Equal(t, "a", result.Text())
	require.Len(t, result.Repairs, 1)
	assert.Equal(t, "/threadId", result.Repairs[0].Path)
	assert.Equal(t, `{"cents":1,"currency":"eur"}`, pendingOf(ada, t, running(nil, ignore), "refund", `{"label":1,"cents":1}`).Arguments)
	assert.Equal(t, "a", running(nil, ignore, allButRead).Dispatch(ada, call("call_tool", `{"threadId":1,"name":"write","arguments":{"label":"a"}}`)).Text())
	assert.ErrorContains(t, refused(t, "write", `{"other":1}`, ignore), "/other: unknown")
	assert.ErrorContains(t, refused(t, "submit", `{"tree":{"threadId":1}}`, ignore), "/tree/threadId: unknown")
	assert.ErrorContains(t, refused(t, "write", `{"threadId":1}`, ignore, tool.Exact()), "/threadId: unknown")

	for _, schema := range []string{`{"properties":{"label":{}}}`, `{"allOf":[{"$ref":"#/$defs/a"},{"$ref":"#"}],"$defs":{"a":{"properties":{"label":{}}}}}`} {
		d := tool.NewDispatcher(echo(t, tool.Definition{Name: "a", InputSchema: schema}), ignore)
		assert.Equal(t, `{"label":1,"b":2}`, d.Dispatch(ada, call("a", `{"label":1,"threadId":1,"b":2}`)).Text())
	}
}
