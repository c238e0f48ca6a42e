package tool

import (
	"context"
	"sync"
	"sync/atomic"
)

// batch is what the calls of one DispatchAll share.
type batch struct {
	abandonedWrite atomic.Bool
}

// DispatchAll runs the calls of one turn, and returns one result for each, in order.
//
// Neighbouring calls of read-only tools overlap, up to [Concurrency]; any other
// call runs alone. Once such a call has timed out or been canceled, it may still
// be running, so no later one starts: each gets [KindCanceled].
func (d *Dispatcher) DispatchAll(ctx context.Context, calls []Call) []Result {
	results := make([]Result, len(calls))
	slots := make(chan struct{}, d.concurrency)
	var (
		shared  batch
		running sync.WaitGroup
	)
	for i, call := range calls {
		a := attempt{Dispatcher: d, batch: &shared}
		t := d.byName[call.Name]
		writes := t != nil && t.ReadOnly != Yes
		if writes {
			running.Wait()
			if shared.abandonedWrite.Load() {
				a.veto = &Error{Kind: KindCanceled, Message: t.Name + " did not run, because an earlier call of this turn did not finish."}
			}
		}
		slots <- struct{}{}
		running.Go(func() {
			returned := false
			defer func() {
				if !returned { // A hook has called runtime.Goexit.
					results[i] = Result{Err: crashed(recover(), writes && t.changes())}
					a.label(&results[i])
				}
				<-slots
			}()
			a.dispatch(ctx, &call, &results[i])
			returned = true
		})
		if writes {
			running.Wait()
		}
	}
	running.Wait()
	return results
}
