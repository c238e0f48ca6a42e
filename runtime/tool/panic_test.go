package tool_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// trap is a call that reaches the application's code in one place.
type trap struct {
	d         *tool.Dispatcher
	call      tool.Call
	principal string
	started   bool // the tool has started by then
}

// traps returns a call that springs word in each place where the application's code runs.
func traps(word string) map[string]trap {
	spring := func() { _ = testtools.Spring(word) }
	body := func(context.Context, any) error { spring(); return nil }
	trip := func(property string) trap {
		return trap{d: running(nil), call: call("trip", `{"`+property+`":"`+word+`"}`)}
	}
	hook := func(option tool.Option) trap { return trap{d: running(nil, always, option), call: call("write", "")} }
	encode := func(record testtools.Record, opts ...tool.Option) trap {
		return trap{d: returning(&record, opts...), call: call("typed", ""), started: true}
	}
	return map[string]trap{
		"UnmarshalText": trip("text"),
		"UnmarshalJSON": trip("json"),
		"codec decode":  trip("codec"),
		"Validate":      trip("check"),
		"inject":        {d: running(nil), call: call("pay", `{"cents":1}`), principal: word},
		"middleware":    hook(watch(func(*tool.Invocation) { spring() })),
		"approver": hook(tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
			spring()
			return tool.Approve, nil
		})),
		"ApproveWhen": {
			d:    running(nil, tool.ApproveWhen(func(context.Context, string, any) bool { spring(); return false })),
			call: call("write", ""),
		},
		"tool":         {d: running(body), call: call("write", ""), started: true},
		"MarshalText":  encode(testtools.Record{Traps: &testtools.Traps{Text: &testtools.TextTrap{Word: word}}}),
		"MarshalJSON":  encode(testtools.Record{Traps: &testtools.Traps{JSON: &testtools.JSONTrap{Raw: word}}}),
		"codec encode": encode(testtools.Record{Traps: &testtools.Traps{Codec: &testtools.Celsius{Word: word}}}),
		"Fallback":     encode(testtools.Record{Any: struct{}{}}, tool.Fallback(func(any) ([]byte, error) { spring(); return nil, nil })),
	}
}

func requireCrash(t *testing.T, result tool.Result, stack string) {
	t.Helper()
	requireKind(t, tool.KindPanic, result)
	assert.Contains(t, result.Err.Stack, stack)
	assert.Contains(t, result.Err.Stack, "testtools.Spring")
	assert.NotRegexp(t, `secret|goroutine|\.go`, result.Text())
	assert.NotEmpty(t, result.Name)
}

func TestAPanicAnywhereIsAResult(t *testing.T) {
	for place, trap := range traps("panic") {
		t.Run(place, func(t *testing.T) {
			for _, base := range []context.Context{context.Background(), t.Context()} {
				result := trap.d.Dispatch(tool.WithPrincipal(base, trap.principal), trap.call)
				requireCrash(t, result, "panic: secret value")
				assert.Equal(t, trap.started, result.Err.MayHaveTakenEffect)
			}
			assert.Equal(t, "ok", running(nil).Dispatch(ada, call("read", `{"label":"ok"}`)).Text())
		})
	}
}

func TestGoexit(t *testing.T) {
	for place, trap := range traps("exit") {
		t.Run(place, func(t *testing.T) {
			results := trap.d.DispatchAll(as(trap.principal), []tool.Call{trap.call, trap.call})
			requireCrash(t, results[0], "runtime.Goexit")
			requireCrash(t, results[1], "runtime.Goexit")

			// Dispatch survives it only where that code has a goroutine of its own.
			assert.False(t, returns(func() { trap.d.Dispatch(as(trap.principal), trap.call) }))
			assert.Equal(t, trap.started, returns(func() {
				requireCrash(t, trap.d.Dispatch(tool.WithPrincipal(t.Context(), trap.principal), trap.call), "runtime.Goexit")
			}))
		})
	}
}

func returns(f func()) (returned bool) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
		returned = true
	}()
	<-done
	return returned
}

type brokenError struct{ text string }

func (e *brokenError) Error() string { return e.text }

func TestAwkwardPanics(t *testing.T) {
	for _, value := range []any{nil, 7, struct{}{}, (*brokenError)(nil), testtools.ErrSprung} {
		result := running(func(context.Context, any) error { panic(value) }).Dispatch(t.Context(), call("read", ""))
		requireKind(t, tool.KindPanic, result)
		assert.False(t, result.Err.MayHaveTakenEffect)
		if err, ok := value.(error); ok {
			assert.True(t, err == result.Err.Unwrap()) //nolint:errorlint // One of them cannot be printed.
		}
	}
	requireKind(t, tool.KindPanic, failing((*brokenError)(nil)).Dispatch(ada, call("read", "")))
}

func TestAPanicInAProgressListener(t *testing.T) {
	d := running(func(ctx context.Context, _ any) error { tool.ReportProgress(ctx, 1, 1, ""); return nil })
	ctx := tool.WithProgress(ada, func(tool.Progress) { _ = testtools.Spring("panic") })
	requireCrash(t, d.Dispatch(ctx, call("read", "")), "secret value")
}

func TestAPanicAfterTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := running(func(context.Context, any) error { time.Sleep(time.Minute); panic("late") })
		result := d.Dispatch(ada, call("hurry", ""))
		time.Sleep(time.Hour)
		require.Equal(t, tool.KindTimeout, result.Err.Kind)
	})
}
