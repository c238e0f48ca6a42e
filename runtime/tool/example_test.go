package tool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

func Example() {
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	res := d.Dispatch(ctx, tool.Call{Name: "get_order_status", Arguments: []byte(`{"order_id": "1002"}`)})
	fmt.Println(res.Text())
	// Output: {"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}
}

func ExampleRepair() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	res := d.Dispatch(ctx, tool.Call{Name: "get_order_status", Arguments: []byte(`{"orderId": 1001}`)})
	for _, repair := range res.Repairs {
		fmt.Println(repair.Path, repair.Message)
	}
	// Output:
	// /order_id read the key "orderId" as "order_id"
	// /order_id read 1001 as "1001"
}

func ExampleExact() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.Exact())
	res := d.Dispatch(context.Background(), tool.Call{Name: "get_order_status", Arguments: []byte(`{"order_id": 1002}`)})
	fmt.Println(res.Err.Problems)
	// Output: [{/order_id expected a string that matches ^\d{4}$, got 1002}]
}

func ExampleError() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	res := d.Dispatch(context.Background(), tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_ids": "1001", "reason": "late"}`)})
	fmt.Println(res.Err.Kind)
	fmt.Println(res.Text())
	// Output:
	// invalid_arguments
	// Invalid arguments for create_return_request. Correct them and call it again:
	// - /order_ids: unknown property; did you mean "order_id"?
	// - /reason: expected one of "damaged", "wrong_item", "size", "changed_mind", got "late"
	// - /order_id: this required property is missing
}

func ExampleMaskErrors() {
	tools, err := tool.Dynamic(tool.Definition{Name: "report"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.Result{}, errors.Join(tool.Fail("try again in a minute"), errors.New("replica 3 is down"))
	})
	if err != nil {
		log.Fatal(err)
	}
	res := tool.NewDispatcher(tools, tool.MaskErrors()).Dispatch(context.Background(), tool.Call{Name: "report"})
	fmt.Printf("model: %s\nlog: %q\n", res.Text(), res.Err.Unwrap())
	// Output:
	// model: report failed: try again in a minute
	// log: "try again in a minute\nreplica 3 is down"
}

func ExampleWithScopes() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	ctx := context.Background()
	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "cancel_order"}).Text())

	ctx = tool.WithScopes(tool.WithPrincipal(ctx, "customer-1"), "orders:cancel")
	for _, def := range d.Definitions(ctx) {
		fmt.Println(def.Name)
	}
	// Output:
	// You do not have permission to use cancel_order.
	// get_order_status
	// cancel_order
	// create_return_request
}

func ExampleDefaultTimeout() {
	tools, err := tool.Dynamic(tool.Definition{Name: "deploy"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		<-ctx.Done()
		return tool.Result{}, ctx.Err()
	})
	if err != nil {
		log.Fatal(err)
	}
	d := tool.NewDispatcher(tools, tool.DefaultTimeout(time.Millisecond))
	fmt.Println(d.Dispatch(context.Background(), tool.Call{Name: "deploy"}).Text())
	// Output: deploy timed out. It may have taken effect: check before you call it again.
}

func ExampleUse() {
	retry := func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		res := next(ctx)
		if res.Err != nil && res.Err.Kind == tool.KindTimeout && call.Definition.ReadOnly == tool.Yes {
			return next(ctx)
		}
		return res
	}
	trace := func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		fmt.Printf("%s %s\n", call.Name, call.JSON())
		return next(ctx)
	}
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.Use(trace, retry))
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	d.Dispatch(ctx, tool.Call{Name: "get_order_status", Arguments: []byte(`{"order_id": 1002}`)})
	// Output: get_order_status {"order_id":"1002"}
}

func ExampleDispatcher_DispatchAll() {
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	results := d.DispatchAll(ctx, []tool.Call{
		{ID: "call_1", Name: "get_order_status", Arguments: []byte(`{"order_id": "1002"}`)},
		{ID: "call_2", Name: "get_order_state"},
	})
	for _, res := range results {
		fmt.Println(res.ID, res.Text())
	}
	// Output:
	// call_1 {"order_id":"1002","item":"Wool socks","status":"shipped","delivery":"2027-01-12"}
	// call_2 Unknown tool "get_order_state". Did you mean get_order_status?
}

func ExampleContent() {
	content := tool.Content{tool.Text("1 invoice."), tool.File("invoices.csv", "text/csv", []byte("id,cents\n1001,2500\n"))}
	for _, part := range content {
		fmt.Println(part.Kind, part)
	}
	// Output:
	// text 1 invoice.
	// file [file invoices.csv: text/csv, 19 bytes, not shown]
}

func ExampleWithProgress() {
	tools, err := tool.Dynamic(tool.Definition{Name: "export"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		tool.ReportProgress(ctx, 1, 1, "wrote the invoices")
		return tool.TextResult("Exported."), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	ctx = tool.WithProgress(ctx, func(p tool.Progress) {
		fmt.Printf("%v of %v: %s\n", p.Done, p.Total, p.Message)
	})
	fmt.Println(tool.NewDispatcher(tools).Dispatch(ctx, tool.Call{Name: "export"}).Text())
	// Output:
	// 1 of 1: wrote the invoices
	// Exported.
}

func ExampleJoin() {
	reads := shop.NewTools(shop.New()).Filter(func(def tool.Definition) bool { return def.ReadOnly == tool.Yes })
	archive, err := reads.Prefix("archive_")
	if err != nil {
		log.Fatal(err)
	}
	all, err := tool.Join(shop.NewTools(shop.New()), archive)
	if err != nil {
		log.Fatal(err)
	}
	for _, def := range tool.NewDispatcher(all).Definitions(context.Background()) {
		fmt.Println(def.Name)
	}
	// Output:
	// get_order_status
	// create_return_request
	// archive_get_order_status
}

func ExampleDynamic() {
	def := tool.Definition{Name: "echo", Description: "Returns its arguments.", ReadOnly: tool.Yes}
	echo, err := tool.Dynamic(def, func(_ context.Context, arguments []byte) (tool.Result, error) {
		return tool.JSONResult(arguments), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tool.NewDispatcher(echo).Dispatch(context.Background(), tool.Call{Name: "echo", Arguments: []byte(`{"n": 1,}`)}).Text())
	// Output: {"n":1}
}
