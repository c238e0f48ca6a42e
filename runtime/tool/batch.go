package tool

import (
	"context"
	"sync"

	"github.com/toolgen/toolgen/runtime/internal/turn"
)

// HaltOnFailure makes [Dispatcher.DispatchAll] start no write after a write that failed, was
// refused or waits for approval, even if middleware hides that. Each later write gets
// [KindCanceled], and read-only calls still run. A call of an unknown tool counts as a write.
func HaltOnFailure() Option { return func(c *config) { c.haltOnFailure = true } }

// batch is what the calls of one turn share.
type batch turn.Writes

// halted returns why a write must not start, or nil.
func (b *batch) halted(name string) *Error {
	switch {
	case b.Abandoned.Load():
		return &Error{Kind: KindCanceled, Message: name + " did not run, because an earlier call of this turn did not finish."}
	case b.Failed.Load():
		return &Error{Kind: KindCanceled, Message: name + " did not run, because an earlier call of this turn did not succeed, or is waiting for approval."}
	}
	return nil
}

// writes reports whether the call may change something. An unknown name may be a misspelt write.
func (a *attempt) writes() bool { return a.tool == nil || a.tool.ReadOnly != Yes }

// DispatchAll runs the calls of one turn, and returns one result for each, in order.
//
// Neighbouring calls of read-only tools overlap, up to [Concurrency]; any other
// call runs alone. Once such a call has timed out or been canceled, it may still
// be running, so no later one starts: each gets [KindCanceled]. See also [HaltOnFailure].
func (d *Dispatcher) DispatchAll(ctx context.Context, calls []Call) []Result {
	return d.dispatchBatch(ctx, new(batch), calls)
}

func (d *Dispatcher) dispatchBatch(ctx context.Context, shared *batch, calls []Call) []Result {
	results := make([]Result, len(calls))
	slots := make(chan struct{}, d.concurrency)
	var running sync.WaitGroup
	for i, call := range calls {
		a, result := attempt{Dispatcher: d, batch: shared}, &results[i]
		a.identify(&call)
		alone := a.tool != nil && a.writes()
		if alone {
			running.Wait()
			a.veto = shared.halted(a.name)
		}
		slots <- struct{}{}
		running.Go(func() {
			returned := false
			defer func() {
				if !returned { // A hook has called runtime.Goexit.
					*result = Result{Err: crashed(recover(), alone && a.tool.changes())}
					a.label(result)
				}
				if d.haltOnFailure && a.writes() && result.Err != nil {
					shared.Failed.Store(true)
				}
				<-slots
			}()
			a.admit(ctx, &call)
			a.conclude(ctx, result)
			returned = true
		})
		if alone {
			running.Wait()
		}
	}
	running.Wait()
	return results
}
