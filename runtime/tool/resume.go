package tool

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/message"
)

// resumption is a Pending that a person has answered.
type resumption struct {
	Pending

	// Middleware may call next more than once, and one approval is good for one run.
	lock   semaphore
	ran    bool
	result Result // of that run
}

// Resume runs a call that has been approved. It repeats every step but the approval, and
// denies the call if p was changed, has expired, or was made for another principal or
// another version of the tool's schema. One Resume runs the tool at most once, whatever
// middleware does; [SingleUse] refuses a second Resume.
func (d *Dispatcher) Resume(ctx context.Context, p Pending) (result Result) {
	c, call := d.reopen(p)
	c.checkCall(ctx, &call)
	c.checkApproval(ctx)
	c.complete(ctx, &result)
	return result
}

// checkApproval refuses a call whose Pending cannot be resumed, and otherwise uses it up under SingleUse.
// A call that has been refused leaves the approval for one that can use it.
func (c *callState) checkApproval(ctx context.Context) {
	switch reason := c.whyNotResumable(ctx); {
	case reason != "":
		c.forbid(ctx, denied(c.name, reason, nil))
	case c.refusal != nil || c.claim == nil:
	case ctx.Err() != nil:
		c.refusal = c.tool.interrupted(ctx, false)
	default:
		c.refusal = c.useUp(ctx)
	}
	c.refusalIsFinal = c.refusal != nil
}

// Decline returns the denial of a call that was not approved, and shows it to
// middleware. The reason, which may be empty, reaches the model.
func (d *Dispatcher) Decline(ctx context.Context, p Pending, reason string) (result Result) {
	c, call := d.reopen(p)
	denial := denied(c.name, cmp.Or(reason, message.NotApproved), nil)
	switch {
	case d.claim == nil:
	case !c.fromPending: // The original can still be resumed, so this must not look like a Decline that worked.
		denial = denied(c.name, c.whyNotResumable(ctx), nil)
	case p.expired():
	case ctx.Err() != nil: // A refusal must stand even if whoever gave it has left.
		denial = cmp.Or(c.useUp(context.WithoutCancel(ctx)), denial)
	default:
		denial = cmp.Or(c.useUp(ctx), denial)
	}
	c.checkCall(ctx, &call)
	c.forbid(ctx, denial)
	c.complete(ctx, &result)
	return result
}

// reopen is findTool for the call that p holds.
func (d *Dispatcher) reopen(p Pending) (callState, Call) {
	c := callState{Dispatcher: d, resumed: &resumption{Pending: p, lock: make(semaphore, 1)}}
	call := Call{ID: p.CallID, Name: p.Tool, Arguments: []byte(p.Arguments), Caller: p.Caller}
	c.findTool(&call)
	c.fromPending, c.calledAs = p.intact(), cmp.Or(p.CalledAs, p.Tool)
	return c, call
}

// whyNotResumable returns the reason for a denial, or "".
func (c *callState) whyNotResumable(ctx context.Context) string {
	p, t := c.resumed, c.tool
	switch reason := p.whyNotFor(ctx); {
	case !p.hasKnownVersion():
		return "its approval has format version " + strconv.Itoa(p.Version) + ", which this program does not know."
	case !c.fromPending:
		return "its approval was changed after it was asked for."
	case reason != "":
		return reason
	case t == nil || t.Name != p.Tool || p.Schema != t.schemaDigest(p.Version):
		return "the tool has changed since approval was asked for."
	}
	return ""
}

// whyNotFor returns why the caller of ctx cannot use p now, or "".
func (p *Pending) whyNotFor(ctx context.Context) string {
	switch {
	case p.Principal != Principal(ctx):
		return "its approval was asked for by someone else."
	case p.expired():
		return message.Expired
	}
	return ""
}

// expired goes by whole milliseconds, which is all of Expires that the checksum covers.
func (p *Pending) expired() bool { return time.Now().UnixMilli() >= p.Expires.UnixMilli() }

// executeOnce is execute for a resumed call under middleware. A try that stops short of the tool leaves
// the approval to the next one. Once the tool has started, every try gets that run's result: a refusal
// would tell the model that it had not run.
func (c *callState) executeOnce(ctx context.Context, result *Result) {
	resumed := c.resumed
	if !resumed.lock.acquire(ctx.Done()) {
		result.Err = c.tool.interrupted(ctx, true)
		return
	}
	defer func() {
		if c.started { // execute leaves a result even if the tool calls runtime.Goexit.
			resumed.ran, resumed.result = true, *result
		}
		resumed.lock.release()
	}()
	// Middleware may have waited, or put another principal on the context.
	switch reason := resumed.whyNotFor(ctx); {
	case resumed.ran:
		*result = resumed.result
	case reason != "":
		result.Err = denied(c.name, reason, nil)
	default:
		c.execute(ctx, result)
	}
}
