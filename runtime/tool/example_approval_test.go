package tool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleApproveWith() {
	approver := func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
		if req, ok := call.Args().(*shop.ReturnRequest); ok && req.Reason == shop.Damaged {
			return tool.Approve, nil
		}
		return tool.Defer, nil
	}
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.ApproveWith(approver))

	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)}).Err.Kind)
	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "damaged"}`)}).Text())
	// Output:
	// approval_required
	// {"return_id":"R-1001"}
}

func ExampleApproveWhen() {
	archived := tool.ApproveWhen(func(_ context.Context, _ string, id shop.OrderID) bool { return id < "1000" })
	d := tool.NewDispatcher(shop.NewTools(shop.New()), archived)
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "get_order_status", Arguments: []byte(`{"order_id": "0042"}`)}).Text())
	// Output: get_order_status needs a person's approval, and has not run. Do not call it again; say that it is waiting.
}

func ExampleDispatcher_Resume() {
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	res := d.Dispatch(ctx, tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)})
	stored, err := json.Marshal(res.Pending)
	if err != nil {
		log.Fatal(err)
	}

	// Later, in any process, once a person has seen the tool and its arguments and agreed:
	var pending tool.Pending
	if err := json.Unmarshal(stored, &pending); err != nil {
		log.Fatal(err)
	}
	res = d.Resume(ctx, pending)

	fmt.Println(pending.Display())
	fmt.Println(res.Text())
	// Output:
	// create_return_request {"order_id":"1001","reason":"size"} for {"customer":"customer-1"}
	// {"return_id":"R-1001"}
}

func ExamplePending_Display() {
	p := tool.Pending{Tool: "send_file", Arguments: "{\"name\":\"report\u202efdp.exe\"}"}
	fmt.Println(p.Display())
	// Output: send_file {"name":"report\u202efdp.exe"}
}

func ExampleSingleUse() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.SingleUse(nil))
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	pending := *d.Dispatch(ctx, tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)}).Pending

	fmt.Println(d.Resume(ctx, pending).Text())
	fmt.Println(d.Resume(ctx, pending).Text())
	// Output:
	// {"return_id":"R-1001"}
	// This call of create_return_request was already answered, and the first answer stands.
}

func ExampleDispatcher_Check() {
	// No tool takes an Order: it is a result.
	shipped := tool.ApproveWhen(func(_ context.Context, _ string, o shop.Order) bool { return o.Status == shop.Shipped })
	d := tool.NewDispatcher(shop.NewTools(shop.New()), shipped)
	if err := d.Check(); err != nil {
		fmt.Println("a rule guards nothing")
	}
	// Output: a rule guards nothing
}

func ExampleHaltOnFailure() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.HaltOnFailure())
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	for _, res := range d.DispatchAll(ctx, []tool.Call{
		{Name: "create_return_request", Arguments: []byte(`{"order_id": "1", "reason": "size"}`)},
		{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)},
	}) {
		fmt.Println(res.Err.Kind)
	}
	// Output:
	// invalid_arguments
	// canceled
}
