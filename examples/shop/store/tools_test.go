package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/tooltest"
)

func TestCancelOrder(t *testing.T) {
	d := tool.NewDispatcher(store.NewTools(store.New()), tool.Exact())
	customer := tool.WithPrincipal(t.Context(), store.DemoCustomer)
	call := tool.Call{Name: store.ToolCancelOrder, Arguments: []byte(`{"order_id": "1003"}`)}

	res := d.Dispatch(customer, call)
	require.NotNil(t, res.Err)
	assert.Equal(t, tool.KindDenied, res.Err.Kind)

	res = d.Dispatch(tool.WithScopes(customer, store.ScopeCancel), call)
	require.Nil(t, res.Err, res.Text())
	assert.JSONEq(t, `{"order_id": "1003", "item": "Desk lamp", "status": "canceled"}`, string(res.JSON()))
}

func TestCreateReturn(t *testing.T) {
	d := tool.NewDispatcher(store.NewTools(store.New()), tool.Exact())
	customer := tool.WithPrincipal(t.Context(), store.DemoCustomer)

	res := d.Dispatch(customer, tool.Call{Name: store.ToolCreateReturnRequest, Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)})
	require.NotNil(t, res.Pending, res.Text())
	res = d.Resume(customer, *res.Pending)
	assert.Equal(t, `{"return_id":"R-1001"}`, res.Text())
}

func TestEdges(t *testing.T) {
	ctx := tool.WithScopes(tool.WithPrincipal(t.Context(), store.DemoCustomer), store.ScopeCancel, store.ScopeCredit)
	d := tool.NewDispatcher(store.NewTools(store.New()))
	tooltest.Smoke(t, ctx, d, store.ToolCancelOrder, store.ToolCreateReturnRequest, store.ToolGiveStoreCredit)
}

func FuzzTools(f *testing.F) {
	ctx := tool.WithPrincipal(f.Context(), store.DemoCustomer)
	tooltest.Fuzz(f, ctx, tool.NewDispatcher(store.NewTools(store.New())), store.ToolCreateReturnRequest)
}

func TestGeneratedFileIsFresh(t *testing.T) {
	findings, err := gen.Check(t.Context(), gen.Config{StrictAll: true}, ".")
	require.NoError(t, err)
	require.NoError(t, findings.Err())
}
