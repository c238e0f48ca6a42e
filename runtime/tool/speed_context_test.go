package tool_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

var errHungUp = errors.New("hung up")

// foreign is a context that package context cannot see through.
type foreign struct{ context.Context }

func (f foreign) Value(key any) any { return context.WithoutCancel(f.Context).Value(key) }

// endless has its parent's deadline, and does not end with it.
type endless struct{ foreign }

func (endless) Done() <-chan struct{} { return nil }
func (endless) Err() error            { return nil }

// callers make a context that ends after a time, or never.
var callers = map[string]func(t *testing.T, after time.Duration) context.Context{
	"background": func(*testing.T, time.Duration) context.Context { return ada },
	"canceled":   canceledAfter,
	"deadline":   deadlineAfter,
	"foreign":    func(t *testing.T, after time.Duration) context.Context { return foreign{canceledAfter(t, after)} },
	"endless": func(t *testing.T, after time.Duration) context.Context {
		return endless{foreign{deadlineAfter(t, after)}}
	},
}

func canceledAfter(_ *testing.T, after time.Duration) context.Context {
	ctx, cancel := context.WithCancelCause(ada)
	time.AfterFunc(after, func() { cancel(errHungUp) })
	return ctx
}

func deadlineAfter(t *testing.T, after time.Duration) context.Context {
	ctx, cancel := context.WithTimeoutCause(ada, after, errHungUp)
	t.Cleanup(cancel)
	return ctx
}

// probes each use a context in one way, and return how to ask what has come of it.
var probes = map[string]func(ctx context.Context) func() any{
	"Err":   func(ctx context.Context) func() any { return func() any { return ctx.Err() } },
	"Cause": func(ctx context.Context) func() any { return func() any { return context.Cause(ctx) } },
	"Value": func(ctx context.Context) func() any { return func() any { return tool.Principal(ctx) } },
	"Deadline": func(ctx context.Context) func() any {
		return func() any { return fmt.Sprint(ctx.Deadline()) }
	},
	"Done": func(ctx context.Context) func() any {
		done := ctx.Done()
		return func() any { return []bool{isClosed(done), done == ctx.Done()} }
	},
	"AfterFunc": func(ctx context.Context) func() any {
		ran := make(chan struct{})
		context.AfterFunc(ctx, func() { close(ran) })
		return func() any { return isClosed(ran) }
	},
	"child": func(ctx context.Context) func() any {
		child, cancel := context.WithCancel(tool.WithScopes(ctx))
		_ = cancel // Its parent always ends.
		return func() any { return []any{isClosed(child.Done()), child.Err(), context.Cause(child)} }
	},
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// underTimeout runs body with a timeout of a minute, and returns when body does or its context ends.
type underTimeout func(ctx context.Context, body func(context.Context))

func byDispatcher(ctx context.Context, body func(context.Context)) {
	running(func(ctx context.Context, _ any) error { body(ctx); return nil }, tool.DefaultTimeout(time.Minute)).Dispatch(ctx, call("read", ""))
}

func byStandardLibrary(ctx context.Context, body func(context.Context)) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	go func() { body(ctx); cancel() }()
	<-ctx.Done()
}

// The tool's return, the caller's end, the deadline and the first use of the context come in every order.
func TestAToolsContextBehavesAsAStandardOne(t *testing.T) {
	const s = time.Second
	for callerName, caller := range callers {
		for probeName, probe := range probes {
			for _, c := range []struct{ takes, callerEnds time.Duration }{
				{10 * s, 30 * s}, {10 * s, 90 * s}, {50 * s, 30 * s}, {110 * s, 30 * s}, {70 * s, 90 * s}, {110 * s, 90 * s},
			} {
				for _, firstUse := range []time.Duration{0, 20 * s, 40 * s, 80 * s, 120 * s} {
					history := func(run underTimeout) (seen []any) {
						synctest.Test(t, func(t *testing.T) {
							start, kept, took := time.Now(), make(chan context.Context, 1), make(chan time.Duration, 1)
							go func() {
								run(caller(t, c.callerEnds), func(ctx context.Context) { kept <- ctx; time.Sleep(c.takes) })
								took <- time.Since(start)
							}()
							time.Sleep(firstUse)
							for ask := probe(<-kept); time.Since(start) <= 120*s; time.Sleep(20 * s) {
								synctest.Wait()
								seen = append(seen, ask())
							}
							seen = append(seen, <-took)
						})
						return seen
					}
					require.Equal(t, history(byStandardLibrary), history(byDispatcher), "%s, %s, %+v, first used at %v", callerName, probeName, c, firstUse)
				}
			}
		}
	}
}

func TestAChildOfAToolsContextNeedsNoGoroutine(t *testing.T) {
	const children = 200
	byDispatcher(t.Context(), func(ctx context.Context) {
		before := runtime.NumGoroutine()
		for range children {
			_, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(ctx, func() {})()
		}
		assert.Less(t, runtime.NumGoroutine(), before+children/2)
		assert.Contains(t, fmt.Sprint(ctx), ".WithDeadline(")
	})
}

func TestAContextFirstUsedAsItsCallEnds(t *testing.T) {
	for range 500 {
		var users sync.WaitGroup
		var dones [3]<-chan struct{}
		byDispatcher(t.Context(), func(ctx context.Context) {
			for i := range dones {
				users.Go(func() {
					dones[i] = ctx.Done()
					<-dones[i]
					assert.Equal(t, context.Canceled, ctx.Err())
				})
			}
			runtime.Gosched()
		})
		users.Wait()
		require.True(t, dones[0] == dones[1] && dones[1] == dones[2])
	}
}
