package tool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

func Example() {
	ctx := context.Background()
	d := tool.NewDispatcher(billing.NewTools())
	res := d.Dispatch(ctx, tool.Call{Name: "get_invoice", Arguments: []byte(`{"invoice_id": "1001"}`)})
	fmt.Println(res.Text())
	// Output: {"id":"1001","cents":2500}
}

func ExampleRepair() {
	d := tool.NewDispatcher(billing.NewTools())
	res := d.Dispatch(context.Background(), tool.Call{Name: "get_invoice", Arguments: []byte(`{"invoiceId": 1001}`)})
	for _, repair := range res.Repairs {
		fmt.Println(repair.Path, repair.Message)
	}
	// Output:
	// /invoice_id read the key "invoiceId" as "invoice_id"
	// /invoice_id read 1001 as "1001"
}

func ExampleExact() {
	d := tool.NewDispatcher(billing.NewTools(), tool.Exact())
	res := d.Dispatch(context.Background(), tool.Call{Name: "send_refund", Arguments: []byte(`{"cents": "500"}`)})
	fmt.Println(res.Err.Problems)
	// Output: [{/cents expected an integer that is at least 1, got "500"}]
}

func ExampleError() {
	d := tool.NewDispatcher(billing.NewTools())
	res := d.Dispatch(context.Background(), tool.Call{Name: "send_refund", Arguments: []byte(`{"cent": 500, "method": "cash"}`)})
	fmt.Println(res.Err.Kind)
	fmt.Println(res.Text())
	// Output:
	// invalid_arguments
	// Invalid arguments for send_refund. Correct them and call it again:
	// - /cent: unknown property; did you mean "cents"?
	// - /method: expected one of "card", "store_credit", got "cash"
	// - /cents: this required property is missing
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
	d := tool.NewDispatcher(billing.NewTools())
	ctx := context.Background()
	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "export_invoices"}).Text())

	ctx = tool.WithScopes(tool.WithPrincipal(ctx, "ada"), "finance")
	for _, def := range d.Definitions(ctx) {
		fmt.Println(def.Name)
	}
	// Output:
	// You do not have permission to use export_invoices.
	// get_invoice
	// send_refund
	// export_invoices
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
	d := tool.NewDispatcher(billing.NewTools(), tool.Use(trace, retry))
	d.Dispatch(context.Background(), tool.Call{Name: "send_refund", Arguments: []byte(`{"cents": "500"}`)})
	// Output: send_refund {"cents":500,"method":"card"}
}

func ExampleDispatcher_DispatchAll() {
	ctx := context.Background()
	d := tool.NewDispatcher(billing.NewTools())
	results := d.DispatchAll(ctx, []tool.Call{
		{ID: "call_1", Name: "get_invoice", Arguments: []byte(`{"invoice_id": "1001"}`)},
		{ID: "call_2", Name: "get_invoices"},
	})
	for _, res := range results {
		fmt.Println(res.ID, res.Text())
	}
	// Output:
	// call_1 {"id":"1001","cents":2500}
	// call_2 Unknown tool "get_invoices". Did you mean get_invoice?
}

func ExampleContent() {
	d := tool.NewDispatcher(billing.NewTools())
	res := d.Dispatch(tool.WithScopes(context.Background(), "finance"), tool.Call{Name: "export_invoices"})
	for _, part := range res.Content() {
		fmt.Println(part.Kind, part)
	}
	// Output:
	// text 1 invoice.
	// file [file invoices.csv: text/csv, 19 bytes, not shown]
}

func ExampleWithProgress() {
	d := tool.NewDispatcher(billing.NewTools())
	ctx := tool.WithScopes(context.Background(), "finance")
	ctx = tool.WithProgress(ctx, func(p tool.Progress) {
		fmt.Printf("%v of %v: %s\n", p.Done, p.Total, p.Message)
	})
	for _, part := range d.Dispatch(ctx, tool.Call{Name: "export_invoices"}).Content() {
		fmt.Println(part)
	}
	// Output:
	// 1 of 1: wrote the invoices
	// 1 invoice.
	// [file invoices.csv: text/csv, 19 bytes, not shown]
}

func ExampleJoin() {
	reads := billing.NewTools().Filter(func(def tool.Definition) bool { return def.ReadOnly == tool.Yes })
	archive, err := reads.Prefix("archive_")
	if err != nil {
		log.Fatal(err)
	}
	all, err := tool.Join(billing.NewTools(), archive)
	if err != nil {
		log.Fatal(err)
	}
	for _, def := range tool.NewDispatcher(all).Definitions(context.Background()) {
		fmt.Println(def.Name)
	}
	// Output:
	// get_invoice
	// send_refund
	// archive_get_invoice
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
