package oteltool_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/baggage"
	"go.opentelemetry.io/otel/codes"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/toolgen/toolgen/runtime/adapter/oteltool"
	"github.com/toolgen/toolgen/runtime/internal/tracemeta"
	"github.com/toolgen/toolgen/runtime/tool"
)

type runFunc = func(context.Context, []byte) (tool.Result, error)

func returning(result tool.Result, err error) runFunc {
	return func(context.Context, []byte) (tool.Result, error) { return result, err }
}

// rig is a dispatcher of the one tool "pay", observed by the real SDK.
type rig struct {
	*tool.Dispatcher
	tracers *sdktrace.TracerProvider
	spans   *tracetest.SpanRecorder
	metrics *sdkmetric.ManualReader
}

func newRig(t *testing.T, def tool.Definition, run runFunc, opts ...oteltool.Option) rig {
	t.Helper()
	def.Name = "pay"
	set, err := tool.Dynamic(def, run)
	require.NoError(t, err)
	r := rig{spans: tracetest.NewSpanRecorder(), metrics: sdkmetric.NewManualReader()}
	r.tracers = sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(r.spans))
	opts = append(opts, oteltool.WithTracerProvider(r.tracers),
		oteltool.WithMeterProvider(sdkmetric.NewMeterProvider(sdkmetric.WithReader(r.metrics))))
	r.Dispatcher = tool.NewDispatcher(set, tool.Use(oteltool.Middleware(opts...)))
	return r
}

func (r rig) span(t *testing.T) sdktrace.ReadOnlySpan {
	t.Helper()
	require.Len(t, r.spans.Ended(), 1)
	return r.spans.Ended()[0]
}

func (r rig) point(t *testing.T) metricdata.HistogramDataPoint[float64] {
	t.Helper()
	var data metricdata.ResourceMetrics
	require.NoError(t, r.metrics.Collect(t.Context(), &data))
	require.Len(t, data.ScopeMetrics, 1)
	m := data.ScopeMetrics[0].Metrics[0]
	assert.Equal(t, "gen_ai.execute_tool.duration", m.Name)
	assert.Equal(t, "s", m.Unit)
	points := m.Data.(metricdata.Histogram[float64]).DataPoints
	require.Len(t, points, 1)
	return points[0]
}

func asMap(attributes []attribute.KeyValue) map[string]string {
	m := map[string]string{}
	for _, a := range attributes {
		m[string(a.Key)] = a.Value.AsString()
	}
	return m
}

func TestSuccess(t *testing.T) {
	var inside trace.SpanContext
	r := newRig(t, tool.Definition{Description: "Pays a bill.", Aliases: []string{"charge"}},
		func(ctx context.Context, _ []byte) (tool.Result, error) {
			inside = trace.SpanContextFromContext(ctx)
			return tool.TextResult("paid"), nil
		})
	ctx, parent := r.tracers.Tracer("test").Start(t.Context(), "turn")
	result := r.Dispatch(ctx, tool.Call{ID: "c1", Name: "charge", Arguments: []byte(`{"card":"secret"}`)})
	assert.Equal(t, "paid", result.Text())

	span := r.span(t)
	assert.Equal(t, "execute_tool pay", span.Name())
	assert.Equal(t, trace.SpanKindInternal, span.SpanKind())
	assert.Equal(t, codes.Unset, span.Status().Code)
	assert.Equal(t, parent.SpanContext(), span.Parent())
	assert.Equal(t, span.SpanContext(), inside)
	assert.Equal(t, map[string]string{
		"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "pay", "gen_ai.tool.type": "function",
		"gen_ai.tool.description": "Pays a bill.", "gen_ai.tool.call.id": "c1",
	}, asMap(span.Attributes()))

	point := r.point(t)
	assert.Equal(t, map[string]string{"gen_ai.tool.name": "pay", "gen_ai.tool.type": "function"}, asMap(point.Attributes.ToSlice()))
	assert.InDelta(t, span.EndTime().Sub(span.StartTime()).Seconds(), point.Sum, 1e-9)
	assert.Len(t, point.Bounds, 14)
}

func TestErrors(t *testing.T) {
	ok := returning(tool.Result{}, nil)
	for kind, c := range map[string]struct {
		def    tool.Definition
		run    runFunc
		status codes.Code
	}{
		"failed":            {run: returning(tool.Result{}, errors.New("secret")), status: codes.Error},
		"invalid_arguments": {run: returning(tool.Result{}, tool.Invalid("card", "secret")), status: codes.Error},
		"panic":             {run: func(context.Context, []byte) (tool.Result, error) { panic("secret") }, status: codes.Error},
		"denied":            {tool.Definition{Scopes: []string{"pay"}}, ok, codes.Error},
		"approval_required": {tool.Definition{NeedsApproval: true}, ok, codes.Unset},
		"timeout": {tool.Definition{Timeout: time.Millisecond}, func(ctx context.Context, _ []byte) (tool.Result, error) {
			<-ctx.Done()
			return tool.Result{}, ctx.Err()
		}, codes.Error},
	} {
		t.Run(kind, func(t *testing.T) {
			r := newRig(t, c.def, c.run)
			r.Dispatch(t.Context(), tool.Call{Name: "pay"})
			span, point := r.span(t), r.point(t)
			assert.Equal(t, sdktrace.Status{Code: c.status}, span.Status())
			assert.Empty(t, span.Events())
			assert.Equal(t, kind, asMap(span.Attributes())["error.type"])
			assert.NotContains(t, asMap(span.Attributes()), "gen_ai.tool.call.id")
			assert.Equal(t, kind, asMap(point.Attributes.ToSlice())["error.type"])
		})
	}
}

func TestUnknownToolsShareOneName(t *testing.T) {
	r := newRig(t, tool.Definition{}, returning(tool.Result{}, nil))
	for i := range 50 {
		r.Dispatch(t.Context(), tool.Call{Name: strconv.Itoa(i) + strings.Repeat("x", 1000)})
	}
	assert.EqualValues(t, 50, r.point(t).Count)
	for i, span := range r.spans.Ended() {
		assert.Equal(t, "execute_tool _OTHER", span.Name())
		assert.Regexp(t, "^"+strconv.Itoa(i)+"x{100,128}…$", asMap(span.Attributes())["toolgen.tool.requested_name"])
	}
}

func TestWithArguments(t *testing.T) {
	r := newRig(t, tool.Definition{}, returning(tool.TextResult("paid"), nil), oteltool.WithArguments())
	r.Dispatch(t.Context(), tool.Call{Name: "pay", Arguments: []byte(`{"card":"1234",}`)})
	attributes := asMap(r.span(t).Attributes())
	assert.JSONEq(t, `{"card":"1234"}`, attributes["gen_ai.tool.call.arguments"])
	assert.NotContains(t, attributes, "gen_ai.tool.call.result")
}

func TestWithResult(t *testing.T) {
	for want, result := range map[string]tool.Result{
		`{"id":7}`:          tool.JSONResult([]byte(` {"id":7}`)),
		`{"result":"paid"}`: tool.TextResult("paid"),
		`{"result":"[image: image/png, 3 bytes, not shown]"}`: tool.ContentResult(tool.Image("image/png", []byte("png"))),
		"": {},
	} {
		r := newRig(t, tool.Definition{}, returning(result, nil), oteltool.WithResult())
		r.Dispatch(t.Context(), tool.Call{Name: "pay"})
		attributes := asMap(r.span(t).Attributes())
		assert.Equal(t, want, attributes["gen_ai.tool.call.result"])
		assert.NotContains(t, attributes, "gen_ai.tool.call.arguments")
	}

	r := newRig(t, tool.Definition{}, returning(tool.Result{}, errors.New("no funds")), oteltool.WithResult())
	r.Dispatch(t.Context(), tool.Call{Name: "pay"})
	assert.Equal(t, "pay failed: no funds", r.span(t).Status().Description)
}

func TestWithoutProviders(t *testing.T) {
	d := tool.NewDispatcher(tool.Set{}, tool.Use(oteltool.Middleware()))
	assert.Equal(t, tool.KindUnknownTool, d.Dispatch(t.Context(), tool.Call{Name: "pay"}).Err.Kind)
}

func TestASpanJoinsTheTraceThatTheClientNamed(t *testing.T) {
	for traceparent, joins := range map[string]bool{"00-0af7651916cd43dd8448eb211c80319c-00f067aa0ba902b7-01": true, "broken": false} {
		r := newRig(t, tool.Definition{}, func(ctx context.Context, _ []byte) (tool.Result, error) {
			assert.Nil(t, tracemeta.From(ctx))
			return tool.TextResult(baggage.FromContext(ctx).Member("tenant").Value()), nil
		})
		ctx, request := r.tracers.Tracer("http").Start(t.Context(), "request")
		ctx = tracemeta.With(ctx, map[string]string{"traceparent": traceparent, "baggage": "tenant=acme"})
		assert.Equal(t, "acme", r.Dispatch(ctx, tool.Call{Name: "pay"}).Text())
		if span := r.span(t); joins {
			assert.Equal(t, "00f067aa0ba902b7", span.Parent().SpanID().String())
			assert.Equal(t, []sdktrace.Link{{SpanContext: request.SpanContext()}}, span.Links())
		} else {
			assert.Equal(t, request.SpanContext(), span.Parent())
			assert.Empty(t, span.Links())
		}
	}
}

func TestAnImportedToolSendsItsOwnSpan(t *testing.T) {
	r := newRig(t, tool.Definition{}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		return tool.TextResult(tracemeta.Outgoing(ctx)["traceparent"]), nil
	})
	const trace = "00-0af7651916cd43dd8448eb211c80319c-"
	sent := r.Dispatch(tracemeta.With(t.Context(), map[string]string{"traceparent": trace + "00f067aa0ba902b7-01"}), tool.Call{Name: "pay"})
	assert.Equal(t, trace+r.span(t).SpanContext().SpanID().String()+"-01", sent.Text())
}

func TestAnApprovalTiesTheQuestionToTheRun(t *testing.T) {
	r := newRig(t, tool.Definition{NeedsApproval: true}, returning(tool.Result{}, nil))
	ctx := tool.WithPrincipal(t.Context(), "ada")
	p := r.Dispatch(ctx, tool.Call{Name: "pay"}).Pending
	r.Resume(tool.WithReviewer(ctx, "mia"), *p)
	require.Len(t, r.spans.Ended(), 2)
	for i, reviewer := range []string{"", "mia"} {
		got := asMap(r.spans.Ended()[i].Attributes())
		assert.Equal(t, []string{"ada", p.ID, reviewer}, []string{got["toolgen.principal"], got["toolgen.approval.id"], got["toolgen.approval.reviewer"]})
		assert.NotContains(t, got, "toolgen.approval.declined")
	}
	r.Decline(ctx, *p, "")
	assert.Contains(t, asMap(r.spans.Ended()[2].Attributes()), "toolgen.approval.declined")
}
