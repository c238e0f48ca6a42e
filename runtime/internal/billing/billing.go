// Package billing holds tools for tests. The tests of released adapters import it, so it must stay.
//
//tool:nolint missing-hints
package billing

//go:generate go tool toolgen

import (
	"context"
	"strconv"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Query names one invoice.
type Query struct {
	// 4-digit invoice number.
	//tool:pattern ^\d{4}$
	InvoiceID string `json:"invoice_id"`
}

// Invoice is what a customer owes.
type Invoice struct {
	ID    string `json:"id"`
	Cents int    `json:"cents"`
}

// GetInvoice returns the amount of one invoice, in cents.
//
//tool:name get_invoice
//tool:readOnly
func GetInvoice(q Query) (Invoice, error) {
	if q.InvoiceID != "1001" {
		return Invoice{}, tool.Invalid("invoice_id", "no invoice has this number")
	}
	return Invoice{ID: q.InvoiceID, Cents: 2500}, nil
}

// Refund is money to give back.
type Refund struct {
	// The amount, in cents.
	//tool:minimum 1
	Cents int `json:"cents"`
	// Where the money goes.
	//tool:enum card store_credit
	//tool:default card
	Method string `json:"method"`
	//tool:inject tool.Principal
	Customer string
}

// Validate checks a rule that spans two properties.
func (r Refund) Validate() error {
	if r.Method == "store_credit" && r.Cents%100 != 0 {
		return tool.Invalid("cents", "store credit comes in multiples of 100")
	}
	return nil
}

// SendRefund gives money back to the current customer.
//
//tool:name send_refund
//tool:approval
//tool:timeout 10s
func SendRefund(r Refund) string {
	return "Sent " + strconv.Itoa(r.Cents) + " cents to " + r.Customer + "."
}

// ExportInvoices returns every invoice as a CSV file.
//
//tool:name export_invoices
//tool:scope finance
//tool:readOnly
func ExportInvoices(ctx context.Context) tool.Content {
	csv := []byte("id,cents\n1001,2500\n")
	tool.ReportProgress(ctx, 1, 1, "wrote the invoices")
	return tool.Content{tool.Text("1 invoice."), tool.File("invoices.csv", "text/csv", csv)}
}
