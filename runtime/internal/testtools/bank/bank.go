// Package bank holds tools with every directive that an approval depends on. A frozen Pending holds the schema of transfer.
//
//tool:nolint unread-argument
package bank

//go:generate go tool toolgen

import (
	"context"
	"strconv"

	"github.com/toolgen/toolgen/runtime/tool"
)

type tenantKey struct{}

// Tenant is the company that a call is made for.
//
//tool:inject currentTenant
//tool:bound
type Tenant string

// WithTenant says which tenant calls are made for.
func WithTenant(ctx context.Context, tenant Tenant) context.Context {
	return context.WithValue(ctx, tenantKey{}, tenant)
}

func currentTenant(ctx context.Context) (Tenant, error) {
	tenant, ok := ctx.Value(tenantKey{}).(Tenant)
	if !ok {
		return "", tool.Fail("no tenant is chosen")
	}
	return tenant, nil
}

// Transfer is money to send.
type Transfer struct {
	Cents int `json:"cents"` // The amount.
	// The account's code.
	//tool:secret
	Code   string `json:"code"`
	Tenant Tenant
	//tool:inject tool.Principal
	Sender string
	//tool:inject tool.IdempotencyKey
	Key string
}

// Bank calls Send for each transfer.
type Bank struct {
	Send func(Transfer) (string, error)
}

// Transfer sends money.
//
//tool:name transfer
//tool:scope finance
//tool:approvalWhen isEven
//tool:preview describe
func (b Bank) Transfer(t Transfer) (string, error) { return b.Send(t) }

func isEven(_ context.Context, t Transfer) bool { return t.Cents%2 == 0 }

func describe(_ context.Context, t Transfer) (string, error) {
	return "Send " + strconv.Itoa(t.Cents) + " cents of " + string(t.Tenant) + t.Code + "?", nil
}

// Close is the first version of a tool.
//
//tool:name close
//tool:approval
//tool:param id The account.
func Close(id string) string { return "closed " + id }

// CloseWithNote is a later version, with an optional property.
//
//tool:name close_with_note
//tool:approval
//tool:param id The account.
//tool:param note Why.
func CloseWithNote(id string, note *string) string {
	if note != nil {
		return "closed " + id + ": " + *note
	}
	return "closed " + id
}

// Purge is the arguments of CloseAndPurge.
type Purge struct {
	ID string `json:"id"` // The account.
	// Whether its history goes too.
	//tool:default true
	Purge bool `json:"purge"`
}

// CloseAndPurge is a later version, with a default.
//
//tool:name close_and_purge
//tool:approval
func CloseAndPurge(p Purge) string { return "purged " + p.ID }

// CloseByNumber is a later version, whose property has another type.
//
//tool:name close_by_number
//tool:approval
//tool:param id The account.
func CloseByNumber(id int) string { return "closed " + strconv.Itoa(id) }
