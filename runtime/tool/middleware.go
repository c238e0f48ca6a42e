package tool

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/toolgen/toolgen/internal/wire"
)

// Middleware wraps every call, refused ones too. By the time it runs, the tool has
// been found and the arguments decoded; next takes the remaining steps, or returns
// the refusal. Middleware may call next once, again to retry, or not at all.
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
func (i *Invocation) JSON() []byte {
	if i.json == nil {
		return nil
	}
	return []byte(i.json())
}

// invocation decodes again only if a hook asks, so that a hook that does not look pays nothing.
func (a *attempt) invocation() *Invocation {
	call := &Invocation{ID: a.id, Name: a.name}
	t, input := a.tool, a.input
	if t != nil {
		call.Definition = t.clone()
	}
	if a.decoded {
		call.args = sync.OnceValue(func() any {
			args, _ := t.read(input, wire.NoRewrite)
			return args
		})
		call.json = sync.OnceValue(func() string {
			_, report := t.read(input, wire.WithDefaults)
			return report.JSON
		})
	}
	return call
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
	return next(ctx)
}
