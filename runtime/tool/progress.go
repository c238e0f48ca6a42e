package tool

import (
	"context"
	"math"
	"sync/atomic"
	"time"
)

// Progress is a running tool's report of how far it has come.
type Progress struct {
	CallID, Tool string
	Done         float64
	Total        float64 // 0 if unknown
	Message      string
}

// reporter passes one call's reports to a listener, until the call ends.
type reporter struct {
	listen       func(Progress)
	callID, tool string
	ended        <-chan struct{} // closed when the call's context ends

	closed atomic.Bool
	lock   semaphore // held during a report; nil outside a call
	done   float64
}

// WithProgress returns a context under which the reports of tools go to listen.
//
// For each run of a tool, listen gets one report at a time, each with a higher Done than
// the last, and none after the call's result. It should return quickly: the tool
// waits for it, and so does the result, until the call times out or is canceled.
func WithProgress(ctx context.Context, listen func(Progress)) context.Context {
	if listen == nil {
		return withReporter(ctx, nil)
	}
	return withReporter(ctx, &reporter{listen: listen})
}

func withReporter(ctx context.Context, r *reporter) context.Context {
	values := *valuesOf(ctx)
	values.progress = r
	return &valuesContext{ctx, values}
}

// ReportProgress tells the listener of [WithProgress], if there is one, how far a tool has come.
// A tool calls it with its own context. total is 0 if unknown.
func ReportProgress(ctx context.Context, done, total float64, message string) {
	r := valuesOf(ctx).progress
	if r == nil || r.lock == nil || !r.lock.acquire(r.ended) {
		return
	}
	defer r.lock.release()
	if !r.closed.Load() && done > r.done {
		r.done = done
		r.listen(Progress{CallID: r.callID, Tool: r.tool, Done: done, Total: total, Message: message})
	}
}

// newReporter gives a call a reporter of its own, for the listener that ctx has.
func newReporter(ctx context.Context, callID, tool string) *reporter {
	return &reporter{
		listen: valuesOf(ctx).progress.listen, callID: callID, tool: tool, ended: ctx.Done(),
		lock: make(semaphore, 1), done: math.Inf(-1),
	}
}

// listenerGrace lets a quick listener finish the report that it had when the context ended.
const listenerGrace = 20 * time.Millisecond

// close stops the reports, and waits for the one under way.
func (r *reporter) close() {
	r.closed.Store(true)
	if !r.lock.acquire(r.ended) {
		select {
		case r.lock <- struct{}{}:
		case <-time.After(listenerGrace):
			return
		}
	}
	r.lock.release()
}
