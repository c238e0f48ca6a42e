package tool

import (
	"context"
	"time"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// run calls the tool, and encodes what it returns until done is closed.
func (d *Dispatcher) run(ctx context.Context, done <-chan struct{}, t *registered, args any, result *Result) {
	out := wire.Output{MaxBytes: d.maxEncodedBytes, Done: done}
	err := codec.Encode(&out, d.fallback, func(w *codec.Writer) error {
		return t.handler.Call(ctx, t.caseName, args, w)
	})
	if err == nil && out.Fault == nil && out.Content == nil {
		result.json = out.JSON
	} else {
		d.otherOutcome(t, &out, err, result)
	}
}

// otherOutcome fills in a result that is not plain JSON. It is apart from run to keep that frame small.
func (d *Dispatcher) otherOutcome(t *registered, out *wire.Output, err error, result *Result) {
	switch {
	case err == nil && out.Fault == nil:
		result.json = out.JSON
		switch extra := out.Content.(type) {
		case Content:
			result.content = extra
		case Result: // from a Dynamic tool
			result.content, result.own = extra.content, extra.own
		}
	case err == nil:
		result.Err = d.unencodable(t, out.Fault)
	case codec.Failed(err):
		result.Err = d.toolError(t, err)
		result.Pending = result.Err.pending
	case t.OutputSchema != "": // The generated code has dropped the result.
		result.Err = d.unencodable(t, &wire.Note{Message: errOldFile.Error()})
	}
}

// supervise runs the tool on a goroutine of its own, and waits no longer than the context lasts.
func (a *attempt) supervise(ctx context.Context, result *Result) {
	now, callerDone := time.Now(), ctx.Done()
	r := takeRunner(now)
	defer r.release()
	if timeout := a.tool.timeout; timeout > 0 {
		ctx = r.withTimeout(ctx, now, timeout)
	}
	if a.places != nil && !a.takePlace(ctx) {
		result.Err = a.tool.interrupted(ctx, false)
		return
	}
	ctx, reporter := startReporting(ctx, a.id, a.name)
	if reporter != nil {
		defer reporter.close()
	}
	a.started = true
	r.dispatcher, r.tool, r.args, r.ctx = a.Dispatcher, a.tool, a.args, ctx
	if r.run(callerDone) {
		*result = r.result
	} else {
		result.Err = a.tool.interrupted(ctx, true)
	}
	if a.batch != nil && a.writes() && result.Err != nil &&
		(result.Err.Kind == KindTimeout || result.Err.Kind == KindCanceled) {
		a.batch.Abandoned.Store(true)
	}
}

// takePlace waits for a place among the running tools, which the runner gives back.
func (d *Dispatcher) takePlace(ctx context.Context) bool {
	if !takeTurn(d.places, ctx.Done()) {
		return false
	}
	if ctx.Err() != nil {
		<-d.places
		return false
	}
	return true
}

// takeTurn puts an element in turns. It gives up if there is no room, and ended is closed.
func takeTurn(turns chan<- struct{}, ended <-chan struct{}) bool {
	select {
	case turns <- struct{}{}:
		return true
	default:
	}
	select {
	case turns <- struct{}{}:
		return true
	case <-ended:
		return false
	}
}
