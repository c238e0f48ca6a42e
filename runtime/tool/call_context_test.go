package tool_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestTheIdempotencyKeyIsTheSameForEachRetryAndResume(t *testing.T) {
	var keys, ids []string
	body := func(ctx context.Context, _ any) error {
		keys, ids = append(keys, tool.IdempotencyKey(ctx)), append(ids, tool.CallID(ctx))
		return testtools.ErrSprung
	}
	d := running(body, thrice)
	for range 2 {
		d.Dispatch(ada, tool.Call{ID: "call_1", Name: "put"})
	}
	assert.Equal(t, []string{keys[0], keys[0], keys[0], keys[3], keys[3], keys[3]}, keys)
	assert.NotEqual(t, keys[0], keys[3])
	assert.Equal(t, "call_1", ids[5])

	keys = nil
	p := askRefund(t, d)
	d.Resume(ada, p)
	running(body).Resume(ada, p)
	running(body).Dispatch(ada, tool.Call{Name: "put", IdempotencyKey: "mine"})
	assert.Equal(t, []string{p.ID, p.ID, "mine"}, keys)
	assert.NotEmpty(t, tool.IdempotencyKey(ada))
}

func TestTheReviewerAndTheKeyStayOutOfADispatchThatAToolMakes(t *testing.T) {
	var seen []string
	note := func(ctx context.Context, _ any) error {
		seen = append(seen, tool.CallID(ctx), tool.IdempotencyKey(ctx))
		return nil
	}
	inner := running(nil, watch(func(call *tool.Invocation) { seen = append(seen, call.Reviewer) }))
	innerPending := askRefund(t, running(nil))
	d := running(func(ctx context.Context, _ any) error {
		running(note).Dispatch(ctx, tool.Call{ID: "inner", Name: "write"})
		inner.Resume(ctx, innerPending)
		inner.Resume(tool.WithReviewer(ctx, "max"), innerPending)
		return nil
	})
	p := askRefund(t, d)
	require.Nil(t, d.Resume(tool.WithReviewer(ada, "mia"), p).Err)
	assert.Equal(t, []string{"inner", seen[1], "", "max"}, seen)
	assert.NotContains(t, []string{"", p.ID}, seen[1])
}

func TestMiddlewareReadsTheAddedPropertiesOfItsOwnCall(t *testing.T) {
	var seen [][]string
	note := func(ctx context.Context) {
		seen = append(seen, []string{tool.PropertyValue(ctx, "cluster"), tool.Reviewer(ctx)})
	}
	noting := tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		note(ctx)
		return next(ctx)
	})
	plain := running(func(ctx context.Context, _ any) error {
		note(ctx)
		return nil
	})
	dispatching := tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		plain.Dispatch(ctx, tool.Call{Name: "write"})
		running(nil, noting).Dispatch(ctx, tool.Call{Name: "write"})
		return next(ctx)
	})
	d := tool.NewDispatcher(must(t)(running(nil).Set().AddProperty(cluster)), noting, dispatching)

	p := d.Dispatch(ada, tool.Call{Name: "refund", Arguments: []byte(`{"cents":5,"cluster":"prod"}`)}).Pending
	require.NotNil(t, p)
	require.Nil(t, d.Resume(tool.WithReviewer(ada, "mia"), *p).Err)
	assert.Equal(t, [][]string{
		{"prod", ""}, {"", ""}, {"", ""},
		{"prod", "mia"}, {"", ""}, {"", "mia"},
	}, seen)
}
