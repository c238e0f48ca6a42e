package tool_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleOnDemand() {
	ctx := context.Background()
	d := tool.NewDispatcher(billing.NewTools(), tool.OnDemand(nil))
	for _, def := range d.Definitions(ctx) {
		fmt.Println(def.Name)
	}

	res := d.Dispatch(ctx, tool.Call{Name: "search_tools", Arguments: []byte(`{"query": "invoice number"}`)})
	fmt.Println(res.Text()[:31])

	res = d.Dispatch(ctx, tool.Call{Name: "call_tool", Arguments: []byte(`{"name": "get_invoice", "arguments": {"invoice_id": "1001"}}`)})
	fmt.Println(res.Name, res.Text())
	// Output:
	// search_tools
	// call_tool
	// {"tools":[{"name":"get_invoice"
	// get_invoice {"id":"1001","cents":2500}
}

func ExampleDispatcher_Search() {
	d := tool.NewDispatcher(billing.NewTools())
	fmt.Println(d.Search(context.Background(), "give the money back", 1)[0].Name)
	// Output: send_refund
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
