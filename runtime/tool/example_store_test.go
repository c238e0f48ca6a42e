package tool_test

import (
	"context"
	"fmt"
	"log"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleKeepApprovals() {
	store := tool.MemoryStore()
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.KeepApprovals(store))

	ctx := tool.WithPrincipal(context.Background(), "customer-1")
	res := d.Dispatch(ctx, tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)})
	pending := *res.Pending
	fmt.Println(pending.Preview)
	fmt.Println(pending.Display())

	// Once a person has agreed:
	fmt.Println(d.Resume(tool.WithReviewer(ctx, "mia"), pending).Text())
	// A second answer runs nothing, and gets the first one's outcome.
	fmt.Println(d.Resume(tool.WithReviewer(ctx, "noor"), pending).Text())
	// Output:
	// The customer sends back: Rain jacket.
	// create_return_request {"order_id":"1001","reason":"size"} for {"customer":"customer-1"}
	// {"return_id":"R-1001"}
	// {"return_id":"R-1001"}
}

// A back office answers the approvals that wait, with no model and no conversation.
func ExampleListApprovals() {
	ctx, store := context.Background(), tool.MemoryStore()
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.KeepApprovals(store))
	d.Dispatch(tool.WithPrincipal(ctx, "customer-1"),
		tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)})

	waiting, err := tool.ListApprovals(ctx, store, tool.RecordQuery{OnlyWaiting: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range waiting {
		asker := tool.WithPrincipal(ctx, a.Pending.Principal) // with the scopes and tenant that they have now
		res := d.Resume(tool.WithReviewer(asker, "mia"), a.Pending)
		fmt.Println(res.Text())
	}

	history, err := tool.ListApprovals(ctx, store, tool.RecordQuery{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(history[0].Pending.Principal, history[0].Reviewer, history[0].State)
	// Output:
	// {"return_id":"R-1001"}
	// customer-1 mia finished
}

// Nobody approves their own call.
func ExampleWithReviewer() {
	secondPerson := func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		approves := call.PendingID != "" && !call.Declined && !call.Repeated()
		if approves && (call.Reviewer == "" || call.Reviewer == tool.Principal(ctx)) {
			return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Somebody else must approve this call."}}
		}
		return next(ctx)
	}
	d := tool.NewDispatcher(shop.NewTools(shop.New()), tool.KeepApprovals(tool.MemoryStore()), tool.Use(secondPerson))

	ctx := tool.WithPrincipal(context.Background(), "customer-1")
	res := d.Dispatch(ctx, tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id": "1001", "reason": "size"}`)})
	res = d.Resume(tool.WithReviewer(ctx, "customer-1"), *res.Pending)
	fmt.Println(res.Text())
	fmt.Println(d.Resume(tool.WithReviewer(ctx, "mia"), *res.Pending).Text()) // It was still waiting.
	// Output:
	// Somebody else must approve this call.
	// {"return_id":"R-1001"}
}
