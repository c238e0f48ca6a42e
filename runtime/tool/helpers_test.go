package tool_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// running returns a dispatcher whose tools have body as theirs.
func running(body func(ctx context.Context, args any) error, opts ...tool.Option) *tool.Dispatcher {
	return tool.NewDispatcher(testtools.NewTools(&testtools.Service{OnRun: body}), opts...)
}

// failing returns a dispatcher whose tools return err.
func failing(err error, opts ...tool.Option) *tool.Dispatcher {
	return running(func(context.Context, any) error { return err }, opts...)
}

// returning returns a dispatcher whose tools typed, untyped and show return value.
func returning(value any, opts ...tool.Option) *tool.Dispatcher {
	return tool.NewDispatcher(testtools.NewTools(&testtools.Service{Value: value}), opts...)
}

// spy is a dispatcher that keeps the arguments of each run. It is for one call at a time.
type spy struct {
	*tool.Dispatcher
	runs []any
}

func newSpy(opts ...tool.Option) *spy {
	s := &spy{}
	s.Dispatcher = running(func(_ context.Context, args any) error {
		s.runs = append(s.runs, args)
		return nil
	}, opts...)
	return s
}

func call(name, arguments string) tool.Call {
	return tool.Call{Name: name, Arguments: []byte(arguments)}
}

// as returns a context that cannot be canceled, for a principal.
func as(principal string) context.Context { return tool.WithPrincipal(context.Background(), principal) }

// ada is the usual caller.
var ada = as("ada")

func requireKind(t testing.TB, want tool.Kind, result tool.Result) {
	t.Helper()
	require.NotNil(t, result.Err, "the call succeeded")
	require.Equal(t, want, result.Err.Kind, result.Text())
	require.Nil(t, result.JSON())
}

// accepted returns the form that arguments give, and the repairs.
func accepted(t testing.TB, name, arguments string, opts ...tool.Option) (testtools.Form, []tool.Repair) {
	t.Helper()
	s := newSpy(opts...)
	result := s.Dispatch(ada, call(name, arguments))
	require.Nil(t, result.Err, result.Text())
	require.Len(t, s.runs, 1)
	return s.runs[0].(testtools.Form), result.Repairs
}

// refused returns the error of arguments that must not reach the tool.
func refused(t testing.TB, name, arguments string, opts ...tool.Option) *tool.Error {
	t.Helper()
	s := newSpy(opts...)
	result := s.Dispatch(ada, call(name, arguments))
	requireKind(t, tool.KindInvalidArguments, result)
	require.Empty(t, s.runs)
	return result.Err
}

// watch returns an option that shows each invocation to see.
func watch(see func(*tool.Invocation)) tool.Option {
	return tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		see(call)
		return next(ctx)
	})
}

// deciding returns an option whose approver always gives decision.
func deciding(decision tool.Decision) tool.Option {
	return tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) { return decision, nil })
}

// kindOf returns "" for a success.
func kindOf(result tool.Result) tool.Kind {
	if result.Err == nil {
		return ""
	}
	return result.Err.Kind
}

func kindsOf(results []tool.Result) (kinds []tool.Kind) {
	for _, result := range results {
		kinds = append(kinds, kindOf(result))
	}
	return kinds
}

func deferred(ctx context.Context, d *tool.Dispatcher) []tool.Definition {
	_, hidden := d.DeferredDefinitions(ctx)
	return hidden
}
