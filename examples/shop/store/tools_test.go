package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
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
