package temporaltool

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/tool"
)

const accountsToken = "sk-only-on-the-worker"

// accounts is what would be generated for a tool with a bound tenant, an injected token and a preview.
type accounts struct {
	tenant func(context.Context) string
	closed journal
}

type closing struct{ tenant, token string }

func (a *accounts) tools() tool.Set {
	return tool.Set(codec.NewSet(a, []tool.Definition{{Name: "close", InputSchema: `{"type":"object"}`, NeedsApproval: true}}))
}

func (*accounts) Decode(_ string, r *codec.Reader) any {
	r.Object(&codec.ObjectRules{}, func(string) {})
	return new(closing)
}

func (a *accounts) Inject(ctx context.Context, _ string, args any) error {
	*args.(*closing) = closing{a.tenant(ctx), accountsToken}
	return nil
}

func (*accounts) WriteBound(_ string, args any, w *codec.Writer) {
	if w.BeginObject() {
		w.Member(`"tenant":`).String(args.(*closing).tenant)
		w.EndObject()
	}
}

func (*accounts) Preview(_ context.Context, _ string, args any) (string, error) {
	return "Close the account of " + args.(*closing).tenant + "?", nil
}

func (a *accounts) Call(_ context.Context, _ string, args any, _ *codec.Writer) error {
	a.closed.add(args.(*closing).tenant)
	return nil
}

type tenantKey struct{}

func tenantOf(ctx context.Context) string {
	tenant, _ := ctx.Value(tenantKey{}).(string)
	return tenant
}

// tenantPropagator carries a tenant from a workflow to its activities.
type tenantPropagator struct{}

func (tenantPropagator) Inject(context.Context, workflow.HeaderWriter) error { return nil }

func (tenantPropagator) ExtractToWorkflow(ctx workflow.Context, _ workflow.HeaderReader) (workflow.Context, error) {
	return ctx, nil
}

func (tenantPropagator) InjectFromWorkflow(ctx workflow.Context, w workflow.HeaderWriter) error {
	w.Set("tenant", must(converter.GetDefaultDataConverter().ToPayload(ctx.Value(tenantKey{}))))
	return nil
}

func (tenantPropagator) Extract(ctx context.Context, r workflow.HeaderReader) (context.Context, error) {
	var tenant string
	payload, _ := r.Get("tenant")
	err := converter.GetDefaultDataConverter().FromPayload(payload, &tenant)
	return context.WithValue(ctx, tenantKey{}, tenant), err
}

func TestABoundTenantIsListedAndRecorded(t *testing.T) {
	for name, tenant := range map[string]func(context.Context) string{"a propagator": tenantOf, "the principal": tool.Principal} {
		for _, opts := range [][]tool.Option{nil, {tool.KeepApprovals(tool.MemoryStore())}} {
			a := accounts{tenant: tenant}
			r := newRig(t, a.tools(), opts...)
			r.SetContextPropagators([]workflow.ContextPropagator{tenantPropagator{}})
			r.Principal = "acme"
			payloads := r.payloads()
			r.RegisterDelayedCallback(func() {
				got := r.waiting()[0]
				assert.Equal(t, Approval{
					ID: got.ID, Tool: "close", Arguments: "{}", Display: `close {} for {"tenant":"acme"}`, Principal: "acme",
					Expires: got.Expires, Bound: `{"tenant":"acme"}`, Preview: "Close the account of acme?",
				}, got, name)
				r.update(ApproveUpdate, got.ID)
			}, 30*time.Minute)
			require.NoError(t, r.execute(func(ctx workflow.Context) error {
				_, err := r.DispatchAll(workflow.WithValue(ctx, tenantKey{}, "acme"), callsOf("close"))
				return err
			}))
			assert.Equal(t, []string{"acme"}, a.closed.all(), name)
			history := strings.Join(payloads.all(), "\n")
			assert.Contains(t, history, `{\"tenant\":\"acme\"}`)
			assert.NotContains(t, history, accountsToken)
		}
	}
}

func TestAnApprovalHoldsForOneTenant(t *testing.T) {
	var asked atomic.Bool
	a := accounts{tenant: func(context.Context) string { return map[bool]string{false: "acme", true: "globex"}[asked.Swap(true)] }}
	r := newRig(t, a.tools())
	r.approveAllAfter(30 * time.Minute)
	assert.Contains(t, r.turn(callsOf("close")...)[0].Text(), "its approval was given for other values")
	assert.Empty(t, a.closed.all())
}
