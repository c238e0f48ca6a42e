package tool

import (
	"context"
	"sync/atomic"
)

// Middleware wraps every call, refused ones too. By the time it runs, the tool has
// been found and the arguments decoded; next takes the remaining steps, or returns
// the refusal. Middleware may call next once, again to retry, or not at all.
//
// It cannot turn into a success a call that scopes, a [Pending], a batch's rules or the
// [Call] itself have refused. Under [Dispatcher.Resume] the tool runs once: a later
// next gives the result of that run again.
type Middleware func(ctx context.Context, call *Invocation, next func(context.Context) Result) Result

// Use adds middleware. The first is the outermost.
func Use(middleware ...Middleware) Option {
	return func(c *config) { c.middleware = append(c.middleware, middleware...) }
}

// tries is what has come of a call's tries. A try is one call of the innermost next:
// middleware may make several, they may overlap, and they may outlast Dispatch.
type tries struct {
	begun            atomic.Bool
	succeeded        atomic.Bool
	failedAfterStart atomic.Bool            // one failed once the tool had started
	underWay         atomic.Int32           // counted only in a batch
	replayed         atomic.Bool            // the result is that of an earlier answer
	bound            atomic.Pointer[string] // the bound values of the latest
	shown            atomic.Pointer[string] // see shownArguments
	firstPending     atomic.Pointer[Pending]
}

// copyToHeap returns the state for middleware, which may keep it after Dispatch returns, and the outermost one's Invocation.
// Because this is a copy, the original stays on the stack, and a call without middleware allocates none.
func (c *callState) copyToHeap() (*callState, *Invocation) {
	all := new(middlewareMemory)
	if c.large == nil {
		c.keepInfoIn(&all.info)
	} else { // A context that the tool keeps must not keep a large input in memory.
		c.keepInfoIn(new(callInfo))
	}
	all.state = *c
	all.state.tries, all.state.args = &all.tries, nil // An Invocation that is kept must not keep the arguments in memory.
	if c.tool != nil && c.tool.listSecrets != nil {
		all.state.injected = new(injectedSecrets)
	}
	return &all.state, all.state.describe(&all.outermost)
}

// executeInMiddleware calls the chain of middleware. The innermost next is try, which calls execute.
func (c *callState) executeInMiddleware(ctx context.Context, args any, outermost *Invocation, result *Result) {
	if c.batch == nil {
		c.batch = batchOfReleasedAdapter(ctx)
	}
	if c.isReplay() {
		c.tries.replayed.Store(true)
	}
	ctx = c.withMiddlewareContext(ctx)
	next := func(ctx context.Context) (result Result) {
		c.try(ctx, args, &result)
		return result
	}
	if c.tool != nil && c.tool == c.searchTool {
		// What a caller may find is judged as what it may call is: by the context that Dispatch was given.
		try := next
		next = func(inner context.Context) Result { return try(c.withCallerOf(ctx, inner)) }
	}
	for i := len(c.middleware) - 1; i > 0; i-- {
		middleware, inner := c.middleware[i], next
		next = func(ctx context.Context) (result Result) {
			c.callMiddleware(ctx, middleware, c.describe(new(Invocation)), inner, &result)
			return result
		}
	}
	c.callMiddleware(ctx, c.middleware[0], outermost, next, result)
	if result.Pending != nil && result.Err != nil && c.isFromElsewhere(result) {
		result.Err = new(*result.Err)
		result.Err.pending, result.Err.pendingFrom = result.Pending, nil
		result.Pending = c.pendingIn(c.name, result.Err)
	}
	if c.batch != nil && c.isWrite() {
		c.reportTriesToBatch(result)
	}
}

// isFromElsewhere reports whether middleware has given the Pending of another dispatcher.
func (c *callState) isFromElsewhere(result *Result) bool {
	if result.Err.pending != nil {
		return result.Err.pendingFrom != c.Dispatcher
	}
	return result.Pending.Tool != c.name && c.resumed == nil && !c.tries.failedAfterStart.Load() // The error is the middleware's own.
}

// reportTriesToBatch is needed because middleware may have hidden a failure, or given up on a tool that still runs.
func (c *callState) reportTriesToBatch(result *Result) {
	if c.haltOnFailure && (c.refusal != nil || c.tries.begun.Load() && !c.tries.succeeded.Load()) {
		c.batch.Failed.Store(true)
	}
	if result.Err != nil && c.tries.underWay.Load() > 0 {
		c.batch.Abandoned.Store(true)
	}
}

func (c *callState) callMiddleware(ctx context.Context, middleware Middleware, call *Invocation, next func(context.Context) Result, result *Result) {
	defer func() {
		if value := recover(); value != nil {
			*result = Result{Err: crashed(value, c.tries.begun.Load() && c.refusal == nil && c.tool.unsafeToRepeat())}
			if c.mayHoldSecrets() {
				result.Err = c.withoutSecrets(result.Err)
			}
		}
		if result.Err == nil && c.refusalIsFinal {
			*result = Result{Err: c.refusal} // A cache must not give a result to a caller who may not ask for it.
		}
		if result.Err == nil && c.resumed != nil && !c.resumed.usedUp.Load() {
			c.useUpWithoutTool(ctx, result)
		}
		c.identify(result)
	}()
	*result = middleware(ctx, call, next)
}

// try executes the call once, on a copy of its state. args are those for the first try.
func (c *callState) try(ctx context.Context, args any, result *Result) {
	if c.batch != nil {
		c.tries.underWay.Add(1)
		defer c.tries.underWay.Add(-1)
	}
	try := *c // Tries may overlap.
	if try.isRetry = c.tries.begun.Swap(true); !try.isRetry {
		try.args = args
	} else if try.refusal == nil && !c.isReplay() {
		try.readArguments(ctx, 0) // The first run may have changed its arguments, or still hold them.
	}
	switch {
	case c.refusal != nil:
		result.Err = c.refusal
	case c.batch != nil && c.isWrite() && c.batch.Failed.Load() && c.resumed == nil:
		result.Err = c.batch.refusal(c.name) // The batch has gone on without this call.
	case c.resumed != nil:
		try.executeOnce(ctx, result)
	default:
		try.execute(ctx, result)
	}
	switch {
	case result.Err == nil:
		c.tries.succeeded.Store(true)
	case try.started:
		c.tries.failedAfterStart.Store(true)
	case c.resumed == nil && (c.tries.succeeded.Load() || c.tries.failedAfterStart.Load()) && c.tool.unsafeToRepeat():
		result.Err = c.tool.afterEarlierRun(result.Err)
	}
	if c.fitBytes > 0 {
		c.failIfUnfittable(result)
	}
	try.identify(result)
}
