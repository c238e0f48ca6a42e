package tool

import (
	"context"
	"sync/atomic"

	"github.com/toolgen/toolgen/runtime/internal/turn"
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

// tries is what the calls of next share. They may overlap, and may outlast Dispatch.
type tries struct {
	entered, succeeded atomic.Bool
	failedRunning      atomic.Bool // one failed after the tool had started
	underWay           atomic.Int32
	pending            atomic.Pointer[Pending] // the first that was made
}

// intercept runs the call through the middleware.
func (a *attempt) intercept(ctx context.Context, result *Result) {
	// Middleware may keep next. It gets a copy, so that without middleware nothing escapes to the heap.
	kept := new(struct {
		attempt
		shared tries
	})
	kept.attempt = *a
	kept.tries = &kept.shared
	kept.chain(ctx, result)
}

func (a *attempt) chain(ctx context.Context, result *Result) {
	if a.batch == nil {
		a.batch = (*batch)(turn.Take(ctx)) // An adapter may be scheduling the turn itself.
	}
	call, next := a.invocation(), a.try
	if a.tool != nil && a.tool == a.searchTool {
		// What a caller may find is judged as what it may call is: by the context that Dispatch was given.
		next = func(inner context.Context) Result { return a.try(withCallerOf(ctx, inner)) }
	}
	for i := len(a.middleware) - 1; i > 0; i-- {
		middleware, inner := a.middleware[i], next
		next = func(ctx context.Context) (result Result) {
			a.enter(ctx, middleware, call, inner, &result)
			return result
		}
	}
	a.enter(ctx, a.middleware[0], call, next, result)
	if a.batch != nil && a.writes() {
		// Middleware may have hidden a failure, or given up on a tool that still runs.
		if a.haltOnFailure && a.tries.entered.Load() && !a.tries.succeeded.Load() {
			a.batch.Failed.Store(true)
		}
		if result.Err != nil && a.tries.underWay.Load() > 0 {
			a.batch.Abandoned.Store(true)
		}
	}
}

// enter calls one middleware.
func (a *attempt) enter(ctx context.Context, middleware Middleware, call *Invocation, next func(context.Context) Result, result *Result) {
	defer func() {
		if value := recover(); value != nil {
			*result = Result{Err: crashed(value, a.tries.entered.Load() && a.refusal == nil && a.tool.changes())}
		}
		if result.Err == nil && a.binding {
			*result = Result{Err: a.refusal} // A cache must not answer a caller who may not ask.
		}
		a.label(result)
	}()
	*result = middleware(ctx, call, next)
}

// try is the innermost next.
func (a *attempt) try(ctx context.Context) (result Result) {
	a.tries.underWay.Add(1)
	defer a.tries.underWay.Add(-1)
	try := *a
	if a.tries.entered.Swap(true) && try.refusal == nil {
		try.load(ctx, 0) // The first run may have changed its arguments, or still hold them.
	}
	switch {
	case a.refusal != nil:
		result.Err = a.refusal
	case a.answer != nil:
		try.finishOnce(ctx, &result)
	case a.batch != nil && a.writes() && a.batch.Failed.Load():
		result.Err = a.batch.halted(a.name) // The turn has gone on without this call.
	default:
		try.finish(ctx, &result)
	}
	switch {
	case result.Err == nil:
		a.tries.succeeded.Store(true)
	case try.started:
		a.tries.failedRunning.Store(true)
	case a.answer == nil && (a.tries.succeeded.Load() || a.tries.failedRunning.Load()) && a.tool.changes():
		result.Err = a.tool.afterEarlierRun(result.Err)
	}
	try.label(&result)
	return result
}
