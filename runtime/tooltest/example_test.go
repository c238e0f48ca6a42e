package tooltest_test

import (
	"testing"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/tooltest"
)

func ExampleSmoke() {
	// In your package, this is func TestTools(t *testing.T).
	_ = func(t *testing.T) {
		ctx := tool.WithScopes(tool.WithPrincipal(t.Context(), store.DemoCustomer), store.ScopeCancel)
		tooltest.Smoke(t, ctx, tool.NewDispatcher(store.NewTools(store.New())), store.ToolCancelOrder)
	}
}

func ExampleFuzz() {
	// In your package, this is func FuzzTools(f *testing.F).
	_ = func(f *testing.F) {
		ctx := tool.WithPrincipal(f.Context(), store.DemoCustomer)
		tooltest.Fuzz(f, ctx, tool.NewDispatcher(store.NewTools(store.New())))
	}
}
