package tool

import (
	"cmp"
	"context"
	"strconv"

	"github.com/toolgen/toolgen/internal/wire"
)

// Every call takes the same three steps, whether it comes through Dispatch, Resume, Decline or a Batch:
//
//	findTool   look the name up
//	checkCall  check scopes, and decode the arguments; for Resume, checkPending follows
//	complete   call the middleware, and inside it execute: applyGuards (inject, Validate, approve), then run
//
// A step that refuses the call sets its refusal. The later steps are still taken, so that middleware sees the call,
// but its tool does not run. A hook is the application's code that is shown a call: middleware, an approver or an approval condition.

// callState is one call on its way through the steps.
type callState struct {
	*Dispatcher // and through it the options, such as c.store and c.middleware
	input       // its tool, and its arguments as JSON

	id, caller, givenKey string // from the Call
	name                 string // the tool's own name, or the one asked for if there is no such tool
	calledAs             string // the name in the Call, which may be an alias or call_tool
	reviewer             string // set only if the call is resumed, or there is an approver

	args     any          // the decoded arguments
	decoding *wire.Report // what decoding found beside them, such as the values of added properties; nil if nothing
	bound    string       // the bound values in args, as JSON
	repairs  []Repair
	refusal  *Error // why the tool will not run

	refusalIsFinal bool // middleware cannot replace it with a success
	unwrapped      bool // it came through call_tool, and MaxArgumentBytes has been applied to that call
	decoded        bool // the arguments satisfy the schema
	started        bool // the tool has been called
	holdsSlot      bool // of MaxRunning, before the tool has started
	hasListener    bool // for progress reports
	isRetry        bool // middleware has tried the call before
	isDryRun       bool

	resumed  *resumption // nil outside Resume and Decline
	approval *Approval   // its record under KeepApprovals, once that is to be answered or replayed; otherwise nil
	batch    *batchState // nil outside a Batch
	tries    *tries      // nil without middleware
	info     *callInfo   // nil until it is needed
}

// findTool looks up the tool of a call. It rewrites a call of call_tool as a call of the tool that this names.
func (c *callState) findTool(call *Call) {
	c.id, c.calledAs, c.caller, c.givenKey = call.ID, call.Name, call.Caller, call.IdempotencyKey
	c.tool = c.find(call.Name)
	if c.tool != nil && c.tool == c.callTool {
		c.unwrapCallTool(call)
	}
	if c.tool != nil {
		c.name = c.tool.Name
	} else {
		c.name = call.Name
	}
}

// checkCall decodes the arguments if the caller may use the tool, or sets the refusal.
func (c *callState) checkCall(ctx context.Context, call *Call) {
	t := c.tool
	c.refusalIsFinal = call.Refusal != nil || call.Incomplete
	if c.resumed != nil || c.approver != nil {
		c.reviewer = Reviewer(ctx)
	}
	switch {
	case t == nil:
		c.refusal = c.unknownTool(ctx, call.Name)
	case len(t.Scopes) > 0 && !c.hasAccess(ctx):
		// The model may know this tool only by an alias, and must learn no more.
		c.refusal = &Error{Kind: KindDenied, Message: "You do not have permission to use " + call.Name + "."}
		c.refusalIsFinal = true
	case call.Refusal != nil:
		refusal := *call.Refusal // Middleware may change its result, and an adapter may use one error for many calls.
		refusal.Kind = cmp.Or(refusal.Kind, KindDenied)
		c.refusal = &refusal
	case call.Incomplete:
		c.refusal = t.invalidBecause("the call is cut off before its end; send the whole call again, shorter if need be")
	case len(call.Arguments) > c.maxArgumentBytes && !c.unwrapped && !c.fromIntactPending:
		c.refusal = t.invalidBecause(t.phrase("the arguments are ", "the answer is ") +
			strconv.Itoa(len(call.Arguments)) + " bytes, past the limit of " + strconv.Itoa(c.maxArgumentBytes))
	default:
		c.decode(ctx, call.Arguments)
	}
}

// hasAccess reports whether the caller holds the tool's scopes. To decline takes none.
func (c *callState) hasAccess(ctx context.Context) bool {
	return holdsScopes(ctx, c.tool.Scopes) || c.resumed != nil && c.resumed.declined
}

// refuse sets a final refusal after checkCall, unless it is given nil. That replaces a complaint about the arguments,
// but not one about the tool's name or scopes: a caller who may not use a tool learns nothing else about it.
func (c *callState) refuse(ctx context.Context, refusal *Error) {
	if refusal == nil {
		return
	}
	c.refusalIsFinal = true
	forwarded := c.resumed != nil && c.resumed.Via != "" // Its tool is another dispatcher's, and may well be unknown here.
	if forwarded || c.tool != nil && c.hasAccess(ctx) {
		c.refusal = refusal
	}
}

// complete gives a checked call its result.
func (c *callState) complete(ctx context.Context, result *Result) {
	if len(c.middleware) == 0 {
		c.execute(ctx, result)
	} else {
		shared, outermost := c.copyToHeap()
		shared.executeInMiddleware(ctx, c.args, outermost, result)
	}
	c.identify(result)
	if c.resumed != nil {
		c.handBackIfWaiting(result)
	}
	if c.fitBytes > 0 {
		c.fit(result)
	}
}

// identify sets the fields that say which call a result belongs to.
func (c *callState) identify(result *Result) {
	result.ID, result.Name, result.CalledAs = c.id, c.name, c.calledAs
	result.Repairs, result.limit = c.repairs, c.maxResultBytes
}

// execute applies the guards, and runs the tool if they allow it.
func (c *callState) execute(ctx context.Context, result *Result) {
	if c.refusal != nil {
		result.Err = c.refusal
		return
	}
	returned := false // recover alone cannot tell runtime.Goexit from a return.
	defer func() {
		if !returned {
			*result = Result{Err: c.tool.crashed(recover(), c.started)}
		}
		if result.Err != nil && c.mayHoldSecrets() {
			result.Err = c.withoutSecrets(result.Err)
		}
	}()
	ctx = c.withCallContext(ctx)
	var refusal *Error
	if !c.isReplay() {
		refusal = c.applyGuards(ctx)
	}
	switch {
	case c.isReplay():
		c.replay(ctx, result)
	case refusal != nil:
		result.Err, result.Pending = refusal, c.pendingIn(c.name, refusal)
	case c.approval != nil:
		c.runRecorded(ctx, result)
	case c.isDryRun:
	case c.needsNoSetup() && ctx.Done() == nil:
		c.started = true
		c.callAndEncode(ctx, nil, c.tool, c.args, result)
	default:
		c.run(ctx, result, nil)
	}
	returned = true
}

// applyGuards injects values, calls Validate methods and gets approval. It returns why the tool must not run, or nil.
func (c *callState) applyGuards(ctx context.Context) *Error {
	t := c.tool
	if ctx.Err() != nil {
		return t.interrupted(ctx, false)
	}
	if refusal := c.inject(ctx, c.args); refusal != nil {
		return refusal
	}
	if t.hasBoundValues() || c.resumed != nil {
		bound, refusal := c.bind(c.args)
		if refusal != nil {
			return refusal
		}
		if c.bound = bound; c.tries != nil {
			c.tries.bound.Store(new(bound))
		}
	}
	if refusal := c.validate(); refusal != nil {
		return refusal
	}
	// A call from a Pending gets this far only if it was approved.
	if t.checksApproval && c.resumed == nil {
		if refusal := c.approveIfNeeded(ctx); refusal != nil {
			return refusal
		}
	}
	if ctx.Err() != nil {
		return t.interrupted(ctx, false)
	}
	if c.resumed != nil && c.store == nil {
		return c.useUp(ctx)
	}
	return nil
}
