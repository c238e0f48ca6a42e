package store

import (
	"context"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

//go:generate go tool toolgen

// OrderID is the 4-digit order number.
//
//tool:pattern ^\d{4}$
type OrderID string

// Status is how far an order has come.
//
//tool:enum
type Status string

// The states of an order.
const (
	Processing Status = "processing"
	Shipped    Status = "shipped"
	Delivered  Status = "delivered"
	Canceled   Status = "canceled"
)

// Order is one purchase.
type Order struct {
	ID     OrderID `json:"order_id"`
	Item   string  `json:"item"`
	Status Status  `json:"status"`
	// The day on which it came, or is expected.
	//tool:format date
	Delivery time.Time `json:"delivery,omitzero"`
	//tool:omit
	Customer CustomerID
}

// OrderStatus returns the status and delivery date of one of the customer's
// orders. It does not return payment details.
//
//tool:name get_order_status
//tool:readOnly
func (s *Shop) OrderStatus(customer CustomerID, orderID OrderID) (Order, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	order, err := s.find(customer, orderID)
	if err != nil {
		return Order{}, err
	}
	return *order, nil
}

// CancelOrder cancels an order that has not been shipped yet. For a delivered
// order, use create_return_request.
//
//tool:name cancel_order
//tool:writes
//tool:idempotent
//tool:scope orders:cancel
//tool:timeout 5s
func (s *Shop) CancelOrder(customer CustomerID, orderID OrderID) (Order, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	order, err := s.find(customer, orderID)
	if err != nil {
		return Order{}, err
	}
	if order.Status != Processing && order.Status != Canceled {
		return Order{}, tool.Fail("the order is already " + string(order.Status))
	}
	order.Status, order.Delivery = Canceled, time.Time{}
	return *order, nil
}

// Reason is why the customer returns the order.
//
//tool:enum
type Reason string

// The reasons for a return.
const (
	Damaged     Reason = "damaged" // Arrived broken.
	WrongItem   Reason = "wrong_item"
	Size        Reason = "size" // Too large or too small.
	ChangedMind Reason = "changed_mind"
)

// ReturnRequest asks to send an order back.
type ReturnRequest struct {
	OrderID OrderID `json:"order_id"`
	Reason  Reason  `json:"reason"`
	// Optional extra details from the customer.
	//tool:maxLength 300
	Notes    *string    `json:"notes"`
	Customer CustomerID `json:"customer"`
}

// Receipt confirms a return request.
type Receipt struct {
	// What the customer writes on the parcel.
	ReturnID string `json:"return_id"`
}

// CreateReturn opens a return request for a delivered order. Use it only after
// the customer has asked for a return. It returns the request's ID.
//
//tool:name create_return_request
//tool:writes
//tool:approval
//tool:preview Shop.describeReturn
//tool:example {"order_id": "1001", "reason": "size"}
func (s *Shop) CreateReturn(req ReturnRequest) (Receipt, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	order, err := s.find(req.Customer, req.OrderID)
	if err != nil {
		return Receipt{}, err
	}
	if order.Status != Delivered {
		return Receipt{}, tool.Fail("only a delivered order can be returned, and this one is " + string(order.Status))
	}
	if _, open := s.returns[order.ID]; open {
		return Receipt{}, tool.Fail("this order already has a return request")
	}
	s.returns[order.ID] = req
	return Receipt{ReturnID: "R-" + string(order.ID)}, nil
}

func (s *Shop) describeReturn(_ context.Context, req ReturnRequest) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	order, err := s.find(req.Customer, req.OrderID)
	if err != nil {
		return "", err
	}
	return "The customer sends back: " + order.Item + ".", nil
}

// Cents is an amount of money, in cents.
//
//tool:minimum 1
//tool:maximum 100000
//tool:approvalWhen isLarge
type Cents int

func isLarge(_ context.Context, amount Cents) bool { return amount > 1000 }

// GiveCredit adds store credit to the customer's account, as an apology for a
// late or damaged delivery. It returns the new balance in cents.
//
//tool:name give_store_credit
//tool:writes
//tool:scope credit:give
func (s *Shop) GiveCredit(customer CustomerID, amount Cents) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.credit[customer] += amount
	return int(s.credit[customer])
}
