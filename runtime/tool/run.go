package tool

import (
	"context"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// run calls the tool, and encodes what it returns until done is closed.
func (d *Dispatcher) run(ctx context.Context, done <-chan struct{}, t *registered, args any, result *Result) {
	out := wire.Output{MaxBytes: d.maxEncodedBytes, Done: done}
	err := codec.Encode(&out, d.fallback, func(w *codec.Writer) error {
		return t.handler.Call(ctx, t.caseName, args, w)
	})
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
func (a *attempt) supervise(ctx context.Context) Result {
	if timeout := a.tool.timeout; timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	if a.places != nil && !a.takePlace(ctx) {
		return Result{Err: a.tool.interrupted(ctx, false)}
	}
	ctx, reporter := startReporting(ctx, a.id, a.name)
	if reporter != nil {
		defer reporter.close()
	}
	a.started = true
	done := make(chan Result, 1)
	go a.runAndSend(ctx, a.tool, a.args, done)
	var result Result
	select {
	case result = <-done:
	case <-ctx.Done():
		select {
		case result = <-done:
		default:
			result.Err = a.tool.interrupted(ctx, true)
		}
	}
	if a.batch != nil && a.writes() && result.Err != nil &&
		(result.Err.Kind == KindTimeout || result.Err.Kind == KindCanceled) {
		a.batch.Abandoned.Store(true)
	}
	return result
}

// takePlace waits for a place among the running tools, which runAndSend gives back.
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

func (d *Dispatcher) runAndSend(ctx context.Context, t *registered, args any, done chan<- Result) {
	var result Result
	returned := false
	defer func() {
		if !returned {
			result = Result{Err: crashed(recover(), t.changes())}
		}
		if d.places != nil {
			<-d.places
		}
		done <- result
	}()
	if d.run(ctx, ctx.Done(), t, args, &result); ctx.Err() != nil {
		// What a tool returns once its context has ended is late, even if it gets here first.
		result = Result{Err: t.interrupted(ctx, true)}
	}
	returned = true
}
