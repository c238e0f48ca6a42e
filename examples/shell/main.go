// Command shell lists, describes and calls the shop's tools from a command line.
package main

import (
	"context"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/toolcli"
)

func main() {
	ctx := tool.WithPrincipal(context.Background(), store.DemoCustomer)
	ctx = tool.WithScopes(ctx, store.ScopeCancel)
	toolcli.Main(ctx, tool.NewDispatcher(store.NewTools(store.New()), tool.KeepApprovals(tool.MemoryStore())))
}
