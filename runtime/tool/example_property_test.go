package tool_test

import (
	"context"
	"fmt"
	"log"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleSet_AddProperty() {
	tools, err := shop.NewTools(shop.New()).AddProperty(tool.Property{
		Name: "region", Description: "The region whose shop to use.", Default: "eu",
		Values: func(context.Context) ([]string, error) { return []string{"eu", "us"}, nil },
	})
	if err != nil {
		log.Fatal(err)
	}
	abroad := tool.ApproveWhen(func(ctx context.Context, _ string, _ any) bool { return tool.PropertyValue(ctx, "region") != "eu" })
	d := tool.NewDispatcher(tools, abroad)

	ctx := tool.WithPrincipal(context.Background(), "customer-1")
	res := d.Dispatch(ctx, tool.Call{Name: "get_order_status", Arguments: []byte(`{"order_id": "1002", "region": "us"}`)})
	fmt.Println(res.Pending.Display())
	// Output: get_order_status {"order_id":"1002","region":"us"} for {"customer":"customer-1"}
}

// An agent that is opened on one order can act on no other.
func ExampleSet_FixProperty() {
	tools, err := shop.NewTools(shop.New()).FixProperty("order_id", `"1002"`)
	if err != nil {
		log.Fatal(err)
	}
	ctx := tool.WithPrincipal(context.Background(), "customer-1")
	fmt.Println(tool.NewDispatcher(tools).Dispatch(ctx, tool.Call{Name: "get_order_status"}).Text())
	// Output: {"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}
}

func ExampleDispatcher_DryRun() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	ctx := tool.WithScopes(tool.WithPrincipal(context.Background(), "customer-1"), shop.ScopeCancel)
	res := d.DryRun(ctx, tool.Call{Name: "cancel_order", Arguments: []byte(`{"order_id": 1003}`)})
	fmt.Println(res.Text(), res.Repairs)
	// Output: cancel_order would run. [{/order_id read 1003 as "1003"}]
}

func ExampleForClient() {
	content := tool.Content{tool.Text("2 pods are running."), tool.ForClient(tool.JSON([]byte(`{"pods":["web","db"]}`)))}
	res := tool.ContentResult(content...)
	fmt.Println(res.Text())
	fmt.Println(res.ClientContent())
	// Output:
	// 2 pods are running.
	// [{"pods":["web","db"]}]
}
