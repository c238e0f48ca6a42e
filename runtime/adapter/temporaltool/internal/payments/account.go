package payments

import (
	"cmp"
	"context"

	"github.com/toolgen/toolgen/runtime/tool"
)

// TenantKey is the key of a context's tenant, a string. With none, the tenant is the principal.
type TenantKey struct{}

func currentTenant(ctx context.Context) string {
	tenant, _ := ctx.Value(TenantKey{}).(string)
	return cmp.Or(tenant, tool.Principal(ctx))
}

// Closure has one injected value that enters the history, and one that must not.
type Closure struct {
	//tool:inject currentTenant
	//tool:bound
	Tenant string `json:"tenant"`
	//tool:inject CurrentToken
	//tool:nolint unbound-value
	Token string
}

// Close closes the tenant's account.
//
//tool:name close
//tool:approval
//tool:preview describeClosure
func (b *Bank) Close(c Closure) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = append(b.closed, c)
}

func describeClosure(_ context.Context, c Closure) (string, error) {
	return "Close the account of " + c.Tenant + "?", nil
}

// Closed returns the accounts that were closed.
func (b *Bank) Closed() []Closure {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.closed
}
