package oteltool

import (
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"
)

// Option configures [Middleware].
type Option func(*config)

type config struct {
	tracers           trace.TracerProvider
	meters            metric.MeterProvider
	arguments, result bool
}

// WithTracerProvider sets where spans go. The default, and what nil stands for, is the global provider.
func WithTracerProvider(provider trace.TracerProvider) Option {
	return func(c *config) { c.tracers = provider }
}

// WithMeterProvider sets where durations go. The default, and what nil stands for, is the global provider.
func WithMeterProvider(provider metric.MeterProvider) Option {
	return func(c *config) { c.meters = provider }
}

// WithArguments puts valid arguments on the span, as JSON text in
// gen_ai.tool.call.arguments: after repairs and defaults, without injected values.
func WithArguments() Option { return func(c *config) { c.arguments = true } }

// WithResult puts a result on the span, as JSON text in gen_ai.tool.call.result.
// The conventions expect an object, so anything else is written as {"result": …}.
// An error's text, which may quote the arguments, becomes the status's description.
func WithResult() Option { return func(c *config) { c.result = true } }
