package tool

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/message"
)

// What KeepApprovals adds to a call's steps. Each arrow is one Store.Put, which only the first of several answers wins:
//
//	waiting → started → finished    Resume; the tool runs only after "started" is stored
//	waiting → finished              Resume, where middleware gives a success in place of the tool
//	waiting → declined              Decline
//
// An Approver's decision skips "waiting". A later answer is a replay: it gets the stored outcome, and nothing runs.

// storeTimeout bounds a write that goes on though the call's context has ended.
const storeTimeout = 30 * time.Second

// putApproval stores a as its next revision, and returns nil. If another write has come first, it returns that
// record, or an empty Approval if that is gone or is another call's. No record that can be read has an empty State.
func (d *Dispatcher) putApproval(ctx context.Context, a *Approval) (earlier *Approval, err error) {
	defer recoverStore(&err)
	if stored, err := d.store.Put(ctx, a.nextRecord()); stored || err != nil {
		a.revision++
		return nil, err
	}
	held, _, err := FindApproval(ctx, d.store, a.Pending.ID)
	if !held.Pending.isSameCall(&a.Pending) {
		held = Approval{}
	}
	return &held, err
}

func (d *Dispatcher) getApproval(ctx context.Context, id string) (a Approval, found bool, err error) {
	defer recoverStore(&err)
	return FindApproval(ctx, d.store, id)
}

func recoverStore(err *error) {
	if value := recover(); value != nil {
		*err = errors.New("tool: the store stopped on a " + panicText(value))
	}
}

// storeContext returns a context for what must be recorded even if the caller has left.
func storeContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
}

func (c *callState) storeError(err error) *Error {
	if c.resumed == nil && c.givenKey == "" {
		return denied(c.name, "its approval could not be recorded.", err)
	}
	// The call may have run earlier, so this must not say that it never has.
	return &Error{Kind: KindDenied, Message: c.name + " did not run this time, because the record of its approval cannot be reached.", cause: err}
}

// recordQuestion stores a new Pending. If a retry has stored it already, p becomes the stored one.
func (c *callState) recordQuestion(ctx context.Context, p *Pending) *Error {
	switch earlier, err := c.putApproval(ctx, &Approval{Pending: *p, State: StateWaiting, Asked: now()}); {
	case err != nil:
		return c.storeError(err)
	case earlier != nil && earlier.State == "":
		return denied(c.name, keyIsTaken, nil)
	case earlier != nil:
		*p = earlier.Pending
	}
	return nil
}

const keyIsTaken = "its idempotency key is that of another call."

// earlierApproval returns the record of a call that its host has sent before under the same key, or nil.
func (c *callState) earlierApproval(ctx context.Context) (*Approval, *Error) {
	if c.store == nil || c.givenKey == "" {
		return nil, nil
	}
	earlier, found, err := c.getApproval(ctx, c.info.key())
	switch {
	case err != nil:
		return nil, c.storeError(err)
	case !found:
		return nil, nil
	case !earlier.Pending.isSameCall(c.newPending(ctx, "", "")):
		return nil, denied(c.name, keyIsTaken, nil)
	case earlier.State == StateExpired:
		return nil, denied(c.name, message.Expired, nil)
	}
	return &earlier, nil
}

// loadApproval reads the record of the Pending that is being answered.
func (c *callState) loadApproval(ctx context.Context) *Error {
	p := &c.resumed.Pending
	a, found, err := c.getApproval(ctx, p.ID)
	switch held := &a.Pending; {
	case err != nil:
		c.resumed.mayBeWaiting = true
		return c.storeError(err)
	case !found || held.Checksum != p.Checksum || held.CalledAs != p.CalledAs || held.Caller != p.Caller:
		return denied(c.name, "there is no record of its approval.", nil)
	}
	c.approval, c.resumed.mayBeWaiting = &a, a.State == StateWaiting
	return nil
}

// replayIfAllowed marks the call as a replay if the caller may be told the earlier answer's outcome. Its bound values are compared later.
func (c *callState) replayIfAllowed(ctx context.Context) *Error {
	if !c.approval.isAnswered() || c.tool == nil || c.whyForwarded() != "" || c.resumed.Principal != Principal(ctx) || !holdsScopes(ctx, c.tool.Scopes) {
		return alreadyAnswered(c.name)
	}
	c.refusal, c.resumed.isReplay = nil, true // Nothing will run, so the arguments need not be valid any more.
	return nil
}

// withAnswer returns a copy of the call's approval in a new state. outcome is nil if the tool is yet to run.
func (c *callState) withAnswer(state ApprovalState, outcome *Result) *Approval {
	a := *c.approval
	a.State, a.Reviewer, a.Answered = state, c.reviewer, now()
	if outcome != nil {
		a.Outcome, a.Finished = outcome, a.Answered
	}
	return &a
}

// recordAnswer stores a, and reports whether that was the first answer.
// If not, it sets result to the first one's outcome, or to the store's failure.
func (c *callState) recordAnswer(ctx context.Context, a *Approval, result *Result) (first bool) {
	ctx, cancel := storeContext(ctx) // A write that is cut short could leave "started" for a call that never will.
	defer cancel()
	earlier, err := c.putApproval(ctx, a)
	if err != nil {
		*result = Result{Err: c.storeError(err)}
		return false
	}
	if earlier != nil {
		c.replayOutcome(earlier, result)
	}
	if c.resumed != nil {
		c.resumed.answerStored.Store(true)
		c.resumed.usedUp.CompareAndSwap(false, earlier == nil)
	}
	return earlier == nil
}

// replayOutcome sets result to the outcome in a, or says why there is none.
func (c *callState) replayOutcome(a *Approval, result *Result) {
	switch {
	case a.Outcome != nil:
		*result = *a.Outcome
	case a.isAnswered():
		*result = Result{Err: &Error{
			Kind: KindTimeout, Message: "This call of " + c.name + " was approved and started earlier, and has given no result.", MayHaveTakenEffect: true,
		}}
		if c.batch != nil && c.isWrite() {
			c.batch.Abandoned.Store(true)
		}
	default: // The record was removed or replaced meanwhile.
		*result = Result{Err: alreadyAnswered(c.name)}
	}
	if c.tries != nil {
		c.tries.replayed.Store(true)
	}
	if c.resumed != nil && a.isAnswered() && a.State != StateDeclined {
		c.resumed.usedUp.Store(true)
	}
}

// runRecorded runs an approved call if this is its first answer, and records the outcome, however late it comes.
func (c *callState) runRecorded(ctx context.Context, result *Result) {
	if c.approval.isAnswered() {
		c.replayOutcome(c.approval, result)
		return
	}
	if result.Err = c.reserveSlot(ctx); result.Err != nil {
		return
	}
	a := c.withAnswer(StateStarted, nil)
	if !c.recordAnswer(ctx, a, result) {
		if c.holdsSlot {
			c.running.release()
		}
		return
	}
	var hasOutcome atomic.Bool
	d, in, written := c.Dispatcher, c.input, make(chan struct{}) // Copies, so that c need not be on the heap.
	record := func(outcome Result) {
		outcome.Err = in.withoutSecrets(outcome.Err)
		a.State, a.Outcome, a.Finished = StateFinished, &outcome, now()
		finished := a.nextRecord() // It is encoded now, while nobody else can change the result.
		hasOutcome.Store(true)
		go func() { // A slow store must not count towards the tool's timeout.
			defer close(written)
			d.putOutcome(ctx, finished)
		}()
	}
	c.run(ctx, result, record)
	giveUp := ctx.Done()
	if c.waitForTools {
		giveUp = nil
	}
	if hasOutcome.Load() { // Otherwise the tool has outlasted its context, and still runs.
		select {
		case <-written:
		case <-giveUp:
		}
	}
}

// reserveSlot waits for MaxRunning before the answer is recorded, so that a busy server does not use an approval up.
func (c *callState) reserveSlot(ctx context.Context) *Error {
	if c.running == nil {
		return nil
	}
	if c.tool.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.tool.timeout)
		defer cancel()
	}
	if c.holdsSlot = c.awaitSlot(ctx); !c.holdsSlot {
		return c.tool.interrupted(ctx, false)
	}
	return nil
}

// putOutcome ignores a failure, since the caller has the result. The record stays "started", so a replay says that the outcome is unknown.
func (d *Dispatcher) putOutcome(ctx context.Context, r Record) {
	var err error
	defer recoverStore(&err)
	ctx, cancel := storeContext(ctx)
	defer cancel()
	_, _ = d.store.Put(ctx, r)
}

// callAndRecord is callAndEncode for a result that is wanted even after ctx has ended, or if the tool panics.
func (d *Dispatcher) callAndRecord(ctx context.Context, t *preparedTool, args any, result *Result, record func(Result)) {
	returned := false
	defer func() {
		if !returned {
			*result = Result{Err: t.crashed(recover(), true)}
		}
		record(*result)
	}()
	d.callAndEncode(ctx, nil, t, args, result)
	returned = true
}
