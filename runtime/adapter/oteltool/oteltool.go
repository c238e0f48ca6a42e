// Package oteltool traces and measures a dispatcher's calls with OpenTelemetry,
// by the GenAI semantic conventions for execute_tool.
package oteltool

import (
	"context"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/tracemeta"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The keys are spelt out because the latest semconv packages no longer have them.
const (
	keyOperation     attribute.Key = "gen_ai.operation.name"
	keyName          attribute.Key = "gen_ai.tool.name"
	keyType          attribute.Key = "gen_ai.tool.type"
	keyDescription   attribute.Key = "gen_ai.tool.description"
	keyCallID        attribute.Key = "gen_ai.tool.call.id"
	keyArguments     attribute.Key = "gen_ai.tool.call.arguments"
	keyResult        attribute.Key = "gen_ai.tool.call.result"
	keyErrorType     attribute.Key = "error.type"
	keyRequestedName attribute.Key = "toolgen.tool.requested_name"
	keyPrincipal     attribute.Key = "toolgen.principal"
	keyApprovalID    attribute.Key = "toolgen.approval.id"
	keyReviewer      attribute.Key = "toolgen.approval.reviewer"
	keyDeclined      attribute.Key = "toolgen.approval.declined"
	keyRepeated      attribute.Key = "toolgen.approval.repeated"
	keyBound         attribute.Key = "toolgen.bound"
)

const (
	scope       = "github.com/toolgen/toolgen/runtime/adapter/oteltool"
	operation   = "execute_tool"
	toolType    = "function"
	unknownName = "_OTHER"
	nameBytes   = 128
)

// Middleware gives each call, refused ones too, a span "execute_tool NAME" and a
// point in the histogram gen_ai.execute_tool.duration. The tool's context carries the span.
// If an MCP client sends a traceparent in _meta, the span joins that trace. An imported MCP tool sends the span's own to its server.
//
// After an error, error.type is its [tool.Kind] and the span's status is Error.
// A call that waits for approval has error.type "approval_required", and no status.
//
// A span has toolgen.principal, and toolgen.bound for a tool with bound values. The span of a call that waits
// for approval, and that of each answer, have the same toolgen.approval.id; an answer's has toolgen.approval.reviewer.
// It has toolgen.approval.declined for a no, and toolgen.approval.repeated if an earlier answer stands, so that nothing ran.
//
// A model can make up any number of names, so every unknown tool is named "_OTHER".
// The name asked for is in the span's attribute toolgen.tool.requested_name.
//
// Arguments, results and the text of errors are left out unless an [Option] asks for them.
func Middleware(opts ...Option) tool.Middleware {
	var c config
	for _, opt := range opts {
		opt(&c)
	}
	if c.tracers == nil {
		c.tracers = otel.GetTracerProvider()
	}
	if c.meters == nil {
		c.meters = otel.GetMeterProvider()
	}
	o := observer{config: c, tracer: c.tracers.Tracer(scope), duration: newHistogram(c.meters.Meter(scope))}
	return o.observe
}

func newHistogram(meter metric.Meter) metric.Float64Histogram {
	histogram, err := meter.Float64Histogram("gen_ai.execute_tool.duration",
		metric.WithUnit("s"),
		metric.WithDescription("The duration of a single tool execution."),
		metric.WithExplicitBucketBoundaries(0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92))
	if err != nil {
		otel.Handle(err)
	}
	if histogram == nil {
		return noop.Float64Histogram{}
	}
	return histogram
}

type observer struct {
	config
	tracer   trace.Tracer
	duration metric.Float64Histogram
}

func (o *observer) observe(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	name := call.Definition.Name
	if name == "" {
		name = unknownName
	}
	labels := []attribute.KeyValue{keyName.String(name), keyType.String(toolType)}

	ctx, links := joinCallersTrace(ctx)
	start := time.Now()
	ctx, span := o.tracer.Start(ctx, operation+" "+name,
		trace.WithSpanKind(trace.SpanKindInternal), trace.WithTimestamp(start), trace.WithLinks(links...),
		trace.WithAttributes(keyOperation.String(operation)), trace.WithAttributes(labels...))
	if span.IsRecording() {
		o.describeCall(span, call)
	}

	result := next(tracemeta.WithTracer(ctx, openSpan))
	end := time.Now()

	if span.IsRecording() {
		describeCaller(ctx, span, call, result.Pending)
		o.describeResult(span, result)
	}
	span.End(trace.WithTimestamp(end))
	if result.Err != nil {
		labels = append(labels, keyErrorType.String(string(result.Err.Kind)))
	}
	o.duration.Record(ctx, end.Sub(start).Seconds(), metric.WithAttributes(labels...))
	return result
}

// joinCallersTrace makes the span that an MCP client named the parent. The span that it replaces,
// such as that of the HTTP request, becomes a link.
func joinCallersTrace(ctx context.Context) (context.Context, []trace.Link) {
	fields := propagation.MapCarrier(tracemeta.From(ctx))
	if fields == nil {
		return ctx, nil
	}
	ambient := trace.SpanContextFromContext(ctx)
	ctx = propagation.Baggage{}.Extract(tracemeta.With(ctx, nil), fields) // A nested call has this one as its parent.
	sent := propagation.TraceContext{}.Extract(ctx, fields)
	switch {
	case trace.SpanContextFromContext(sent).TraceID() == ambient.TraceID(): // A nearer span of that trace is open.
		return ctx, nil
	case ambient.IsValid():
		return sent, []trace.Link{{SpanContext: ambient}}
	}
	return sent, nil
}

// openSpan gives the fields that an imported tool sends to its server.
func openSpan(ctx context.Context) map[string]string {
	fields := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, fields)
	return fields
}

func (o *observer) describeCall(span trace.Span, call *tool.Invocation) {
	setText(span, keyCallID, call.ID)
	setText(span, keyDescription, call.Definition.Description)
	if call.Definition.Name == "" {
		setText(span, keyRequestedName, wire.Excerpt(call.Name, nameBytes))
	}
	if o.arguments {
		setText(span, keyArguments, string(call.JSON()))
	}
}

// describeCaller comes after the call, since only then are its bound values known.
func describeCaller(ctx context.Context, span trace.Span, call *tool.Invocation, waiting *tool.Pending) {
	setText(span, keyPrincipal, tool.Principal(ctx))
	setText(span, keyBound, call.Bound())
	setText(span, keyReviewer, call.Reviewer)
	if call.Declined {
		span.SetAttributes(keyDeclined.Bool(true))
	}
	if call.Repeated() {
		span.SetAttributes(keyRepeated.Bool(true))
	}
	if waiting != nil {
		setText(span, keyApprovalID, waiting.ID)
	} else {
		setText(span, keyApprovalID, call.PendingID)
	}
}

func (o *observer) describeResult(span trace.Span, result tool.Result) {
	if result.Err == nil {
		if o.result {
			setText(span, keyResult, asObject(result))
		}
		return
	}
	span.SetAttributes(keyErrorType.String(string(result.Err.Kind)))
	if result.Err.Kind == tool.KindApprovalRequired {
		return
	}
	description := ""
	if o.result {
		description = result.Text()
	}
	span.SetStatus(codes.Error, description)
}

// asObject returns a successful result as a JSON object, or "" if there is none.
func asObject(result tool.Result) string {
	value := result.JSON()
	if result.Content() != nil {
		value = tool.TextResult(result.Text()).JSON() // Media become short stand-ins.
	}
	return string(structured.Object(value))
}

func setText(span trace.Span, key attribute.Key, value string) {
	if value != "" {
		span.SetAttributes(key.String(value))
	}
}
