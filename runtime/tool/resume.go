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

	// These are all false without a store.
	isReplay     bool        // it has had an earlier answer, whose outcome the caller gets
	mayBeWaiting bool        // it was waiting when the store was read, or the store failed
	answerStored atomic.Bool // the store has had an answer since then

	// Middleware may call next more than once or never, and one approval is good for one run.
	usedUp atomic.Bool // this answer or an earlier one has been let through to the tool
	lock   semaphore   // held during a try; it protects the two below
	ran    bool
	result Result // of that run
}

func (c *callState) isReplay() bool { return c.resumed != nil && c.resumed.isReplay }

// ResumeCompatible lets a [Pending] of a generated tool be resumed after the tool's input schema has changed, if its arguments
// are valid as they stand and still say all that will run. So a new optional property does no harm, but one with a default does.
func ResumeCompatible() Option { return func(c *config) { c.resumeCompatible = true } }

// Resume runs a call that has been approved. It repeats every step but the approval, and denies the call if p was
// changed, has expired, or was made for another principal, other bound values or another version of the tool's schema.
//
// ctx has the principal who asked. To say who answered, use [WithReviewer]. One Resume runs the
// tool at most once, whatever middleware does. So that a second one does not, use [KeepApprovals].
func (d *Dispatcher) Resume(ctx context.Context, p Pending) (result Result) {
	c, call := d.findResumedTool(p)
	c.checkCall(ctx, &call)
	c.checkPending(ctx)
	c.complete(ctx, &result)
	return result
}

// findResumedTool is findTool for the call that p holds.
func (d *Dispatcher) findResumedTool(p Pending) (callState, Call) {
	c := callState{Dispatcher: d, resumed: &resumption{Pending: p, lock: make(semaphore, 1)}}
	call := Call{ID: p.CallID, Name: p.Tool, Arguments: []byte(p.Arguments), Caller: p.Caller, IdempotencyKey: p.ID}
	c.findTool(&call)
	c.fromIntactPending, c.calledAs = p.intact(), p.calledAs()
	return c, call
}

// checkPending follows checkCall for a resumed call. It refuses the call, marks it as a replay, or lets it go on.
// A refusal leaves the approval for a caller who can use it.
func (c *callState) checkPending(ctx context.Context) {
	var refusal *Error
	if reason := c.whyNotAnswerableHere(); reason != "" {
		refusal = denied(c.name, reason, nil)
		if c.isInSharedStore(ctx) && c.approval.isAnswered() {
			refusal = alreadyAnswered(c.name)
		}
	} else if c.store != nil {
		refusal = c.loadApproval(ctx)
	}
	switch {
	case refusal != nil:
		c.refuse(ctx, refusal)
	case c.approval != nil && c.approval.isAnswered():
		c.refuse(ctx, c.replayIfAllowed(ctx))
	default:
		c.refuse(ctx, c.checkStillValid(ctx))
	}
	// Bound values are known only after injection, so useUp claims a Pending that has some.
	if c.refusal == nil && c.claim != nil && c.resumed.Bound == "" {
		c.refusal = c.claimPending(ctx)
	}
	c.refusalIsFinal = c.refusal != nil
}

// whyNotAnswerableHere returns why the Pending is damaged or is another dispatcher's, or "".
func (c *callState) whyNotAnswerableHere() string {
	p := c.resumed
	switch {
	case !p.hasKnownVersion():
		return "its approval has format version " + strconv.Itoa(p.Version) + ", which this program does not know."
	case !c.fromIntactPending:
		return "its approval was changed after it was asked for."
	}
	return c.whyForwarded()
}

// whyForwarded returns a reason if this dispatcher has only passed the Pending on from another, or "".
func (c *callState) whyForwarded() string {
	for name := range strings.FieldsSeq(c.resumed.Via) {
		// A tool here by that name means that this is the dispatcher that passed the Pending on. The exception is a tool
		// that forwards to one of the same name: if the one here can ask for approval, it is taken for the one that did.
		if t := c.find(name); t != nil && (name != c.resumed.Tool || !t.checksApproval) {
			return "its approval belongs to another dispatcher, which " + name + " calls, and cannot be given from here."
		}
	}
	return ""
}

// isInSharedStore loads the record of another dispatcher's Pending, if the two share a store.
func (c *callState) isInSharedStore(ctx context.Context) bool {
	return c.store != nil && c.fromIntactPending && c.loadApproval(ctx) == nil
}

// checkStillValid returns a denial if the caller, the time or the tool is not what was approved.
func (c *callState) checkStillValid(ctx context.Context) *Error {
	p, t := c.resumed, c.tool
	switch reason := p.whyNotUsable(ctx); {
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

// whyNotUsable returns why the caller of ctx cannot use p now, or "".
func (p *Pending) whyNotUsable(ctx context.Context) string {
	switch {
	case p.Principal != Principal(ctx):
		return "its approval was asked for by someone else."
	case p.expired():
		return message.Expired
	}
	return ""
}

// replay gives a later answer the outcome of the first, if the caller has the same bound values.
func (c *callState) replay(ctx context.Context, result *Result) {
	if refusal := c.checkBound(ctx); refusal != nil {
		result.Err = alreadyAnswered(c.name)
		result.Err.cause = refusal.cause
		return
	}
	c.replayOutcome(c.approval, result)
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
	switch reason := resumed.whyNotUsable(ctx); {
	case resumed.ran:
		*result = resumed.result
	case resumed.isReplay && resumed.Principal != Principal(ctx): // An outcome does not expire.
		result.Err = alreadyAnswered(c.name)
	case !resumed.isReplay && reason != "":
		result.Err = denied(c.name, reason, nil)
	default:
		c.execute(ctx, result)
	}
}

// useUpWithoutTool is for a resumed call to which middleware has given a success of its own, as a cache does.
// The bound values must match and the approval is used up, just as if the tool had run.
func (c *callState) useUpWithoutTool(ctx context.Context, result *Result) {
	defer func() {
		if value := recover(); value != nil {
			*result = Result{Err: crashed(value, false)}
		}
	}()
	if c.resumed.isReplay {
		*result = Result{}
		c.replay(ctx, result)
		return
	}
	refusal := c.checkBound(ctx)
	switch {
	case refusal != nil:
	case c.approval != nil:
		c.recordAnswer(ctx, c.withAnswer(StateFinished, new(*result)), result)
	default:
		refusal = c.useUp(ctx)
	}
	if refusal != nil {
		*result = Result{Err: refusal}
	}
}

// handBackIfWaiting adds the Pending to a refusal that has left it waiting in the store.
func (c *callState) handBackIfWaiting(result *Result) {
	if p := c.resumed; p.mayBeWaiting && c.whyForwarded() == "" && !p.answerStored.Load() && result.Err != nil && result.Pending == nil && !p.expired() {
		result.Pending = new(p.Pending)
	}
}
