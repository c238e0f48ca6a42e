// Package store is a small in-memory shop, and the tools that let a model serve its customers.
//
// Its customers are "customer-1", who has the orders 1001 (delivered), 1002
// (shipped) and 1003 (processing), and "customer-2", who has 2001. Say which one
// is calling with tool.WithPrincipal.
package store

import (
	"context"
	"sync"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// DemoCustomer is the customer that the example programs sign in as.
const DemoCustomer = "customer-1"

// The scopes that cancel_order and give_store_credit need.
const (
	ScopeCancel = "orders:cancel"
	ScopeCredit = "credit:give"
)

// CustomerID identifies a customer. A model never chooses it, and an approval
// that is given for one customer does not hold for another.
//
//tool:inject CurrentCustomer
//tool:bound
type CustomerID string

// CurrentCustomer returns the customer on whose behalf a call is made.
func CurrentCustomer(ctx context.Context) (CustomerID, error) {
	if principal := tool.Principal(ctx); principal != "" {
		return CustomerID(principal), nil
	}
	return "", tool.Fail("no customer is signed in")
}

// Shop holds the orders. It is safe for concurrent use.
type Shop struct {
	mu      sync.Mutex
	orders  map[OrderID]*Order
	returns map[OrderID]ReturnRequest
	credit  map[CustomerID]Cents
}

// New returns a shop with a few orders.
func New() *Shop {
	day := func(n int) time.Time { return time.Date(2027, time.January, n, 0, 0, 0, 0, time.UTC) }
	s := &Shop{orders: map[OrderID]*Order{}, returns: map[OrderID]ReturnRequest{}, credit: map[CustomerID]Cents{}}
	for _, order := range []Order{
		{ID: "1001", Item: "Rain jacket", Status: Delivered, Delivery: day(4), Customer: DemoCustomer},
		{ID: "1002", Item: "Wool socks", Status: Shipped, Delivery: day(12), Customer: DemoCustomer},
		{ID: "1003", Item: "Desk lamp", Status: Processing, Delivery: day(19), Customer: DemoCustomer},
		{ID: "2001", Item: "Teapot", Status: Delivered, Delivery: day(5), Customer: "customer-2"},
	} {
		s.orders[order.ID] = &order
	}
	return s
}

// find needs s.mu. Another customer's order looks like one that does not exist.
func (s *Shop) find(customer CustomerID, id OrderID) (*Order, error) {
	if order := s.orders[id]; order != nil && order.Customer == customer {
		return order, nil
	}
	return nil, tool.Invalid("order_id", "this customer has no order "+string(id))
}
