package tool

import (
	"context"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/toolgen/toolgen/runtime/internal/message"
)

// resumption is a Pending that a person has answered, through Resume or Decline.
type resumption struct {
	Pending
	declined bool

	// What the store says; all false without one.
	repeated     bool        // it had an answer before this one, whose outcome the caller gets
	mayBeWaiting bool        // it had none, or the store failed
	answered     atomic.Bool // it has one now

	// Middleware may call next more than once or never, and one approval is good for one run.
	used   atomic.Bool // this answer or an earlier one has been let through to the tool
	lock   semaphore   // for the two below
	ran    bool
	result Result // of that run
}

// ResumeCompatible lets a [Pending] of a generated tool be resumed after the tool's input schema has changed, if its arguments
// are valid as they stand and still say all that will run. So a new optional property does no harm, but one with a default does.
func ResumeCompatible() Option { return func(c *config) { c.resumeCompatible = true } }

// Resume runs a call that has been approved. It repeats every step but the approval, and denies the call if p was
// changed, has expired, or was made for another principal, other bound values or another version of the tool's schema.
//
// ctx has the principal who asked. To say who answered, use [WithReviewer]. One Resume runs the
// tool at most once, whatever middleware does. So that a second one does not, use [KeepApprovals].
func (d *Dispatcher) Resume(ctx context.Context, p Pending) (result Result) {
	c, call := d.reopen(p)
	c.checkCall(ctx, &call)
	c.checkApproval(ctx)
	c.complete(ctx, &result)
	return result
}

// reopen is findTool for the call that p holds.
func (d *Dispatcher) reopen(p Pending) (callState, Call) {
	c := callState{Dispatcher: d, resumed: &resumption{Pending: p, lock: make(semaphore, 1)}}
	call := Call{ID: p.CallID, Name: p.Tool, Arguments: []byte(p.Arguments), Caller: p.Caller, IdempotencyKey: p.ID}
	c.findTool(&call)
	c.fromPending, c.calledAs = p.intact(), p.calledAs()
	return c, call
}

// checkApproval refuses a call whose Pending cannot be resumed. A call that is refused leaves the approval for one that can use it.
func (c *callState) checkApproval(ctx context.Context) {
	var refusal *Error
	if reason := c.whyNotOurs(); reason != "" {
		refusal = denied(c.name, reason, nil)
	} else if c.store != nil {
		refusal = c.loadApproval(ctx)
	}
	switch {
	case refusal != nil:
		c.forbid(ctx, refusal)
	case c.approval != nil && c.approval.isAnswered() && c.mayRepeat(ctx):
		c.refusal, c.resumed.repeated = nil, true
	default:
		c.forbid(ctx, c.checkStillHolds(ctx))
	}
	// Bound values are known only after injection, so such a Pending is used up then.
	if c.refusal == nil && c.claim != nil && c.resumed.Bound == "" {
		c.refusal = c.useUp(ctx)
	}
	c.refusalIsFinal = c.refusal != nil
}

// whyNotOurs returns why the Pending cannot be one that this dispatcher made, or "".
func (c *callState) whyNotOurs() string {
	p := c.resumed
	switch {
	case !p.hasKnownVersion():
		return "its approval has format version " + strconv.Itoa(p.Version) + ", which this program does not know."
	case !c.fromPending:
		return "its approval was changed after it was asked for."
	}
	for name := range strings.FieldsSeq(p.Via) {
		// A tool may forward to one of its own name. Resuming that runs no namesake, and only the one that asks can tell that it did.
		if t := c.find(name); t != nil && (name != p.Tool || !c.mayAsk(t)) {
			return "its approval belongs to the dispatcher that " + name + " calls, and must be answered there."
		}
	}
	return ""
}

// mayAsk reports whether a call of t could need approval here.
func (d *Dispatcher) mayAsk(t *preparedTool) bool {
	return t.NeedsApproval || t.MayNeedApproval || len(d.approveWhen) > 0
}

// checkStillHolds returns a denial if the caller, the time or the tool is not what was approved.
func (c *callState) checkStillHolds(ctx context.Context) *Error {
	p, t := c.resumed, c.tool
	switch reason := p.whyNotFor(ctx); {
	case reason != "":
		return denied(c.name, reason, nil)
	case t == nil || t.Name != p.Tool || p.Schema != t.schemaDigest(p.Version) && !c.isCompatible():
		return denied(c.name, "the tool has changed since approval was asked for.", nil)
	}
	return nil
}

// isCompatible applies ResumeCompatible. Only a generated tool's decoder enforces its schema, and fills in its defaults.
func (c *callState) isCompatible() (same bool) {
	if !c.resumeCompatible || !c.decoded || c.tool.isDynamic {
		return false
	}
	defer func() { _ = recover() }() // The application's own decoding code runs again here.
	return c.canonical(c.maxArgumentBytes) == c.resumed.Arguments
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

// repeat gives an answer that is not the first the outcome of the one that was.
func (c *callState) repeat(ctx context.Context, result *Result) {
	result.Err = c.checkBound(ctx)
	if result.Err == nil {
		c.repeatOutcome(c.approval, result)
	}
}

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
	case reason != "" && (!resumed.repeated || reason != message.Expired): // An outcome does not expire.
		result.Err = denied(c.name, reason, nil)
	default:
		c.execute(ctx, result)
	}
}

// useWithoutTool is for a resumed call to which middleware has given a success of its own. That
// is held to the approval as a run of the tool would be, and uses it up.
func (c *callState) useWithoutTool(ctx context.Context, result *Result) {
	defer func() {
		if value := recover(); value != nil {
			*result = Result{Err: crashed(value, false)}
		}
	}()
	refusal := c.checkBound(ctx)
	switch {
	case refusal != nil:
	case c.resumed.repeated:
		c.repeatOutcome(c.approval, result)
	case c.approval != nil:
		c.recordAnswer(ctx, c.answered(StateFinished, new(*result)), result)
	default:
		refusal = c.useUpIfBound(ctx)
	}
	if refusal != nil {
		*result = Result{Err: refusal}
	}
}

// keepWaiting hands the Pending back with a refusal that has left it waiting in the store.
func (c *callState) keepWaiting(result *Result) {
	if p := c.resumed; p.mayBeWaiting && !p.answered.Load() && result.Err != nil && result.Pending == nil && !p.expired() {
		result.Pending = new(p.Pending)
	}
}
