package tool_test

import (
	"context"
	"fmt"
	"strings"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleOnDemand() {
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.OnDemand(nil))
	for _, def := range d.Definitions(ctx) {
		fmt.Println(def.Name)
	}

	res := d.Dispatch(ctx, tool.Call{Name: "search_tools", Arguments: []byte(`{"query": "delivery date"}`)})
	fmt.Println(res.Text()[:36])

	res = d.Dispatch(ctx, tool.Call{Name: "call_tool", Arguments: []byte(`{"name": "get_order_status", "arguments": {"order_id": "1002"}}`)})
	fmt.Println(res.Name, res.Text())
	// Output:
	// search_tools
	// call_tool
	// {"tools":[{"name":"get_order_status"
	// get_order_status {"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}
}

func ExampleDispatcher_Search() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	fmt.Println(d.Search(context.Background(), "the item arrived broken", 1)[0].Name)
	// Output: create_return_request
}

func ExampleFitResults() {
	page := `{"lines":[` + strings.Repeat(`"GET /orders",`, 499) + `"GET /"],"next_cursor":"page-2"}`
	logs, _ := tool.Dynamic(tool.Definition{Name: "logs"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.JSONResult([]byte(page)), nil
	})
	d := tool.NewDispatcher(logs, tool.FitResults(120))
	fmt.Println(d.Dispatch(context.Background(), tool.Call{Name: "logs"}).Text())
	// Output:
	// {"lines":["GET /orders","GET /orders","GET /orders"],"next_cursor":"page-2"}
	// [truncated: /lines shows 3 of 500 items]
}
