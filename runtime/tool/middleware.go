package tool

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/toolgen/toolgen/internal/wire"
)

// Middleware wraps every call, refused ones too. By the time it runs, the tool has
// been found and the arguments decoded; next takes the remaining steps, or returns
// the refusal. Middleware may call next once, again to retry, or not at all. It
// cannot turn into a success what scopes, or a [Pending] that does not match, have denied.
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
// arguments, or if the call was refused before they were found valid.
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
// The JSON is a valid call that gives the same arguments. So it leaves the defaults
// out where they would break a rule or a limit, as by making two unique items equal.
func (i *Invocation) JSON() []byte {
	if i.json == nil {
		return nil
	}
	return []byte(i.json())
}

// invocation decodes again only if a hook asks, so that a hook that does not look pays nothing.
func (a *attempt) invocation() *Invocation {
	call := &Invocation{ID: a.id, Name: a.name, PendingID: a.pendingID, Caller: a.caller}
	t, input := a.tool, a.input
	if t != nil {
		call.Definition = t.clone()
	}
	if a.decoded {
		call.args = sync.OnceValue(func() any {
			args, _ := t.read(input, wire.NoRewrite)
			return args
		})
		d := a.Dispatcher
		call.json = sync.OnceValue(func() string { return d.rewritten(t, input) })
	}
	return call
}

// rewritten returns valid input as [Invocation.JSON] describes it.
func (d *Dispatcher) rewritten(t *registered, input string) string {
	if _, filled := t.read(input, wire.WithDefaults); filled.JSON != "" && len(filled.JSON) <= d.maxArgumentBytes {
		if _, again := t.read(filled.JSON, wire.NoRewrite); again == nil {
			return filled.JSON
		}
	}
	// The application's own decoding code may refuse what it accepted before, and "" would read as no arguments.
	_, repaired := t.read(input, wire.Repaired)
	return cmp.Or(repaired.JSON, input)
}

// intercept runs the call through the middleware. It takes a copy, so that without middleware nothing escapes to the heap.
func (a attempt) intercept(ctx context.Context) Result {
	call := a.invocation()
	var entered atomic.Bool
	next := func(ctx context.Context) (result Result) {
		try := a
		if entered.Swap(true) && try.refusal == nil {
			try.decode() // The first run may have changed its arguments, or still hold them.
		}
		try.finish(ctx, &result)
		try.label(&result)
		return result
	}
	for i := len(a.middleware) - 1; i >= 0; i-- {
		middleware, inner := a.middleware[i], next
		next = func(ctx context.Context) (result Result) {
			defer func() {
				if value := recover(); value != nil {
					result = Result{Err: crashed(value, entered.Load() && a.refusal == nil && a.tool.changes())}
				}
				a.label(&result)
			}()
			return middleware(ctx, call, inner)
		}
	}
	result := next(ctx)
	if result.Err == nil && a.refusal != nil && a.refusal.Kind == KindDenied {
		return Result{Err: a.refusal} // A cache must not answer a caller who may not ask.
	}
	return result
}
