package terminal

import (
	"context"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Instructions is the system prompt.
const Instructions = "You help a shop's customer with their orders. Look things up with the tools, never guess, and answer briefly."

// OpenShop returns a context that is signed in as the demo customer, and a
// dispatcher for a new shop that shows each call and asks for approvals at t.
func (t *Terminal) OpenShop(ctx context.Context) (context.Context, *tool.Dispatcher) {
	t.say("Your orders are 1001, 1002 and 1003. End the input to leave.")
	ctx = tool.WithScopes(tool.WithPrincipal(ctx, store.DemoCustomer), store.ScopeCancel)
	ctx = tool.WithReviewer(ctx, store.DemoCustomer) // They approve their own requests.
	// A real service would record approvals in its database, with package sqlstore.
	return ctx, tool.NewDispatcher(store.NewTools(store.New()), tool.Use(t.show), tool.ApproveWith(t.approve), tool.KeepApprovals(tool.MemoryStore()))
}
