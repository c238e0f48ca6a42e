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

	fmt.Println(pending.Tool, pending.Arguments)
	fmt.Println(res.Text())
	// Output:
	// send_refund {"cents":500,"method":"card"}
	// Sent 500 cents to ada.
}
