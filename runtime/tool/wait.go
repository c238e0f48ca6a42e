package tool

import (
	"context"
	"time"
)

// WaitForTools makes [Dispatcher.Dispatch] run the tool on the caller's goroutine, and wait for it. A timeout or a cancellation
// only ends the tool's context, as in net/http, so no tool runs on unseen, and a result that comes late is still returned.
// It is also the fastest way to serve a call. But a tool that ignores its context then holds its caller for as long as it likes.
//
// If the tool returns its context's error, that is [KindTimeout] or [KindCanceled], as it is without this option.
func WaitForTools() Option { return func(c *config) { c.waitForTools = true } }

// runAndWait is runOnGoroutine under WaitForTools.
func (c *callState) runAndWait(ctx context.Context, result *Result, report func(Result)) {
	if timeout := c.tool.timeout; timeout > 0 {
		timed := c.timed
		if timed == nil {
			timed = new(timedContext)
		}
		timed.parent, timed.deadline, timed.hasNoTimer = ctx, time.Now().Add(timeout), true
		defer timed.end()
		ctx = timed
	}
	if c.running != nil {
		if !c.awaitSlot(ctx) {
			result.Err = c.tool.interrupted(ctx, false)
			return
		}
		defer c.running.release()
	}
	ctx, reporter := startProgress(ctx, c.id, c.name)
	if reporter != nil {
		defer reporter.close()
	}
	c.started = true
	if report != nil {
		c.callAndReport(ctx, c.tool, c.args, result, report)
	} else {
		c.callToTheEnd(ctx, c.tool, c.args, result)
	}
	c.noteIfAbandoned(result)
}
