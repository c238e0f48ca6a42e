package tool_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

// forwarding returns the ways in which a tool can pass on a result that failed.
func forwarding(t *testing.T, inner tool.Result, opts ...tool.Option) map[string]tool.Result {
	set, err := tool.Dynamic(tool.Definition{Name: "write"}, func(context.Context, []byte) (tool.Result, error) { return inner, nil })
	require.NoError(t, err)
	return map[string]tool.Result{
		"result":  tool.NewDispatcher(set, opts...).Dispatch(ada, call("write", "")),
		"error":   failing(inner.Err, opts...).Dispatch(ada, call("write", "")),
		"wrapped": failing(fmt.Errorf("secret step: %w", inner.Err), opts...).Dispatch(ada, call("write", "")),
	}
}

func TestAForwardedErrorKeepsItsMeaning(t *testing.T) {
	secret := errors.New("secret")
	for _, c := range []struct {
		call tool.Call
		err  error
	}{
		{call("nothing", ""), nil},
		{call("review", ""), nil},
		{call("pay", `{"cents":0,"currency":"x"}`), nil},
		{call("trip", `{"text":"error","zebra":1}`), nil},
		{call("trip", `{"check":"error"}`), nil},
		{call("trip", `{"check":"panic"}`), nil},
		{call("put", ""), secret},
		{call("put", ""), fmt.Errorf("secret: %w", tool.Fail("no stock"))},
		{call("put", ""), errors.Join(tool.Invalid("label", "taken"), secret)},
		{call("put", ""), &tool.Error{Kind: tool.KindTimeout, Message: "The bank is slow.", MayHaveTakenEffect: true}},
		{call("refund", `{"cents":1}`), nil},
	} {
		inner := failing(c.err).Dispatch(ada, c.call)
		for way, outer := range forwarding(t, inner) {
			requireKind(t, inner.Err.Kind, outer)
			assert.Equal(t, inner.Text(), strings.TrimPrefix(outer.Text(), "secret step: "), way)
			assert.Equal(t, []any{inner.Err.Problems, inner.Err.Stack, inner.Pending}, []any{outer.Err.Problems, outer.Err.Stack, outer.Pending}, way)
			assert.ErrorIs(t, outer.Err, inner.Err, way)
		}
		masked := failing(c.err, tool.MaskErrors()).Dispatch(ada, c.call)
		for way, outer := range forwarding(t, inner, tool.MaskErrors()) {
			requireKind(t, inner.Err.Kind, outer)
			assert.Equal(t, masked.Text(), outer.Text(), way)
			assert.NotContains(t, outer.Text(), "secret", way)
		}
	}
}

func TestAnErrorThatTheApplicationMade(t *testing.T) {
	for _, c := range []struct {
		err          tool.Error
		kind         tool.Kind
		open, masked string
	}{
		{tool.Error{Kind: tool.KindDenied, Message: "Not yours."}, tool.KindDenied, "Not yours.", "Not yours."},
		{tool.Error{Kind: tool.KindFailed, Message: "secret"}, tool.KindFailed, "secret", "write failed."},
		{tool.Error{Kind: tool.KindPanic, Message: "secret"}, tool.KindPanic, "secret", "The call stopped on an internal error."},
		{tool.Error{}, tool.KindFailed, "write failed.", "write failed."},
	} {
		result := failing(&c.err).Dispatch(ada, call("write", ""))
		requireKind(t, c.kind, result)
		assert.Equal(t, c.open, result.Text())
		assert.Equal(t, c.masked, failing(&c.err, tool.MaskErrors()).Dispatch(ada, call("write", "")).Text())
	}
	huge := &tool.Error{Message: strings.Repeat("x", 1<<20), Problems: make([]tool.Problem, 1000)}
	assert.Less(t, len(failing(huge).Dispatch(ada, call("write", "")).Text()), 9000)
}

func TestAForwardedPendingResumesWhereItWasMade(t *testing.T) {
	s := newSpy()
	inner := s.Dispatch(ada, call("refund", `{"cents":1}`))
	rebuilt := tool.Result{Err: &tool.Error{Kind: inner.Err.Kind}, Pending: inner.Pending}
	p := forwarding(t, rebuilt)["result"].Pending
	require.NotNil(t, p)
	require.Nil(t, s.Resume(ada, *p).Err)
	assert.Len(t, s.runs, 1)
}

func TestANilErrorIsNoError(t *testing.T) {
	var none *tool.Error
	assert.Nil(t, failing(none).Dispatch(ada, call("ping", "")).Err)
	assert.Equal(t, "kept", failing(none).Dispatch(ada, call("read", `{"label":"kept"}`)).Text())

	set, err := tool.Dynamic(tool.Definition{Name: "a", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("done"), none
	})
	require.NoError(t, err)
	approver := tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) { return tool.Approve, none })
	assert.Equal(t, "done", tool.NewDispatcher(set, approver).Dispatch(ada, call("a", "")).Text())

	requireKind(t, tool.KindFailed, failing(fmt.Errorf("a step failed: %w", none)).Dispatch(ada, call("ping", "")))
}
