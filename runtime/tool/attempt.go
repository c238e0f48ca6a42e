package tool

import (
	"cmp"
	"context"
	"strconv"
)

// attempt is one call on its way through the steps.
type attempt struct {
	*Dispatcher
	input
	id, name string
	calledAs string
	caller   string
	args     any
	repairs  []Repair

	refusal  *Error // why the tool will not run
	veto     *Error // refuses a call that its caller may make
	binding  bool   // middleware cannot answer in place of the refusal
	measured bool   // MaxArgumentBytes has judged what the model sent, of which the arguments are a rewrite
	decoded  bool   // the arguments are valid
	started  bool   // the tool has been called

	answer *answer // nil outside Resume and Decline
	batch  *batch  // nil outside DispatchAll
	tries  *tries  // nil without middleware
}

// identify finds the tool of a call. It rewrites a call of call_tool as one of the real tool.
func (a *attempt) identify(call *Call) {
	a.id, a.calledAs, a.caller = call.ID, call.Name, call.Caller
	if a.tool = a.find(call.Name); a.tool != nil && a.tool == a.callTool {
		a.open(call)
	}
	if a.tool != nil {
		a.name = a.tool.Name
	} else {
		a.name = call.Name
	}
}

// admit takes the steps that come before middleware: check scopes, decode.
func (a *attempt) admit(ctx context.Context, call *Call) {
	t := a.tool
	a.binding = a.veto != nil || call.Refusal != nil || call.Incomplete
	switch {
	case t == nil:
		a.refusal = a.unknownTool(ctx, call.Name)
		return
	case !holdsScopes(ctx, t.Scopes):
		// The model may know this tool only by an alias, and must learn no more.
		a.refusal, a.binding = &Error{Kind: KindDenied, Message: "You do not have permission to use " + call.Name + "."}, true
		return
	case call.Refusal != nil:
		refusal := *call.Refusal // Middleware may change its result, and an adapter may use one error for many calls.
		refusal.Kind = cmp.Or(refusal.Kind, KindDenied)
		a.refusal = &refusal
	case call.Incomplete:
		a.refusal = t.invalid([]Problem{{Message: "the call is cut off before its end; send the whole call again, shorter if need be"}}, false, nil)
	case len(call.Arguments) > a.maxArgumentBytes && !a.measured:
		a.refusal = t.invalid([]Problem{{Message: "the arguments are " + strconv.Itoa(len(call.Arguments)) +
			" bytes, past the limit of " + strconv.Itoa(a.maxArgumentBytes)}}, false, nil)
	default:
		a.decode(ctx, call.Arguments)
	}
	if a.veto != nil {
		a.refusal = a.veto
	}
}

// conclude takes the steps that come after admit.
func (a *attempt) conclude(ctx context.Context, result *Result) {
	if len(a.middleware) == 0 {
		a.finish(ctx, result)
	} else {
		a.intercept(ctx, result)
	}
	a.label(result)
	if a.fitBytes > 0 {
		a.fit(result)
	}
}

func (a *attempt) label(result *Result) {
	result.ID, result.Name, result.CalledAs = a.id, a.name, a.calledAs
	result.Repairs, result.limit = a.repairs, a.maxResultBytes
}

// finish takes the steps that middleware wraps: inject, Validate, approve, run, encode.
func (a *attempt) finish(ctx context.Context, result *Result) {
	if a.refusal != nil {
		result.Err = a.refusal
		return
	}
	returned := false
	defer func() {
		if !returned {
			*result = Result{Err: crashed(recover(), a.started && a.tool.changes())}
		}
	}()
	switch refusal := a.clear(ctx); {
	case refusal != nil:
		result.Err, result.Pending = refusal, refusal.pending
	case a.tool.supervised || ctx.Done() != nil || a.batch != nil:
		a.supervise(ctx, result)
	default:
		ctx, reporter := startReporting(ctx, a.id, a.name)
		if reporter != nil {
			defer reporter.close()
		}
		a.started = true
		a.run(ctx, nil, a.tool, a.args, result)
	}
	returned = true
}

// clear returns why the tool must not run on the decoded arguments, or nil.
func (a *attempt) clear(ctx context.Context) *Error {
	t := a.tool
	if ctx.Err() != nil {
		return t.interrupted(ctx, false)
	}
	// Even a nil *Error fails here: a generated file that returns one has skipped its later injections.
	if err := t.handler.Inject(ctx, t.caseName, a.args); err != nil {
		return a.failed(t, err)
	}
	if refusal := a.validate(t, a.args); refusal != nil {
		return refusal
	}
	// A call from a Pending gets this far only if it was approved.
	if t.hooked && a.answer == nil && a.needsApproval(ctx) {
		if refusal := a.seekApproval(ctx); refusal != nil {
			return refusal
		}
	}
	if ctx.Err() != nil {
		return t.interrupted(ctx, false)
	}
	return nil
}
