package tool

import (
	"context"
	"sync"
	"time"
	"unsafe"
)

// runner runs one tool on a new goroutine, for a caller that waits with a deadline.
//
// Its channels and timer serve many calls, but a goroutine never does. A new one takes its caller's profiler labels
// and synctest bubble, and ends the thread if the tool leaves it locked, which a parked one could not cheaply detect.
type runner struct {
	job
	wake     chan bool     // gets true when the result is there, and false at the deadline
	stop     chan struct{} // closed when nobody waits for the result
	timer    *time.Timer   // nil until the first timeout
	start    func()        // the method work, bound once
	reusable bool          // it can go back to the pool
}

// job is the part of a runner that belongs to one call.
type job struct {
	dispatcher *Dispatcher
	tool       *preparedTool
	args       any
	ctx        context.Context
	timed      *timedContext // nil without a timeout
	record     func(Result)  // see callState.run
	result     Result
}

var (
	runners      = sync.Pool{New: func() any { return newRunner(true) }}
	processStart = time.Now().Unix()
)

func newRunner(reusable bool) *runner {
	r := &runner{wake: make(chan bool, 2), stop: make(chan struct{}), reusable: reusable}
	r.start = r.work
	return r
}

// takeRunner returns an idle runner. Channels and timers cannot pass into or out of a testing/synctest
// bubble, so a call in one gets its own. A bubble's clock starts in the year 2000, and has no monotonic reading.
func takeRunner(now time.Time) *runner {
	if now.Unix() < processStart || now == now.Round(0) { //nolint:staticcheck // Equal ignores the monotonic reading.
		return newRunner(false)
	}
	r, _ := runners.Get().(*runner)
	return r
}

// release ends the caller's use of r. It is used again only if neither a tool nor the timer can still reach it.
func (r *runner) release() {
	if r.timed != nil {
		r.reusable = r.timer.Stop() && r.reusable
		r.timed.cancel()
	}
	if r.reusable {
		r.job = job{}
		runners.Put(r)
	}
}

// startTimer returns a context that ends after the timeout, unless release ends it first.
func (r *runner) startTimer(parent context.Context, now time.Time, timeout time.Duration) context.Context {
	r.timed = &timedContext{parent: parent, deadline: now.Add(timeout)}
	if r.timer == nil {
		r.timer = time.AfterFunc(timeout, r.expire)
	} else {
		r.timer.Reset(timeout)
	}
	return r.timed
}

func (r *runner) expire() {
	r.timed.Done()
	r.wake <- false
}

// run starts the job, and waits no longer than its context lasts. callerDone is that of the caller's context.
func (r *runner) run(callerDone <-chan struct{}, result *Result) {
	go r.start()
	finished := r.await(callerDone)
	if !finished {
		r.reusable = false
		// The tool's context may end a moment after the timer or the caller's does.
		for !finished && r.ctx.Err() == nil {
			finished = r.await(r.ctx.Done())
		}
		for !finished && len(r.wake) > 0 { // The tool may have been just in time.
			finished = <-r.wake
		}
		close(r.stop)
	}
	if finished {
		*result = r.result
	} else {
		result.Err = r.tool.interrupted(r.ctx, true)
	}
}

func (r *runner) await(done <-chan struct{}) (finished bool) {
	select {
	case finished = <-r.wake:
	case <-done:
	}
	return finished
}

// work has a small frame, as have the functions under it: growing a new stack costs as much as a small call.
func (r *runner) work() {
	returned, grown := false, r.tool.stack.growFirst()
	if grown {
		growStack(0)
	}
	before := uintptr(unsafe.Pointer(&returned)) // A stack that grows moves, so this address tells.
	defer func() {
		if !returned {
			r.result = Result{Err: r.tool.crashed(recover(), true)}
		}
		if running := r.dispatcher.running; running != nil {
			running.release()
		}
		r.wake <- true
	}()
	if r.record == nil {
		r.dispatcher.callAndEncode(r.ctx, r.stop, r.tool, r.args, &r.result)
	} else {
		r.dispatcher.callAndRecord(r.ctx, r.tool, r.args, &r.result, r.record)
	}
	if r.ctx.Err() != nil {
		// What a tool returns once its context has ended is late, even if it gets here first.
		r.result = Result{} // in two steps, or the frame would hold a Result
		r.result.Err = r.tool.interrupted(r.ctx, true)
	}
	returned = true
	if !grown {
		r.tool.stack.note(uintptr(unsafe.Pointer(&returned)) != before)
	}
}
