package tool

import (
	"context"

	"github.com/toolgen/toolgen/runtime/codec"
)

// Decision is an [Approver]'s answer.
type Decision uint8

// The decisions. The zero Decision denies.
const (
	Deny    Decision = iota
	Approve          // run the call now
	Defer            // return a [Pending], as if there were no approver
)

// Approver decides on a call that needs approval, once its arguments have passed
// every check. It may block, outside the tool's timeout, and may be called
// concurrently. An error denies the call; use [Fail] to tell the model why.
//
// Each Approve is for one run: middleware that retries makes the dispatcher ask again.
// Show a person [Invocation.Display], and beside it the Invocation's Preview.
type Approver func(ctx context.Context, call *Invocation) (Decision, error)

// ApproveWith sets the approver. With none, a call that needs approval does not
// run: its result has [KindApprovalRequired] and a [Pending].
func ApproveWith(approver Approver) Option { return func(c *config) { c.approver = approver } }

// approveIfNeeded returns nil if the call needs no approval, or has been given it.
func (c *callState) approveIfNeeded(ctx context.Context) *Error {
	needed, err := c.needsApproval(ctx)
	switch {
	case err != nil && ctx.Err() != nil:
		return c.tool.interrupted(ctx, false)
	case err != nil:
		name := c.name
		return c.maskable(func(m masking) *Error { return denied(name, m.visible(err), err) })
	case needed && c.isDryRun:
		return &Error{Kind: KindApprovalRequired, Message: c.name + " would need a person's approval."}
	case needed:
		return c.seekApproval(ctx)
	}
	return nil
}

// seekApproval returns nil if the call is approved, or if it is to get the outcome of an earlier call with its key.
func (c *callState) seekApproval(ctx context.Context) *Error {
	earlier, refusal := c.earlierApproval(ctx)
	if refusal != nil || earlier != nil && earlier.isAnswered() {
		c.approval = earlier
		return refusal
	}
	preview, refusal := c.preview(ctx)
	if refusal != nil {
		return refusal
	}
	decision, asked := Defer, now()
	if c.approver != nil {
		decision, refusal = c.askApprover(ctx, preview)
	}
	if refusal != nil {
		return refusal
	}
	if decision == Defer {
		return c.leaveWaiting(ctx, preview)
	}
	if decision != Approve {
		refusal = denied(c.name, "", nil)
	}
	if c.store == nil {
		return refusal
	}
	if c.approval = earlier; earlier == nil {
		id := c.info.key()
		if c.givenKey == "" { // A retry asks again, so each decision needs a record of its own.
			id = randomKey()
		}
		c.approval = &Approval{Pending: *c.newPending(ctx, id, preview), State: StateWaiting, Asked: asked}
	}
	if refusal != nil {
		c.recordAnswer(ctx, c.withAnswer(StateDeclined, &Result{Err: refusal}), new(Result)) // It is denied, recorded or not.
	}
	return refusal
}

// preview calls the tool's preview function. A person must not be asked without it, so its error refuses the call.
func (c *callState) preview(ctx context.Context) (string, *Error) {
	t := c.tool
	previewer, ok := t.handler.(codec.Previewer)
	if !ok {
		return "", nil
	}
	in, limit := c.input, c.maxArgumentBytes // Copies, so that c need not be on the heap.
	text, err := previewer.Preview(ctx, t.caseName, c.args, func() any { return in.argsWithoutSecrets(limit) })
	switch {
	case ctx.Err() != nil:
		return "", t.interrupted(ctx, false)
	case codec.Failed(err):
		return "", c.toolError(t, err)
	}
	return visibleLines(text), nil
}

func (c *callState) askApprover(ctx context.Context, preview string) (Decision, *Error) {
	call := new(*c).describe(new(Invocation)) // A copy, since the approver may keep it.
	call.Preview = preview
	call.args.Store(&call.state.args)
	decision, err := c.approver(ctx, call)
	switch name := c.name; {
	case ctx.Err() != nil:
		return Deny, c.tool.interrupted(ctx, false)
	case codec.Failed(err):
		return Deny, c.maskable(func(m masking) *Error { return denied(name, m.visible(err), err) })
	}
	return decision, nil
}

// leaveWaiting makes the Pending for a person to answer, and returns the error that carries it.
func (c *callState) leaveWaiting(ctx context.Context, preview string) *Error {
	p := c.newPending(ctx, c.info.key(), preview)
	// However often middleware tries, one call has one approval to give.
	if c.tries != nil && !c.tries.firstPending.CompareAndSwap(nil, new(*p)) {
		p.Expires = c.tries.firstPending.Load().Expires
		p.Checksum = p.checksum()
	}
	if c.store != nil {
		if refusal := c.recordQuestion(ctx, p); refusal != nil {
			return refusal
		}
	}
	text := c.name + " needs a person's approval, and has not run. Do not call it again; say that it is waiting."
	return &Error{Kind: KindApprovalRequired, Message: text, pending: p, pendingFrom: c.Dispatcher}
}
