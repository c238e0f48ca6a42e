package manual

import (
	"context"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Money is an amount in euros.
//
//tool:validate
//tool:approvalWhen isLarge
type Money struct {
	Cents int `json:"cents"` // The amount in cents.
}

// Validate refuses a negative amount.
func (m Money) Validate() error {
	if m.Cents < 0 {
		return tool.Invalid("cents", "must not be negative")
	}
	return nil
}

func isLarge(_ context.Context, m Money) bool { return m.Cents > 100_000 }

// Tenant is the company that a caller acts for.
//
//tool:inject currentTenant
type Tenant string

func currentTenant(ctx context.Context) Tenant { return Tenant(tool.Principal(ctx)) }

// Transfer moves money out of an account.
type Transfer struct {
	Tenant  Tenant  `json:"tenant"`
	Amounts []Money `json:"amounts"` // What to send.
	// The account's one-time code.
	//tool:secret
	//tool:minLength 6
	Code string `json:"code"`
}

// Wire sends money from the company's account, and returns the transfer as it was made.
//
//tool:name wire
func Wire(t Transfer) Transfer { return t }
