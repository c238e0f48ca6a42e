package tool

import (
	"context"
	"time"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/claims"
)

// SingleUse lets each [Pending] be answered once: [Dispatcher.Resume] and [Dispatcher.Decline]
// both use it up, and a later answer is denied. [KeepApprovals] does more, and takes its place if both are given.
//
// claim records an ID, and reports whether it was the first to do so. It must be atomic, as an
// insert with a unique key is, and may forget the ID once it expires. An error denies the call.
// With nil, the record is in memory: all dispatchers of the process share it, and a restart loses it.
//
// A Pending that was changed or has expired is never used up. Nor is one that Resume refuses for another
// principal or other bound values, a missing scope, a changed tool or arguments that its schema now refuses. Any principal may Decline.
func SingleUse(claim func(ctx context.Context, id string, expires time.Time) (first bool, err error)) Option {
	if claim == nil {
		claim = claims.InProcess
	}
	return func(c *config) { c.claim = claim }
}

// useUp is the last guard of a resumed call where there is no store. It claims a Pending with
// bound values, which have only now been compared. checkPending has claimed any other.
func (c *callState) useUp(ctx context.Context) (refusal *Error) {
	if c.claim != nil && c.resumed.Bound != "" && !c.resumed.usedUp.Load() {
		refusal = c.claimPending(ctx)
	}
	c.resumed.usedUp.CompareAndSwap(false, refusal == nil)
	return refusal
}

// claimPending applies SingleUse, and returns nil if this is the Pending's first answer.
func (c *callState) claimPending(ctx context.Context) (refusal *Error) {
	if ctx.Err() != nil {
		return toolNamed(c.name).interrupted(ctx, false)
	}
	defer func() {
		if value := recover(); value != nil {
			refusal = crashed(value, false)
		}
	}()
	switch first, err := c.claim(ctx, c.resumed.ID, c.resumed.Expires); {
	case codec.Failed(err):
		return denied(c.name, "the answer could not be recorded.", err)
	case !first:
		return alreadyAnswered(c.name)
	case c.resumed.expired(): // By now the record may have forgotten an earlier answer.
		return denied(c.name, c.resumed.whyNotUsable(ctx), nil)
	}
	return nil
}
