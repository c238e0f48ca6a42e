package toolcli

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

// desk is a program with a store, in which ada has left one call waiting.
type desk struct {
	command
	id   string
	runs []string // the principal of each
}

func newDesk(t *testing.T, opts ...tool.Option) *desk {
	d := new(desk)
	set, err := tool.Dynamic(tool.Definition{Name: "pay", NeedsApproval: true}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		d.runs = append(d.runs, tool.Principal(ctx))
		return tool.TextResult("paid"), nil
	})
	require.NoError(t, err)
	d.d = tool.NewDispatcher(set, append(opts, tool.KeepApprovals(tool.MemoryStore()))...)
	asked := run(tool.WithPrincipal(t.Context(), "ada"), d.command, "--json", "call", "pay", `{"cents":5}`)
	var o outcome
	require.NoError(t, json.Unmarshal([]byte(asked.stdout), &o))
	require.Equal(t, []any{statusFailed, tool.KindApprovalRequired}, []any{asked.status, o.Error.Kind})
	d.id = o.Waiting
	return d
}

// as runs a command for a principal who types at a terminal, or who has none if typed is empty.
func (d *desk) as(principal, typed string, args ...string) (r ran, shown string) {
	var terminal strings.Builder
	c := d.command
	if typed != "" {
		c.stdin, c.terminal = strings.NewReader(typed+"\n"), &terminal
	}
	return run(tool.WithPrincipal(context.Background(), principal), c, args...), terminal.String()
}

func TestApprovingByID(t *testing.T) {
	d := newDesk(t)
	listed, _ := d.as("mia", "", "approvals")
	assert.Regexp(t, "^"+d.id+`  waiting  asked by "ada" at \S+\n    pay \{"cents":5\}\n$`, listed.stdout)

	for _, typed := range []string{"", "n"} {
		refused, _ := d.as("mia", typed, "approve", d.id)
		assert.Equal(t, statusFailed, refused.status)
		assert.Contains(t, refused.stderr, "still waiting")
	}
	approved, shown := d.as("mia", "y", "approve", d.id)
	assert.Equal(t, ran{stdout: "paid\n"}, approved)
	assert.Equal(t, "Asked by \"ada\":\npay {\"cents\":5}\nRun it? [y/N] ", shown)

	for _, command := range []string{"approve", "decline"} {
		again, _ := d.as("max", "y", command, d.id)
		assert.Equal(t, ran{status: statusFailed, stderr: "shop: the approval " + d.id + " is not waiting: it is finished\n"}, again)
	}
	assert.Equal(t, []string{"ada"}, d.runs)

	listed, _ = d.as("mia", "", "approvals")
	assert.Equal(t, ran{}, listed)
	history, _ := d.as("mia", "", "history")
	assert.Regexp(t, `finished(?s:.*)answered by "mia" at \S+\n    outcome: "paid"`, history.stdout)
}

func TestDecliningByID(t *testing.T) {
	d := newDesk(t)
	declined, _ := d.as("mia", "", "--json", "decline", d.id, "Over budget.")
	var a approval
	require.NoError(t, json.Unmarshal([]byte(declined.stdout), &a))
	assert.Equal(t, []any{statusOK, tool.StateDeclined, "ada", "mia"}, []any{declined.status, a.State, a.Principal, a.Reviewer})
	assert.Contains(t, a.Outcome.Error.Message, "Over budget.")
	assert.Empty(t, d.runs)
}

func TestAnApprovalThatMiddlewareRefusesStaysForSomeoneElse(t *testing.T) {
	d := newDesk(t, tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if call.PendingID != "" && call.Reviewer == tool.Principal(ctx) {
			return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Someone else must approve."}}
		}
		return next(ctx)
	}))
	own, _ := d.as("ada", "y", "approve", d.id)
	assert.Equal(t, "Someone else must approve.\nThe approval is waiting. To give it, run: shop approve "+d.id+"\n", own.stderr)
	other, _ := d.as("mia", "y", "approve", d.id)
	assert.Equal(t, statusOK, other.status)
}

func TestHistoryHasEveryPage(t *testing.T) {
	d := newDesk(t)
	for range 249 {
		d.d.Dispatch(t.Context(), tool.Call{Name: "pay"})
	}
	history, _ := d.as("mia", "", "--json", "history")
	assert.Equal(t, 250, strings.Count(history.stdout, "\n"))
}

func TestApprovalCommandsThatCannotWork(t *testing.T) {
	d := newDesk(t)
	for args, want := range map[string]int{"approve": statusMisuse, "decline a b c": statusMisuse, "history x": statusMisuse, "approve none": statusFailed} {
		r, _ := d.as("mia", "y", strings.Fields(args)...)
		assert.Equal(t, want, r.status, args)
	}
	assert.Contains(t, run(t.Context(), dynamic(t, "", echo), "approvals").stderr, "tool.KeepApprovals")
}

func TestAForwardedApprovalIsRefusedWithoutAQuestion(t *testing.T) {
	inner := tool.NewDispatcher(billing.NewTools(), tool.ApproveWhen(func(context.Context, string, any) bool { return true }))
	d := desk{command: dynamic(t, "", func(ctx context.Context, _ []byte) (tool.Result, error) {
		return inner.Dispatch(ctx, tool.Call{Name: "get_invoice", Arguments: []byte(`{"invoice_id":"1001"}`)}), nil
	})}
	r, shown := d.as("ada", "y", "call", "do")
	assert.Contains(t, r.stderr, "another dispatcher")
	assert.Empty(t, shown)
}
