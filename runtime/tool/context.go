package tool

import (
	"cmp"
	"context"
	"slices"
)

type (
	scopesKey    struct{}
	principalKey struct{}
	valuesKey    struct{}
)

// contextValues is what every call must look for in its context. They share one key, since each lookup walks the context's whole chain.
type contextValues struct {
	reviewer *string   // nil if none is named
	progress *reporter // nil if nobody listens
	call     *callInfo // nil outside a call
}

var noValues contextValues

// valuesOf never returns nil. The caller must not change the values.
func valuesOf(ctx context.Context) *contextValues {
	if values, ok := ctx.Value(valuesKey{}).(*contextValues); ok {
		return values
	}
	return &noValues
}

// valuesContext replaces the contextValues of its parent.
type valuesContext struct {
	context.Context
	contextValues
}

func (c *valuesContext) Value(key any) any {
	if key == (valuesKey{}) {
		return &c.contextValues
	}
	return c.Context.Value(key)
}

// WithScopes returns a context whose caller holds exactly these scopes. Without it, a caller holds none.
func WithScopes(ctx context.Context, scopes ...string) context.Context {
	return context.WithValue(ctx, scopesKey{}, slices.Clone(scopes))
}

func holdsScopes(ctx context.Context, needed []string) bool {
	return len(needed) == 0 || holdsAll(ctx, needed) // small enough to be inlined
}

func holdsAll(ctx context.Context, needed []string) bool {
	held, _ := ctx.Value(scopesKey{}).([]string)
	return !slices.ContainsFunc(needed, func(scope string) bool { return !slices.Contains(held, scope) })
}

// WithPrincipal returns a context that says on whose behalf calls are made.
// A [Pending] can be resumed only by the principal that it was made for.
func WithPrincipal(ctx context.Context, principal string) context.Context {
	return context.WithValue(ctx, principalKey{}, principal)
}

// Principal returns what [WithPrincipal] set, or "". It can be named in an inject directive.
func Principal(ctx context.Context) string {
	principal, _ := ctx.Value(principalKey{}).(string)
	return principal
}

// WithReviewer returns a context that says who answers a [Dispatcher.Resume] or [Dispatcher.Decline], or for whom an [Approver]
// decides. The principal stays the one who asked. The dispatcher only passes the name on, in [Invocation] and [Approval]:
// who may review is for middleware to say. It does not reach a dispatcher that the tool calls.
func WithReviewer(ctx context.Context, name string) context.Context {
	values := *valuesOf(ctx)
	values.reviewer = &name
	return &valuesContext{ctx, values}
}

// Reviewer returns what [WithReviewer] set, or "". In a tool and its inject functions it is always "".
func Reviewer(ctx context.Context) string { return *cmp.Or(valuesOf(ctx).reviewer, new(string)) }

// withCallerOf returns ctx with the values of from that decide what a caller may find.
func (d *Dispatcher) withCallerOf(from, ctx context.Context) context.Context {
	for _, key := range []any{scopesKey{}, principalKey{}, offeredKey{d}} {
		ctx = context.WithValue(ctx, key, from.Value(key))
	}
	return ctx
}
