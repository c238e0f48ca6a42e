package tool

import (
	"context"
	"math"
	"sync"
)

// Progress is a running tool's report of how far it has come.
type Progress struct {
	CallID, Tool string
	Done         float64
	Total        float64 // 0 if unknown
	Message      string
}

type progressKey struct{}

// reporter passes one call's reports to a listener, until the call ends.
type reporter struct {
	listen       func(Progress)
	callID, tool string

	mu     sync.Mutex
	done   float64
	closed bool
}

// WithProgress returns a context under which the reports of tools go to listen.
//
// For each call, listen gets one report at a time, each with a higher Done than
// the last, and none after the call's result. It should return quickly: the
// tool, and the result, wait for it.
func WithProgress(ctx context.Context, listen func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, &reporter{listen: listen, closed: true})
}

// ReportProgress is for a long tool to call with its own context. It does nothing if nobody listens.
func ReportProgress(ctx context.Context, done, total float64, message string) {
	r, _ := ctx.Value(progressKey{}).(*reporter)
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed && done > r.done {
		r.done = done
		r.listen(Progress{CallID: r.callID, Tool: r.tool, Done: done, Total: total, Message: message})
	}
}

// startReporting gives a call a reporter of its own, or nil if nobody listens.
func startReporting(ctx context.Context, callID, tool string) (context.Context, *reporter) {
	outer, _ := ctx.Value(progressKey{}).(*reporter)
	if outer == nil || outer.listen == nil {
		return ctx, nil
	}
	r := &reporter{listen: outer.listen, callID: callID, tool: tool, done: math.Inf(-1)}
	return context.WithValue(ctx, progressKey{}, r), r
}

func (r *reporter) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
}
