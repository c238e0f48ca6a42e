package tool

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/toolgen/toolgen/runtime/internal/message"
)

// HaltOnFailure makes [Dispatcher.DispatchAll] start no write after a write that failed, was
// refused or waits for approval, even if middleware hides that. Each later write gets
// [KindCanceled], and read-only calls still run. A call of an unknown tool counts as a write. See also [Batch.Resume].
func HaltOnFailure() Option { return func(c *config) { c.haltOnFailure = true } }

// DispatchAll runs the calls of one turn, and returns one result for each, in order.
//
// Neighbouring calls of read-only tools overlap, up to [Concurrency]; any other
// call runs alone. Once such a call has timed out or been canceled, it may still
// be running, so no later one starts: each gets [KindCanceled]. See also [HaltOnFailure].
func (d *Dispatcher) DispatchAll(ctx context.Context, calls []Call) []Result {
	var (
		batch   Batch
		running sync.WaitGroup
	)
	results, slots := make([]Result, len(calls)), make(semaphore, d.concurrency)
	for i, call := range calls {
		c := callState{Dispatcher: d}
		c.findTool(&call)
		finished := batch.waitToStart(&c)
		slots.acquire(nil)
		running.Go(func() {
			defer slots.release()
			batch.run(ctx, &c, &call, &results[i], finished)
		})
	}
	running.Wait()
	return results
}

// Batch applies the rules of [Dispatcher.DispatchAll] to calls that come one at a time, as a framework hands
// them over. Use one Batch for the calls of one turn; they may be for several dispatchers.
//
// The zero Batch is ready to use, and safe for concurrent use. Calls start in the order in
// which they reach it, and a write runs alone. It does not limit how many read-only calls overlap.
type Batch struct {
	state    batchState
	waitsFor atomic.Pointer[Pending] // of the latest write, if its wait is all that has halted the batch

	mu        sync.Mutex
	lastWrite []chan struct{} // closed when the latest write has its result; empty before the first
	sinceThen []chan struct{} // the same for each call after it
}

// batchState is what has become of a batch's calls.
type batchState struct {
	Started   atomic.Bool // a tool has been called
	Abandoned atomic.Bool // a write may still be running
	Failed    atomic.Bool // a write did not succeed; set only under HaltOnFailure
}

// Dispatch is [Dispatcher.Dispatch] for the next call of the batch.
func (b *Batch) Dispatch(ctx context.Context, d *Dispatcher, call Call) Result {
	c := callState{Dispatcher: d}
	c.findTool(&call)
	return b.runNext(ctx, &c, &call)
}

// Resume is [Dispatcher.Resume] for the next call of the batch. If the batch refuses it, p can be resumed later.
// Under [HaltOnFailure], a write that waits for approval halts the batch; resuming that write, before any other is tried, lifts the halt.
func (b *Batch) Resume(ctx context.Context, d *Dispatcher, p Pending) Result {
	c, call := d.findResumedTool(p)
	return b.runNext(ctx, &c, &call)
}

// Halted reports why the batch starts no more writes, whatever middleware has made of the results: a write was
// abandoned, and may still be running; or under [HaltOnFailure], one has failed or still waits. It is for a host whose turn spans processes.
func (b *Batch) Halted() (abandoned, failed bool) {
	return b.state.Abandoned.Load(), b.state.Failed.Load()
}

// Started reports whether a call of the batch has reached its tool, whatever middleware has made of the results.
func (b *Batch) Started() bool { return b.state.Started.Load() }

func (b *Batch) runNext(ctx context.Context, c *callState, call *Call) (result Result) {
	finished := b.waitToStart(c)
	go b.run(ctx, c, call, &result, finished)
	<-finished
	return result
}

// waitToStart returns once the calls that c must follow have their results. run closes the channel that it returns.
func (b *Batch) waitToStart(c *callState) (finished chan struct{}) {
	finished = make(chan struct{})
	b.mu.Lock()
	earlier := b.lastWrite
	if c.runsAlone() {
		earlier = append(b.sinceThen, earlier...)
		b.lastWrite, b.sinceThen = []chan struct{}{finished}, nil
	} else {
		b.sinceThen = append(b.sinceThen, finished)
	}
	b.mu.Unlock()
	for _, call := range earlier {
		<-call
	}
	return finished
}

// run takes a call through its remaining steps. It needs a goroutine of its own, which a hook may end with runtime.Goexit.
func (b *Batch) run(ctx context.Context, c *callState, call *Call, result *Result, finished chan struct{}) {
	if c.isWrite() {
		if p := b.waitsFor.Swap(nil); p != nil && c.haltOnFailure && c.resumed != nil && c.resumed.Checksum == p.Checksum {
			b.state.Failed.Store(false)
		}
	}
	returned, wasHalted := false, b.state.Failed.Load()
	defer func() {
		if !returned {
			*result = Result{Err: crashed(recover(), c.runsAlone() && c.tool.unsafeToRepeat())}
			c.identify(result)
		}
		if c.haltOnFailure && c.isWrite() && result.Err != nil {
			b.state.Failed.Store(true)
			if !wasHalted && c.runsAlone() && c.owns(result.Pending) {
				b.waitsFor.Store(new(*result.Pending))
			}
		}
		close(finished)
	}()
	c.batch = &b.state
	c.checkCall(ctx, call)
	if c.runsAlone() {
		c.refuse(ctx, c.batch.refusal(c.name))
	}
	if c.resumed != nil {
		c.checkPending(ctx)
	}
	c.complete(ctx, result)
	returned = true
}

// owns reports whether p is this call's own Pending. To resume that of an inner call leaves the rest of this one undone.
func (c *callState) owns(p *Pending) bool {
	return p != nil && c.info != nil && p.ID == c.info.key() && p.Tool == c.name && p.Via == ""
}

// refusal returns why a write must not start, or nil.
func (b *batchState) refusal(name string) *Error {
	if abandoned := b.Abandoned.Load(); abandoned || b.Failed.Load() {
		return &Error{Kind: KindCanceled, Message: message.Halted(name, abandoned)}
	}
	return nil
}

// isWrite reports whether the call may change something. An unknown name may be a misspelt write.
func (c *callState) isWrite() bool { return c.tool == nil || c.tool.ReadOnly != Yes }

// runsAlone is isWrite without the unknown names, for which nothing runs.
func (c *callState) runsAlone() bool { return c.tool != nil && c.isWrite() }
