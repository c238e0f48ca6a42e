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
	t := c.tool
	if !c.waitForTools && (t.needsGoroutine || ctx.Done() != nil || c.batch != nil || record != nil) {
		c.runOnGoroutine(ctx, result, record)
		return
	}
	if t.timeout > 0 {
		timed := c.newTimedContext(ctx, time.Now())
		timed.hasNoTimer = true
		defer timed.end()
		ctx = timed
	}
	if c.running != nil {
		if !c.holdsSlot && !c.awaitSlot(ctx) {
			result.Err = t.interrupted(ctx, false)
			return
		}
		defer c.running.release()
	}
	ctx, reporter := startProgress(ctx, c.id, c.name)
	if reporter != nil {
		defer reporter.close()
	}
	c.started = true
	if record != nil {
		c.callAndRecord(ctx, t, c.args, result, record)
	} else {
		c.callAndEncode(ctx, nil, t, c.args, result)
	}
	c.noteIfAbandoned(result)
}

// runOnGoroutine runs the tool on a goroutine of its own, and waits no longer than the context lasts.
func (c *callState) runOnGoroutine(ctx context.Context, result *Result, record func(Result)) {
	now, callerDone := time.Now(), ctx.Done()
	r := takeRunner(now)
	defer r.release()
	if timeout := c.tool.timeout; timeout > 0 {
		r.startTimer(c.newTimedContext(ctx, now), timeout)
		ctx = r.timed
	}
	if c.running != nil && !c.holdsSlot && !c.awaitSlot(ctx) {
		result.Err = c.tool.interrupted(ctx, false)
		return
	}
	ctx, reporter := startProgress(ctx, c.id, c.name)
	if reporter != nil {
		defer reporter.close()
	}
	c.started = true
	r.dispatcher, r.tool, r.args, r.ctx, r.record = c.Dispatcher, c.tool, c.args, ctx, record
	if r.run(callerDone) {
		*result = r.result
	} else {
		result.Err = c.tool.interrupted(ctx, true)
	}
	c.noteIfAbandoned(result)
}

// noteIfAbandoned keeps a batch from starting a write after one whose outcome is unknown.
func (c *callState) noteIfAbandoned(result *Result) {
	if c.batch != nil && c.isWrite() && result.Err != nil &&
		(result.Err.Kind == KindTimeout || result.Err.Kind == KindCanceled) {
		c.batch.Abandoned.Store(true)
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
	err := codec.Encode(&out, d.fallback, func(w *codec.Writer) error {
		if t.nilReceiver != "" {
			defer explainNilReceiver(t.nilReceiver)
		}
		return t.handler.Call(ctx, t.caseName, args, w)
	})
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
		result.Pending = d.pendingIn(t, result.Err)
	case t.OutputSchema != "": // The generated code has dropped the result.
		result.Err = d.encodeError(t, &wire.Note{Message: errOldFile.Error()})
	}
	if result.Err != nil && ctx.Err() != nil && (errors.Is(result.Err, ctx.Err()) || errors.Is(result.Err, context.Cause(ctx))) {
		*result = Result{Err: t.interrupted(ctx, true)} // The tool's error only says that its context has ended.
	}
}
