package adaptertest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools/bank"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ResumeAfterAFailedRequest checks that an approved payment runs once, and that the model still gets its receipt, when the request with
// the receipt fails and the turn is resumed again. dispatch runs the calls of a reply of Anthropic's; send makes a request with results.
func ResumeAfterAFailedRequest(t *testing.T,
	dispatch func(ctx context.Context, d *tool.Dispatcher, reply string) []tool.Result,
	send func(ctx context.Context, url string, results []tool.Result) error,
) {
	requests := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if requests <- string(Must(io.ReadAll(r.Body))); len(requests) == 1 {
			w.Header().Set("X-Should-Retry", "false")
			w.WriteHeader(http.StatusInternalServerError)
			_, _ = io.WriteString(w, `{"error":{"message":"Overloaded."}}`)
			return
		}
		_, _ = io.WriteString(w, `{"stop_reason":"end_turn","content":[]}`)
	}))
	defer server.Close()

	payments, store := 0, tool.MemoryStore()
	d := tool.NewDispatcher(bank.NewTools(bank.Bank{Send: func(bank.Transfer) (string, error) {
		payments++
		return "receipt " + strconv.Itoa(payments), nil
	}}), tool.KeepApprovals(store))
	ctx := bank.WithTenant(tool.WithScopes(tool.WithPrincipal(t.Context(), "ann"), "finance"), "acme")

	waiting := dispatch(ctx, d, `{"stop_reason":"tool_use","content":[{"type":"tool_use","id":"a","name":"transfer","input":{"cents":250,"code":"x"}}]}`)
	require.Len(t, waiting, 1)
	pending := waiting[0].Pending
	require.NotNil(t, pending, waiting[0].Text())
	assert.Contains(t, pending.Preview, "Send 250 cents of acme")

	resume := func() error {
		return send(ctx, server.URL, []tool.Result{d.Resume(tool.WithReviewer(ctx, "bob"), *pending)})
	}
	require.Error(t, resume())
	require.NoError(t, resume())
	failed, retried := <-requests, <-requests
	assert.Equal(t, failed, retried)
	assert.Regexp(t, `"tool_use_id":"a"`, retried)
	assert.Contains(t, retried, "receipt 1")
	assert.Equal(t, 1, payments)

	approval, _, err := tool.FindApproval(ctx, store, pending.ID)
	require.NoError(t, err)
	assert.Equal(t, []any{tool.StateFinished, "bob", "ann"}, []any{approval.State, approval.Reviewer, approval.Pending.Principal})
}
