package tool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleApproveWith() {
	approver := func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
		if refund, ok := call.Args().(*billing.Refund); ok && refund.Cents <= 1000 {
			return tool.Approve, nil
		}
		return tool.Defer, nil
	}
	d := tool.NewDispatcher(billing.NewTools(), tool.ApproveWith(approver))

	ctx := tool.WithPrincipal(context.Background(), "ada")
	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "send_refund", Arguments: []byte(`{"cents": 500}`)}).Text())
	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "send_refund", Arguments: []byte(`{"cents": 5000}`)}).Err.Kind)
	// Output:
	// Sent 500 cents to ada.
	// approval_required
}

func ExampleApproveWhen() {
	archived := tool.ApproveWhen(func(_ context.Context, _ string, q billing.Query) bool { return q.InvoiceID < "1000" })
	d := tool.NewDispatcher(billing.NewTools(), archived)
	fmt.Println(d.Dispatch(context.Background(), tool.Call{Name: "get_invoice", Arguments: []byte(`{"invoice_id": "0042"}`)}).Text())
	// Output: get_invoice needs a person's approval, and has not run. Do not call it again; say that it is waiting.
}

func ExampleDispatcher_Resume() {
	ctx := tool.WithPrincipal(context.Background(), "ada")
	d := tool.NewDispatcher(billing.NewTools())
	res := d.Dispatch(ctx, tool.Call{Name: "send_refund", Arguments: []byte(`{"cents": 500}`)})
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
	// send_refund {"cents":500,"method":"card"}
	// Sent 500 cents to ada.
}

func ExamplePending_Display() {
	p := tool.Pending{Tool: "send_file", Arguments: "{\"name\":\"report\u202efdp.exe\"}"}
	fmt.Println(p.Display())
	// Output: send_file {"name":"report\u202efdp.exe"}
}

func ExampleSingleUse() {
	d := tool.NewDispatcher(billing.NewTools(), tool.SingleUse(nil))
	ctx := tool.WithPrincipal(context.Background(), "ada")
	pending := *d.Dispatch(ctx, tool.Call{Name: "send_refund", Arguments: []byte(`{"cents": 500}`)}).Pending

	fmt.Println(d.Resume(ctx, pending).Text())
	fmt.Println(d.Resume(ctx, pending).Text())
	// Output:
	// Sent 500 cents to ada.
	// This call of send_refund was already answered, and the first answer stands.
}

func ExampleDispatcher_Check() {
	// No tool takes an Invoice: it is a result.
	large := tool.ApproveWhen(func(_ context.Context, _ string, i billing.Invoice) bool { return i.Cents > 1000 })
	d := tool.NewDispatcher(billing.NewTools(), large)
	if err := d.Check(); err != nil {
		fmt.Println("a rule guards nothing")
	}
	// Output: a rule guards nothing
}

func ExampleHaltOnFailure() {
	d := tool.NewDispatcher(billing.NewTools(), tool.HaltOnFailure())
	for _, res := range d.DispatchAll(context.Background(), []tool.Call{
		{Name: "send_refund", Arguments: []byte(`{"cents": 0}`)},
		{Name: "send_refund", Arguments: []byte(`{"cents": 500}`)},
	}) {
		fmt.Println(res.Err.Kind)
	}
	// Output:
	// invalid_arguments
	// canceled
}
