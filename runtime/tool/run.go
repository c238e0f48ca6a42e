package tool

import (
	"context"
	"errors"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// run calls the tool, and encodes what it returns.
func (d *Dispatcher) run(ctx context.Context, t *registered, args any, result *Result) {
	var out wire.Output
	err := codec.Encode(&out, d.fallback, func(w *codec.Writer) error {
		return t.handler.Call(ctx, t.caseName, args, w)
	})
	switch {
	case err != nil:
		result.Err = d.toolError(t, err)
	case out.Fault != nil:
		result.Err = d.unencodable(t, out.Fault)
	default:
		result.json = out.JSON
		result.content, _ = out.Content.(Content)
	}
}

func (d *Dispatcher) toolError(t *registered, err error) *Error {
	if errors.Is(err, errNotJSON) {
		return d.unencodable(t, &wire.Note{Message: errNotJSON.Error()})
	}
	if problems := d.blamed(err); problems != nil {
		return t.invalid(problems, false, err)
	}
	return d.failed(t, err)
}

// supervise runs the tool on a goroutine of its own, and waits no longer than the context lasts.
func (a *attempt) supervise(ctx context.Context) Result {
	if timeout := a.tool.timeout; timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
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
	if a.batch != nil && a.tool.ReadOnly != Yes && result.Err != nil &&
		(result.Err.Kind == KindTimeout || result.Err.Kind == KindCanceled) {
		a.batch.abandonedWrite.Store(true)
	}
	return result
}

func (d *Dispatcher) runAndSend(ctx context.Context, t *registered, args any, done chan<- Result) {
	var result Result
	returned := false
	defer func() {
		if !returned {
			result = Result{Err: crashed(recover(), t.changes())}
		}
		done <- result
	}()
	if d.run(ctx, t, args, &result); ctx.Err() != nil {
		// What a tool returns once its context has ended is late, even if it gets here first.
		result = Result{Err: t.interrupted(ctx, true)}
	}
	returned = true
}
