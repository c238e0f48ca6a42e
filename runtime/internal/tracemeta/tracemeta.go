// Package tracemeta carries a request's W3C trace context from the adapter that received it to
// the middleware that traces the call, so that neither needs the other's SDK.
package tracemeta

import "context"

type key struct{}

// With returns a context that holds the fields "traceparent", "tracestate" and "baggage", as they were sent.
// With nil it holds none, which is how a reader keeps them from the calls that a tool makes in turn.
func With(ctx context.Context, fields map[string]string) context.Context {
	return context.WithValue(ctx, key{}, fields)
}

// From returns the fields that ctx holds, or nil.
func From(ctx context.Context) map[string]string {
	fields, _ := ctx.Value(key{}).(map[string]string)
	return fields
}
