package tool_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Most of these tests run on the real clock, since only calls outside a synctest bubble share channels and timers.

// serving returns a dispatcher with a long timeout and one middleware.
func serving(body func(ctx context.Context, args any) error) *tool.Dispatcher {
	return running(body, tool.DefaultTimeout(time.Hour), watch(func(*tool.Invocation) {}))
}

func stacks(all bool) string {
	text := make([]byte, 1<<20)
	return string(text[:runtime.Stack(text, all)])
}

// ownLabels returns the profiler labels of its goroutine.
func ownLabels() string {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1)
	for record := range strings.SplitSeq(profile.String(), "\n\n") {
		if _, rest, found := strings.Cut(record, "# labels: "); found && strings.Contains(record, "ownLabels") {
			labels, _, _ := strings.Cut(rest, "\n")
			return labels
		}
	}
	return ""
}

func TestProfilerLabelsStayWithTheirCall(t *testing.T) {
	var seen []string
	d := serving(func(ctx context.Context, _ any) error {
		seen = append(seen, ownLabels())
		pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("left", "behind")))
		return nil
	})
	for _, user := range []string{"ada", "bob"} {
		pprof.Do(t.Context(), pprof.Labels("user", user), func(ctx context.Context) { d.Dispatch(ctx, call("read", "")) })
		d.Dispatch(t.Context(), call("read", ""))
	}
	assert.Equal(t, []string{`{"user":"ada"}`, "", `{"user":"bob"}`, ""}, seen)
}

func TestALockedThreadStaysWithItsCall(t *testing.T) {
	d := serving(func(context.Context, any) error {
		assert.NotContains(t, stacks(false), "locked to thread")
		runtime.LockOSThread()
		assert.Contains(t, stacks(false), "locked to thread")
		return nil
	})
	for range 10 {
		require.Nil(t, d.Dispatch(t.Context(), call("read", "")).Err)
	}
	assert.NotContains(t, stacks(false), "locked to thread")
}

// ownFrame is in the stack of each goroutine that this package starts.
const ownFrame = "/runtime/tool."

func waitForToolGoroutinesToEnd(t *testing.T) {
	t.Helper()
	require.Eventually(t, func() bool { return !strings.Contains(stacks(true), ownFrame) }, time.Minute, time.Millisecond)
}

func TestAnIdleDispatcherHasNoGoroutine(t *testing.T) {
	d := serving(func(context.Context, any) error {
		assert.Contains(t, stacks(false), ownFrame)
		return nil
	})
	require.Nil(t, d.Dispatch(t.Context(), call("read", "")).Err)
	waitForToolGoroutinesToEnd(t)
	runtime.KeepAlive(d)
}

func TestNothingKeepsAFinishedCallsMemory(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // Only the collection below runs.
	var (
		arguments, result weak.Pointer[byte]
		toolsContext      context.Context
		invocation        *tool.Invocation
	)
	d := running(func(ctx context.Context, args any) error {
		arguments, toolsContext = weak.Make(unsafe.StringData(args.(testtools.Job).Label)), ctx
		return nil
	}, tool.DefaultTimeout(time.Hour), watch(func(call *tool.Invocation) { invocation = call }))
	label := strings.Repeat("a", 1000)
	result = weak.Make(&d.Dispatch(t.Context(), call("read", `{"label":"\u0061`+label[1:]+`"}`)).JSON()[0]) // With an escape it is not a slice of the input.

	waitForToolGoroutinesToEnd(t)
	runtime.GC() // once, since twice would empty the pools
	assert.True(t, arguments.Value() == nil && result.Value() == nil)
	assert.Equal(t, context.Canceled, toolsContext.Err())
	assert.Equal(t, &testtools.Job{Label: label}, invocation.Args())
}

// Calls end in every way, some just as their timer fires, and each is followed by one that must not notice.
func TestOneCallsEndNeverReachesAnother(t *testing.T) {
	const timeout = 200 * time.Microsecond
	type cancelKey struct{}
	unruly := running(func(ctx context.Context, args any) error {
		label := args.(testtools.Job).Label
		if n, err := strconv.Atoi(label); err == nil {
			for start := time.Now(); time.Since(start) < timeout*time.Duration(n)/100; {
				runtime.Gosched()
			}
		} else if label == "cancel" {
			ctx.Value(cancelKey{}).(context.CancelFunc)()
		}
		return testtools.Spring(label)
	}, tool.DefaultTimeout(timeout))
	plain := serving(func(ctx context.Context, _ any) error { runtime.Gosched(); return ctx.Err() })

	var all sync.WaitGroup
	for g := range 4 {
		all.Go(func() {
			for n := range 300 {
				label := []string{strconv.Itoa(n), "cancel", strconv.Itoa(n / 2), "panic", "exit"}[n%5]
				ctx, cancel := context.WithCancel(ada)
				result := unruly.Dispatch(context.WithValue(ctx, cancelKey{}, cancel), call("read", `{"label":"`+label+`"}`))
				cancel()
				if result.Err == nil {
					assert.Equal(t, label, result.Text())
				}
				label = strconv.Itoa(g) + "-" + strconv.Itoa(n)
				assert.Equal(t, label, plain.Dispatch(t.Context(), call("read", `{"label":"`+label+`"}`)).Text())
			}
		})
	}
	all.Wait()
}

func TestAReusedTimerStillFires(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	quick := serving(nil)
	stuck := running(func(context.Context, any) error { <-release; return nil }, tool.DefaultTimeout(time.Millisecond))
	for range 20 {
		require.Nil(t, quick.Dispatch(t.Context(), call("read", "")).Err)
		requireKind(t, tool.KindTimeout, stuck.Dispatch(t.Context(), call("read", "")))
	}
}

func TestOneDispatcherInsideAndOutsideBubbles(t *testing.T) {
	d := serving(func(_ context.Context, args any) error {
		if args.(testtools.Job).Label == "slow" {
			time.Sleep(2 * time.Hour)
		}
		return nil
	})
	// A bubble's clock may be ahead of the real one.
	for _, years := range []time.Duration{0, 200, 0, 200} {
		require.Nil(t, d.Dispatch(t.Context(), call("read", "")).Err)
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(years * 365 * 24 * time.Hour)
			start := time.Now()
			requireKind(t, tool.KindTimeout, d.Dispatch(t.Context(), call("read", `{"label":"slow"}`)))
			assert.Equal(t, time.Hour, time.Since(start))
			require.Nil(t, d.Dispatch(t.Context(), call("read", "")).Err)
			time.Sleep(time.Hour)
		})
	}
}

func TestAServedCallMakesFewAllocations(t *testing.T) {
	allocations := func(d *tool.Dispatcher, ctx context.Context) float64 {
		c, fewest := call("read", `{"label":"a"}`), 1000.0
		for range 50 { // The race detector makes pools drop some of what they are given.
			fewest = min(fewest, testing.AllocsPerRun(1, func() { d.Dispatch(ctx, c) }))
		}
		return fewest
	}
	assert.LessOrEqual(t, allocations(serving(nil), t.Context()), allocations(running(nil), ada)+4)
}
