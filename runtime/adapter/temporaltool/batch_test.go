package temporaltool

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestReadsOverlapAndWritesRunAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		r := newRig(t, new(journal).tools(func(context.Context, []byte) (tool.Result, error) {
			began := time.Since(start)
			time.Sleep(time.Second)
			return tool.TextResult(began.String()), nil
		}, read, write, idempotent), tool.Concurrency(2))
		var began []string
		for _, result := range r.turn(callsOf("read", "read", "read", "write", "set", "read", "read")...) {
			began = append(began, result.Text())
		}
		assert.Equal(t, []string{"0s", "0s", "1s", "2s", "3s", "4s", "4s"}, began)
	})
}

func hideErrors(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	return tool.TextResult(next(ctx).Text())
}

// The dispatcher's own DispatchAll is the reference.
func TestTurnsEndAsInOneProcess(t *testing.T) {
	run := func(ctx context.Context, arguments []byte) (tool.Result, error) {
		switch string(arguments) {
		case `{"do":"fail"}`:
			return tool.Result{}, errors.New("it failed")
		case `{"do":"hang"}`:
			return untilCanceled(ctx, nil)
		}
		return echo(ctx, arguments)
	}
	aliased := tool.Definition{Name: "renamed", Aliases: []string{"old"}}
	scoped := tool.Definition{Name: "scoped", Scopes: []string{"x"}}
	set := new(journal).tools(run, read, write, idempotent, aliased, scoped)
	names := []string{"read", "read", "write", "write", "set", "old", "scoped", "nothing"}
	arguments := []string{`{}`, `{}`, `{}`, `{}`, `{"a":1,}`, `{"do":"fail"}`, `{"do":"hang"}`, `[`}

	random := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		opts := []tool.Option{tool.DefaultTimeout(time.Second)}
		if i%2 == 0 {
			opts = append(opts, tool.HaltOnFailure())
		}
		if i%3 == 0 {
			opts = append(opts, tool.Use(hideErrors))
		}
		calls := make([]tool.Call, 6)
		for j := range calls {
			calls[j] = callOf(names[random.IntN(len(names))], arguments[random.IntN(len(arguments))])
			calls[j].Incomplete = random.IntN(20) == 0
			if random.IntN(20) == 0 {
				calls[j].Refusal = &tool.Error{Kind: tool.KindDenied, Message: "Not this one."}
			}
		}
		synctest.Test(t, func(t *testing.T) {
			want := tool.NewDispatcher(set, opts...).DispatchAll(t.Context(), calls)
			for j, got := range newRig(t, set, opts...).turn(calls...) {
				if got.Err != nil && got.Err.Kind == tool.KindCanceled {
					want[j].Repairs = nil // Here a halted call is refused before it is decoded.
				}
				assertSameResult(t, want[j], got, fmt.Sprintf("turn %d, call %d", i, j))
			}
		})
	}
}

func TestMiddlewareSeesHaltedCalls(t *testing.T) {
	var runs, seen journal
	r := newRig(t, runs.tools(echo, write, read), tool.HaltOnFailure(), seen.watch())
	r.turn(callOf("write", `[`), callOf("write", `{}`), callOf("read", `{}`))
	assert.Equal(t, []string{"write:invalid_arguments", "write:canceled", "read:"}, seen.all())
	assert.Equal(t, []string{"read"}, runs.all())
}

func TestNoWriteStartsBesideAnAbandonedAttempt(t *testing.T) {
	for name, c := range map[string]struct {
		first toolFunc // nil if its worker dies
		want  tool.Kind
	}{
		"it failed, and is over": {first: returning(tool.Result{}, errors.New("busy"))},
		"it timed out":           {first: untilCanceled, want: tool.KindCanceled},
		"its worker fell silent": {want: tool.KindCanceled},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var runs atomic.Int32
				set := new(journal).tools(func(ctx context.Context, arguments []byte) (tool.Result, error) {
					if runs.Add(1) == 1 && activity.GetInfo(ctx).Attempt == 1 {
						return c.first(ctx, arguments)
					}
					return echo(ctx, arguments)
				}, idempotent, write, read)
				r := newRig(t, set)
				r.route(func(n int, runOn func(*tool.Dispatcher)) error {
					if n == 1 && c.first == nil {
						return temporal.NewHeartbeatTimeoutError()
					}
					runOn(tool.NewDispatcher(set, tool.DefaultTimeout(time.Second)))
					return nil
				})
				assert.Equal(t, []tool.Kind{"", c.want, ""}, kinds(r.turn(callsOf("set", "write", "read")...)))
			})
		})
	}
}

func TestLargeCallsDoNotStartTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		r := newRig(t, new(journal).tools(func(context.Context, []byte) (tool.Result, error) {
			time.Sleep(time.Second)
			return tool.Result{}, nil
		}, read))
		r.MaxPayloadBytes = 25_000
		large := callOf("read", `{"a":"`+strings.Repeat("x", 10_000)+`"}`)
		assert.Equal(t, make([]tool.Kind, 6), kinds(r.turn(large, large, large, large, large, large)))
		assert.Equal(t, 3*time.Second, time.Since(start), "two at a time")
	})
}

func TestATurnTooLongForOnePlan(t *testing.T) {
	r := newRig(t, new(journal).tools(echo, read))
	r.MaxPayloadBytes = minPayloadBytes
	payloads := r.payloads()
	calls := make([]tool.Call, 300)
	for i := range calls {
		calls[i] = callOf("read", fmt.Sprintf(`{"n":%d}`, i))
	}
	for i, result := range r.turn(calls...) {
		assert.Equal(t, string(calls[i].Arguments), result.Text())
	}
	for _, payload := range payloads.all() {
		assert.LessOrEqual(t, len(payload), minPayloadBytes)
	}
}
