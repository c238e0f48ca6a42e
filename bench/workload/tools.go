// Package workload holds the tools and the calls that every contender is timed on.
// The tools do almost nothing, so that the time is the library's.
//
//tool:nolint missing-hints unread-argument
package workload

import "strconv"

// ReturnRequest is the small call.
type ReturnRequest struct {
	// 4-digit order number.
	//tool:pattern ^\d{4}$
	OrderID string `json:"order_id"`
	// Why the customer returns the order.
	//tool:enum damaged wrong_item size changed_mind
	Reason string `json:"reason"`
	// Extra details from the customer.
	//tool:maxLength 300
	Notes string `json:"notes,omitempty"`
}

// Receipt answers a ReturnRequest.
type Receipt struct {
	OrderID  string `json:"order_id"`
	Accepted bool   `json:"accepted"`
	Noted    int    `json:"noted"`
}

// CreateReturn opens a return request for a delivered order.
//
//tool:name create_return
func CreateReturn(req ReturnRequest) Receipt {
	return Receipt{OrderID: req.OrderID, Accepted: req.Reason != "changed_mind", Noted: len(req.Notes)}
}

// Order is the nested call.
type Order struct {
	// The customer's number.
	//tool:minimum 1
	Customer int64 `json:"customer"`
	// What to send.
	//tool:minItems 1
	//tool:maxItems 50
	Items []Item `json:"items"`
}

// Item is one line of an order.
type Item struct {
	// The product's code.
	//tool:pattern ^[A-Z]{3}-\d{4}$
	SKU string `json:"sku"`
	// The product's name.
	//tool:minLength 1
	//tool:maxLength 80
	Name string `json:"name"`
	// How many to send.
	//tool:minimum 1
	//tool:maximum 99
	Quantity int `json:"quantity"`
	// The price of one.
	//tool:exclusiveMinimum 0
	Price float64 `json:"price"`
	// How to send it.
	//tool:enum post courier pickup
	Shipping string `json:"shipping"`
}

// Total answers an Order.
type Total struct {
	Customer int64   `json:"customer"`
	Units    int     `json:"units"`
	Amount   float64 `json:"amount"`
}

// PlaceOrder places an order for several products, and returns what it costs.
//
//tool:name place_order
func PlaceOrder(order Order) Total {
	total := Total{Customer: order.Customer}
	for _, item := range order.Items {
		total.Units += item.Quantity
		total.Amount += float64(item.Quantity) * item.Price
	}
	return total
}

// File is the long call.
type File struct {
	// Where to write.
	//tool:maxLength 200
	Path string `json:"path"`
	// The file's whole text.
	Content string `json:"content"`
}

// Written answers a File.
type Written struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

// WriteFile replaces the text of a file in the workspace.
//
//tool:name write_file
func WriteFile(file File) Written { return Written{Path: file.Path, Bytes: len(file.Content)} }

// Query asks for the long result.
type Query struct {
	// The most products to return.
	//tool:minimum 1
	//tool:maximum 100
	Limit int `json:"limit"`
}

// Product is one row of a Page.
type Product struct {
	ID      int64   `json:"id"`
	SKU     string  `json:"sku"`
	Name    string  `json:"name"`
	Price   float64 `json:"price"`
	InStock bool    `json:"in_stock"`
}

// Page answers a Query.
type Page struct {
	Products []Product `json:"products"`
}

var catalogue = func() (products []Product) {
	names := []string{"Rain jacket", "Wool socks, grey", "Desk lamp with a brass arm", "Teapot", "Crème brûlée torch"}
	for i := range 100 {
		products = append(products, Product{
			ID: int64(70001 + 37*i), SKU: "ABC-" + strconv.Itoa(1000+i), Name: names[i%len(names)],
			Price: float64(499+113*i) / 100, InStock: i%3 != 0,
		})
	}
	return products
}()

// ListProducts returns the first products of the catalogue, with their prices.
//
//tool:name list_products
//tool:readOnly
func ListProducts(query Query) Page { return Page{catalogue[:min(query.Limit, len(catalogue))]} }

// Caller takes one call from argument bytes to result bytes.
type Caller func(name string, arguments []byte) ([]byte, error)
