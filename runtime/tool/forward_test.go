package tool_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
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
			assert.Equal(t, []any{inner.Err.Problems, inner.Err.Stack}, []any{outer.Err.Problems, outer.Err.Stack}, way)
			if assert.Equal(t, inner.Pending == nil, outer.Pending == nil, way) && inner.Pending != nil {
				noted := *inner.Pending
				noted.Via = "write"
				assert.Equal(t, noted, *outer.Pending, way)
			}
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
	assert.Contains(t, s.Resume(ada, *p).Text(), "belongs to another dispatcher, which write calls", "this one has a write, and so may be the outer one")

	withoutWrite := tool.NewDispatcher(s.Set().Filter(func(def tool.Definition) bool { return def.Name != "write" }))
	require.Nil(t, withoutWrite.Resume(ada, *p).Err)
	assert.Len(t, s.runs, 1)
}

// proxy returns a dispatcher with the tools of own, and one that calls target on inner.
func proxy(t *testing.T, own tool.Set, name string, inner *tool.Dispatcher, target string) *tool.Dispatcher {
	set, err := tool.Dynamic(tool.Definition{Name: name}, func(ctx context.Context, arguments []byte) (tool.Result, error) {
		return inner.Dispatch(ctx, tool.Call{Name: target, Arguments: arguments}), nil
	})
	require.NoError(t, err)
	set, err = tool.Join(own, set)
	require.NoError(t, err)
	return tool.NewDispatcher(set)
}

func TestAForwardedPendingNeverRunsANamesake(t *testing.T) {
	sandbox, staging, production := newSpy(tool.KeepApprovals(tool.MemoryStore())), newSpy(), newSpy()
	middle := proxy(t, staging.Set(), "sandbox_refund", sandbox.Dispatcher, "refund")
	outer := proxy(t, production.Set(), "staging_refund", middle, "sandbox_refund")
	p := *outer.Dispatch(ada, call("staging_refund", `{"cents":1}`)).Pending
	requireKind(t, tool.KindDenied, outer.Resume(ada, p))
	requireKind(t, tool.KindDenied, middle.Resume(ada, p))
	assert.Nil(t, sandbox.Resume(ada, p).Err)
	assert.Equal(t, []int{1, 0, 0}, []int{len(sandbox.runs), len(staging.runs), len(production.runs)})
}

func TestAToolMayForwardToOneOfItsOwnName(t *testing.T) {
	s := newSpy()
	outer := proxy(t, tool.Set{}, "refund", s.Dispatcher, "refund")
	p := *outer.Dispatch(ada, call("refund", `{"cents":1}`)).Pending
	assert.Contains(t, outer.Resume(ada, p).Text(), "another dispatcher")
	assert.Contains(t, outer.Decline(ada, p, "").Text(), "another dispatcher")
	assert.Contains(t, s.Decline(ada, p, "").Text(), "it was not approved")
	assert.Nil(t, s.Resume(ada, p).Err)
}

func TestAToolMayPassOnItsOwnDispatchersPending(t *testing.T) {
	var d *tool.Dispatcher
	d = running(func(ctx context.Context, args any) error {
		if _, isJob := args.(testtools.Job); isJob {
			return d.Dispatch(ctx, call("refund", `{"cents":1}`)).Err
		}
		return nil
	})
	assert.Nil(t, d.Resume(ada, *d.Dispatch(ada, call("write", "")).Pending).Err)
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

func TestAPendingThatMiddlewarePassesOnNeverRunsANamesake(t *testing.T) {
	sandbox := newSpy()
	production := newSpy(tool.Use(func(ctx context.Context, c *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if c.Name == "refund" {
			return next(ctx)
		}
		result := sandbox.Dispatch(ctx, call("refund", `{"cents":1}`))
		if c.Name == "put" {
			result.Err = &tool.Error{Kind: result.Err.Kind, Message: "In other words."}
		}
		return result
	}))
	for _, name := range []string{"write", "put"} {
		p := *production.Dispatch(ada, call(name, "")).Pending
		assert.Equal(t, name, p.Via)
		requireKind(t, tool.KindDenied, production.Resume(ada, p))
	}
	assert.Empty(t, production.runs)
	assert.Empty(t, askRefund(t, production.Dispatcher).Via)
}

func TestDecliningAForwardedPendingEndsItInASharedStore(t *testing.T) {
	store := tool.MemoryStore()
	sandbox, production := newSpy(tool.KeepApprovals(store)), newSpy()
	set := proxy(t, production.Set(), "sandbox_refund", sandbox.Dispatcher, "refund").Set()
	ask := func(d *tool.Dispatcher) tool.Pending {
		return *d.Dispatch(ada, call("sandbox_refund", `{"cents":1}`)).Pending
	}
	sharing, apart := tool.NewDispatcher(set, tool.KeepApprovals(store)), tool.NewDispatcher(set, tool.KeepApprovals(tool.MemoryStore()))

	p := ask(sharing)
	assert.Contains(t, sharing.Decline(ada, p, "").Text(), "another dispatcher")
	assert.Equal(t, tool.StateDeclined, recordOf(t, store, p.ID).State, "the model was told that it did not run")

	p = ask(apart)
	assert.Contains(t, apart.Decline(ada, p, "no").Text(), "another dispatcher")
	assert.Nil(t, sharing.Resume(ada, p).Pending, "nobody should be asked again here")
	require.Nil(t, sandbox.Resume(ada, p).Err)
	assert.Contains(t, sharing.Resume(ada, p).Text(), "already answered")
	assert.Contains(t, sharing.Decline(ada, p, "").Text(), "already answered", "the outcome is only for the tool's own dispatcher to give")
	assert.Empty(t, production.runs)
}
