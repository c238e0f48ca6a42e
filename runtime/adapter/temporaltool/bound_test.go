package temporaltool

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/adapter/temporaltool/internal/payments"
	"github.com/toolgen/toolgen/runtime/tool"
)

// tenantPropagator carries a tenant from a workflow to its activities.
type tenantPropagator struct{}

func (tenantPropagator) Inject(context.Context, workflow.HeaderWriter) error { return nil }

func (tenantPropagator) ExtractToWorkflow(ctx workflow.Context, _ workflow.HeaderReader) (workflow.Context, error) {
	return ctx, nil
}

func (tenantPropagator) InjectFromWorkflow(ctx workflow.Context, w workflow.HeaderWriter) error {
	w.Set("tenant", must(converter.GetDefaultDataConverter().ToPayload(ctx.Value(payments.TenantKey{}))))
	return nil
}

func (tenantPropagator) Extract(ctx context.Context, r workflow.HeaderReader) (context.Context, error) {
	var tenant string
	payload, _ := r.Get("tenant")
	err := converter.GetDefaultDataConverter().FromPayload(payload, &tenant)
	return context.WithValue(ctx, payments.TenantKey{}, tenant), err
}

func TestABoundTenantIsListedAndRecorded(t *testing.T) {
	for tenant, propagated := range map[string]string{"acme": "acme", "ada": ""} { // The second is the principal.
		for _, opts := range [][]tool.Option{nil, {tool.KeepApprovals(tool.MemoryStore())}} {
			var bank payments.Bank
			r := newRig(t, payments.NewTools(&bank), opts...)
			r.SetContextPropagators([]workflow.ContextPropagator{tenantPropagator{}})
			r.Principal = "ada"
			payloads, bound := r.payloads(), `{"tenant":"`+tenant+`"}`
			r.RegisterDelayedCallback(func() {
				got := r.waiting()[0]
				assert.Equal(t, Approval{
					ID: got.ID, Tool: "close", Arguments: "{}", Display: "close {} for " + bound, Principal: "ada",
					Expires: got.Expires, Bound: bound, Preview: "Close the account of " + tenant + "?",
				}, got)
				r.update(ApproveUpdate, got.ID)
			}, 30*time.Minute)
			require.NoError(t, r.execute(func(ctx workflow.Context) error {
				_, err := r.DispatchAll(workflow.WithValue(ctx, payments.TenantKey{}, propagated), callsOf("close"))
				return err
			}))
			assert.Equal(t, []payments.Closure{{Tenant: tenant, Token: payments.Token}}, bank.Closed())
			history := strings.Join(payloads.all(), "\n")
			assert.Contains(t, history, strconv.Quote(bound))
			assert.NotContains(t, history, payments.Token)
		}
	}
}
