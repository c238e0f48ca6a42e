package toolcli_test

import (
	"context"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/toolcli"
)

func ExampleMain() {
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	toolcli.Main(ctx, tool.NewDispatcher(shop.NewTools(shop.New())))
}

func ExampleRun() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	toolcli.Run(ctx, d, []string{"call", "get_order_status", "--order_id", "1002"})
	// Output: {"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}
}
