package tracemeta

import "context"

type tracerKey struct{}

// WithTracer returns a context for which [Outgoing] asks current, which gives the fields of the span that is open in a context.
func WithTracer(ctx context.Context, current func(context.Context) map[string]string) context.Context {
	return context.WithValue(ctx, tracerKey{}, current)
}

// Outgoing returns the fields for a request to another server: those of the open span, or else those that were received.
// Baggage is left out, since it is the application's own data, and the server may be anyone's.
func Outgoing(ctx context.Context) map[string]string {
	fields := From(ctx)
	if current, ok := ctx.Value(tracerKey{}).(func(context.Context) map[string]string); ok && fields == nil {
		fields = current(ctx)
	}
	if fields["traceparent"] == "" {
		return nil
	}
	outgoing := map[string]string{"traceparent": fields["traceparent"]}
	if state := fields["tracestate"]; state != "" {
		outgoing["tracestate"] = state
	}
	return outgoing
}
