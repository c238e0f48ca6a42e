package tool

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/message"
)

// What KeepApprovals adds to a call's steps. A record goes from waiting to started, which only one
// answer can write, and then to finished; or from waiting to declined. The tool runs only after "started" is stored.

// storeTimeout bounds a write that goes on though the call's context has ended.
const storeTimeout = 30 * time.Second

// put stores a as its next revision, and reports false if another has got there first.
func (d *Dispatcher) put(ctx context.Context, a *Approval) (stored bool, err error) {
	defer recoverStore(&err)
	if stored, err = d.store.Put(ctx, a.nextRecord()); stored && err == nil {
		a.revision++
	}
	return stored, err
}

func (d *Dispatcher) get(ctx context.Context, id string) (a Approval, found bool, err error) {
	defer recoverStore(&err)
	return FindApproval(ctx, d.store, id)
}

func recoverStore(err *error) {
	if value := recover(); value != nil {
		*err = errors.New("tool: the store stopped on a " + panicText(value))
	}
}

// detached returns a context for what must be recorded even if the caller has left.
func detached(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
}

func (c *callState) storeError(err error) *Error {
	if c.resumed != nil { // An earlier answer may have run the call, so this must not say that it never ran.
		return &Error{Kind: KindDenied, Message: "This answer did not run " + c.name + ", because the record of its approval cannot be reached.", cause: err}
	}
	return denied(c.name, "its approval could not be recorded.", err)
}

// recordQuestion stores a new Pending. If a retry has stored it already, p becomes the stored one.
func (c *callState) recordQuestion(ctx context.Context, p *Pending) *Error {
	stored, err := c.put(ctx, &Approval{Pending: *p, State: StateWaiting, Asked: now()})
	if err != nil {
		return c.storeError(err)
	}
	if stored {
		return nil
	}
	earlier, _, err := c.get(ctx, p.ID)
	if err != nil {
		return c.storeError(err)
	}
	if e := earlier.Pending; e.Tool != p.Tool || e.Arguments != p.Arguments || e.Principal != p.Principal || e.Bound != p.Bound {
		return denied(c.name, "its idempotency key is that of another call.", nil)
	}
	*p = earlier.Pending
	return nil
}

// loadApproval reads the record of the Pending that is being answered.
func (c *callState) loadApproval(ctx context.Context) *Error {
	p := &c.resumed.Pending
	a, found, err := c.get(ctx, p.ID)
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

// mayRepeat reports whether the caller is one to whom the outcome of an earlier answer is due, if its bound values match too.
func (c *callState) mayRepeat(ctx context.Context) bool {
	return c.tool != nil && c.resumed.Principal == Principal(ctx) && holdsScopes(ctx, c.tool.Scopes)
}

// answered returns the call's approval with this answer. outcome is nil if the tool is yet to run.
func (c *callState) answered(state ApprovalState, outcome *Result) *Approval {
	a := *c.approval
	a.State, a.Reviewer, a.Answered = state, c.reviewer, now()
	if outcome != nil {
		a.Outcome, a.Finished = outcome, a.Answered
	}
	return &a
}

// recordAnswer reports whether a is the first answer. If it is not, or the store fails, it sets result.
func (c *callState) recordAnswer(ctx context.Context, a *Approval, result *Result) (first bool) {
	ctx, cancel := detached(ctx) // A write that is cut short could leave "started" for a call that never will.
	defer cancel()
	first, err := c.put(ctx, a)
	if err == nil && !first {
		var earlier Approval
		if earlier, _, err = c.get(ctx, a.Pending.ID); err == nil {
			c.repeatOutcome(&earlier, result)
		}
	}
	if err != nil {
		*result = Result{Err: c.storeError(err)}
		return false
	}
	if c.resumed != nil {
		c.resumed.answered.Store(true)
		c.resumed.used.CompareAndSwap(false, first)
	}
	return first
}

// repeatOutcome gives a later answer the outcome of the first.
func (c *callState) repeatOutcome(a *Approval, result *Result) {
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
	default: // The record was removed meanwhile.
		*result = Result{Err: &Error{Kind: KindDenied, Message: message.AlreadyAnswered(c.name)}}
	}
	if c.resumed != nil && a.isAnswered() && a.State != StateDeclined {
		c.resumed.used.Store(true)
	}
}

// runRecorded runs an approved call if this is its first answer, and records the outcome, however late it comes.
func (c *callState) runRecorded(ctx context.Context, result *Result) {
	a := c.answered(StateStarted, nil)
	if !c.recordAnswer(ctx, a, result) {
		return
	}
	var reported atomic.Bool
	d, in, written := c.Dispatcher, c.input, make(chan struct{})
	report := func(outcome Result) {
		outcome.Err = in.withoutSecrets(outcome.Err)
		a.State, a.Outcome, a.Finished = StateFinished, &outcome, now()
		record := a.nextRecord() // now, while nobody else can change the result
		reported.Store(true)
		go func() { // A slow store must not count towards the tool's timeout.
			defer close(written)
			d.putOutcome(ctx, record)
		}()
	}
	giveUp := ctx.Done()
	if c.waitForTools {
		giveUp = nil
		c.runAndWait(ctx, result, report)
	} else {
		c.runOnGoroutine(ctx, result, report)
	}
	if !c.started {
		report(*result)
	}
	if reported.Load() {
		select {
		case <-written:
		case <-giveUp:
		}
	}
}

// putOutcome leaves the record as started if it fails. The caller has the result, and a later answer is told that it is unknown.
func (d *Dispatcher) putOutcome(ctx context.Context, r Record) {
	var err error
	defer recoverStore(&err)
	ctx, cancel := detached(ctx)
	defer cancel()
	_, _ = d.store.Put(ctx, r)
}

// callAndReport is callToTheEnd, and gives report the result even of a tool that panics.
func (d *Dispatcher) callAndReport(ctx context.Context, t *preparedTool, args any, result *Result, report func(Result)) {
	returned := false
	defer func() {
		if !returned {
			*result = Result{Err: crashed(recover(), t.unsafeToRepeat())}
		}
		report(*result)
	}()
	d.callToTheEnd(ctx, t, args, result)
	returned = true
}
