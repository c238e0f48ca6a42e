package tool

import (
	"cmp"
	"context"

	"github.com/toolgen/toolgen/runtime/internal/message"
)

// Reasons for [Dispatcher.Decline], so that a model is told the same through every adapter.
const (
	ReasonUserDeclined = "the user declined."

	// ReasonSharedID is for a host that cannot pause at a call whose ID another call of its reply has too.
	ReasonSharedID = "it needs a person's approval, so call it again as the only call of a reply."
)

// Decline returns the denial of a call that was not approved, and shows it to middleware. Any principal may decline, and needs none of
// the tool's scopes. The reason reaches the model. If it is empty, and p is another dispatcher's (see Via), the model is told that.
func (d *Dispatcher) Decline(ctx context.Context, p Pending, reason string) (result Result) {
	c, call := d.findResumedTool(p)
	c.resumed.declined = true
	c.checkCall(ctx, &call)
	c.refuse(ctx, c.useUpByDeclining(ctx, denied(c.name, cmp.Or(reason, c.whyForwarded(), message.NotApproved), nil)))
	c.complete(ctx, &result)
	return result
}

// useUpByDeclining returns the refusal to give, or nil if the call is a replay.
func (c *callState) useUpByDeclining(ctx context.Context, denial *Error) *Error {
	if c.store == nil && c.claim == nil {
		return denial
	}
	ctx, cancel := storeContext(ctx) // A refusal must stand even if whoever gave it has left.
	defer cancel()
	if reason := c.whyNotAnswerableHere(); reason != "" && !c.isInSharedStore(ctx) {
		return denied(c.name, reason, nil) // The original can still be resumed, so this must not look like a Decline that worked.
	}
	switch {
	case c.store != nil:
		return c.recordDecline(ctx, denial)
	case c.resumed.expired():
		return denial
	}
	return cmp.Or(c.claimPending(ctx), denial)
}

func (c *callState) recordDecline(ctx context.Context, denial *Error) *Error {
	if refusal := c.loadApproval(ctx); refusal != nil {
		return refusal
	}
	if c.approval.State == StateWaiting {
		earlier, err := c.putApproval(ctx, c.withAnswer(StateDeclined, &Result{Err: denial}))
		if err != nil {
			return c.storeError(err)
		}
		c.resumed.answerStored.Store(true)
		c.approval = cmp.Or(earlier, c.approval) // Another answer may have come first.
	}
	if c.approval.State == StateWaiting || c.approval.State == StateExpired { // There was no earlier answer.
		return denial
	}
	return c.replayIfAllowed(ctx)
}
