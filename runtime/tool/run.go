package tool

import (
	"context"
	"errors"
	"time"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// run runs the tool. It does so on the caller's goroutine, unless the caller may have to return before the tool does.
// record, unless it is nil, is given the tool's own result, however late that comes.
func (c *callState) run(ctx context.Context, result *Result, record func(Result)) {
	t, callerDone := c.tool, ctx.Done()
	var other *runner // nil for the caller's goroutine
	if !c.waitForTools && (t.needsGoroutine || callerDone != nil || c.batch != nil || record != nil) {
		now := time.Now()
		other = takeRunner(now)
		defer other.release()
		if t.timeout > 0 {
			ctx = other.startTimer(ctx, now, t.timeout)
		}
	} else if t.timeout > 0 {
		timed := &timedContext{parent: ctx, deadline: time.Now().Add(t.timeout), hasNoTimer: true}
		defer timed.end()
		ctx = timed
	}
	if c.running != nil && !c.holdsSlot && !c.awaitSlot(ctx) {
		result.Err = t.interrupted(ctx, false)
		return
	}
	if c.hasListener {
		reporter := newReporter(ctx, c.id, c.name)
		defer reporter.close()
		ctx = withReporter(ctx, reporter)
	}
	if c.running != nil && other == nil {
		defer c.running.release()
	}
	c.started = true
	if c.batch != nil {
		c.batch.Started.Store(true)
	}
	switch {
	case other != nil:
		other.dispatcher, other.tool, other.args, other.ctx, other.record = c.Dispatcher, t, c.args, ctx, record
		other.run(callerDone, result)
	case record != nil:
		c.callAndRecord(ctx, t, c.args, result, record)
	default:
		c.callAndEncode(ctx, nil, t, c.args, result)
	}
	if c.batch != nil && c.isWrite() && result.Err != nil && (result.Err.Kind == KindTimeout || result.Err.Kind == KindCanceled) {
		c.batch.Abandoned.Store(true) // No write may start after one whose outcome is unknown.
	}
}

// awaitSlot waits until MaxRunning lets one more tool run. Whatever runs the tool releases the slot.
func (d *Dispatcher) awaitSlot(ctx context.Context) bool {
	if !d.running.acquire(ctx.Done()) {
		return false
	}
	if ctx.Err() != nil {
		d.running.release()
		return false
	}
	return true
}

// callAndEncode calls the tool, and encodes what it returns. Encoding stops if done is closed.
func (d *Dispatcher) callAndEncode(ctx context.Context, done <-chan struct{}, t *preparedTool, args any, result *Result) {
	out := wire.Output{MaxBytes: d.maxEncodedBytes, Done: done}
	err := codec.Encode(&out, d.fallback, func(w *codec.Writer) error { return t.handler.Call(ctx, t.caseName, args, w) })
	if err == nil && out.Fault == nil && out.Content == nil {
		result.json = out.JSON
	} else {
		d.setOtherResult(ctx, t, &out, err, result)
	}
}

// setOtherResult fills in a result that is not plain JSON. It is apart from callAndEncode to keep that frame small.
func (d *Dispatcher) setOtherResult(ctx context.Context, t *preparedTool, out *wire.Output, err error, result *Result) {
	switch {
	case err == nil && out.Fault == nil:
		result.json = out.JSON
		switch extra := out.Content.(type) {
		case Content:
			result.content = extra
		case Result: // from a Dynamic tool
			result.content, result.text = extra.content, extra.text
		}
	case err == nil:
		result.Err = d.encodeError(t, out.Fault)
	case codec.Failed(err):
		result.Err = d.toolError(t, err)
		result.Pending = d.pendingIn(t.Name, result.Err)
	case t.OutputSchema != "": // The generated code has dropped the result.
		result.Err = d.encodeError(t, &wire.Note{Message: errOldFile.Error()})
	}
	if result.Err != nil && ctx.Err() != nil && (errors.Is(result.Err, ctx.Err()) || errors.Is(result.Err, context.Cause(ctx))) {
		*result = Result{Err: t.interrupted(ctx, true)} // The tool's error only says that its context has ended.
	}
}
