package tool

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/toolgen/toolgen/runtime/internal/turn"

	"github.com/toolgen/toolgen/internal/wire"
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

// Invocation is a call as [Middleware] and an [Approver] see it. Changing its fields changes nothing.
type Invocation struct {
	ID         string
	Name       string     // the tool's name, never an alias; for an unknown tool, the name asked for
	Definition Definition // zero for an unknown tool
	PendingID  string     // the ID of the [Pending] that Resume or Decline was given; otherwise empty
	Caller     string     // see [Call]

	args func() any
	json func() string
}

// Args returns a pointer to the tool's argument struct, after repairs and defaults.
// For a [Dynamic] tool it returns a []byte. It returns nil if the tool takes no
// arguments, or if the call was refused before they were found valid. For search_tools, use [Invocation.JSON].
//
// Middleware gets a copy, without the injected values. An approver gets the very
// value that the tool will be given.
func (i *Invocation) Args() any {
	if i.args == nil {
		return nil
	}
	return i.args()
}

// JSON returns the arguments after repairs and defaults, without the injected
// values. It returns nil if the call was refused before they were found valid.
//
// The JSON is canonical: it has no needless escape or space, and its numbers are as an
// encoder writes them. It is a valid call that gives the same arguments. So it leaves the defaults
// out where they would break a rule or a limit, as by making two unique items equal.
func (i *Invocation) JSON() []byte {
	if i.json == nil {
		return nil
	}
	return []byte(i.json())
}

// invocation decodes again only if a hook asks, so that a hook that does not look pays nothing.
func (a *attempt) invocation() *Invocation {
	call := &Invocation{ID: a.id, Name: a.name, Caller: a.caller}
	if a.answer != nil {
		call.PendingID = a.answer.ID
	}
	if a.tool != nil {
		call.Definition = a.tool.clone()
	}
	if a.decoded {
		in, limit := a.input, a.maxArgumentBytes
		call.args = sync.OnceValue(func() any {
			args, _ := in.read(wire.NoRewrite, 0, nil)
			return args
		})
		call.json = sync.OnceValue(func() string { return in.canonical(limit) })
	}
	return call
}

// tries is what the calls of next share. They may overlap, and may outlast Dispatch.
type tries struct {
	entered, succeeded atomic.Bool
	underWay           atomic.Int32
	pending            atomic.Pointer[Pending] // the first that was made
}

// intercept runs the call through the middleware. It takes a copy, so that without middleware nothing escapes to the heap.
func (a attempt) intercept(ctx context.Context) Result {
	if a.batch == nil {
		a.batch = (*batch)(turn.Take(ctx)) // An adapter may be scheduling the turn itself.
	}
	a.tries = new(tries)
	call, next := a.invocation(), a.try
	if a.tool != nil && a.tool == a.searchTool {
		// What a caller may find is judged as what it may call is: by the context that Dispatch was given.
		next = func(inner context.Context) Result { return a.try(withCallerOf(ctx, inner)) }
	}
	for i := len(a.middleware) - 1; i >= 0; i-- {
		middleware, inner := a.middleware[i], next
		next = func(ctx context.Context) (result Result) {
			defer func() {
				if value := recover(); value != nil {
					result = Result{Err: crashed(value, a.tries.entered.Load() && a.refusal == nil && a.tool.changes())}
				}
				if result.Err == nil && a.binding {
					result = Result{Err: a.refusal} // A cache must not answer a caller who may not ask.
				}
				a.label(&result)
			}()
			return middleware(ctx, call, inner)
		}
	}
	result := next(ctx)
	if a.batch != nil && a.writes() {
		// Middleware may have hidden a failure, or given up on a tool that still runs.
		if a.haltOnFailure && a.tries.entered.Load() && !a.tries.succeeded.Load() {
			a.batch.Failed.Store(true)
		}
		if result.Err != nil && a.tries.underWay.Load() > 0 {
			a.batch.Abandoned.Store(true)
		}
	}
	return result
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
	if result.Err == nil {
		a.tries.succeeded.Store(true)
	}
	try.label(&result)
	return result
}
