package tool

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// runner runs one tool on a new goroutine, for a caller that waits with a deadline.
//
// Its channels and timer serve many calls, but a goroutine never does. A new one takes its caller's profiler labels
// and synctest bubble, and ends the thread if the tool leaves it locked, which a parked one could not cheaply detect.
type runner struct {
	job
	wake     chan bool     // gets true when the result is there, and false when the timer fires
	stop     chan struct{} // closed when nobody waits for the result
	start    func()        // the method work, bound once
	reusable bool          // it can go back to the pool

	// To set and stop a timer takes a twentieth of a small call. So it runs on from one call to the next,
	// for at most idleTimer, and the caller that it wakes too early sets it again.
	timer   *time.Timer // nil until the first timeout
	firesAt time.Time   // zero if it is stopped, or the caller has seen it fire
	fired   atomic.Bool // wake has a false, or is about to
}

// idleTimer bounds how long a timer keeps a runner in memory that the pool has dropped.
const idleTimer = time.Second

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

// release ends the caller's use of r. It is used again only if no tool can still reach it.
func (r *runner) release() {
	if r.timed != nil {
		r.timed.cancel()
	}
	isForDeadline := r.timed != nil && r.firesAt.Equal(r.timed.deadline) // which may be hours away
	if isForDeadline || r.timer != nil && !r.reusable {
		r.timer.Stop()
		r.firesAt = time.Time{}
	}
	if r.reusable {
		r.job = job{}
		runners.Put(r)
	}
}

// startTimer returns a context that await ends after the timeout, unless release does so first.
func (r *runner) startTimer(parent context.Context, now time.Time, timeout time.Duration) context.Context {
	r.timed = &timedContext{parent: parent, deadline: now.Add(timeout)}
	if r.firesAt.IsZero() || r.timed.deadline.Before(r.firesAt) {
		r.setTimer(now.Add(min(timeout, idleTimer)))
	}
	return r.timed
}

func (r *runner) setTimer(at time.Time) {
	r.firesAt = at
	if r.timer != nil {
		r.timer.Reset(time.Until(at))
		return
	}
	r.timer = time.AfterFunc(time.Until(at), func() {
		if !r.fired.Swap(true) {
			r.wake <- false
		}
	})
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

// await reports whether the job finishes before done is closed, and before its deadline.
func (r *runner) await(done <-chan struct{}) bool {
	for {
		select {
		case finished := <-r.wake:
			if finished {
				return true
			}
		case <-done:
			return false
		}
		r.fired.Store(false)
		r.firesAt = time.Time{}
		switch {
		case r.timed == nil: // The timer was an earlier call's.
		case time.Until(r.timed.deadline) > 0:
			r.setTimer(r.timed.deadline)
		default:
			r.timed.Done()
			return false
		}
	}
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
