package production

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

func newDispatcher(t *testing.T, tools tool.Set) *tool.Dispatcher {
	d, err := NewDispatcher(tools, tool.MemoryStore(), slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return d
}

func TestTheRateLimitLeavesAnApprovalWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, customer := newDispatcher(t, store.NewTools(store.New())), tool.WithPrincipal(t.Context(), store.DemoCustomer)
		pending := d.Dispatch(customer, tool.Call{Name: "create_return_request", Arguments: []byte(`{"order_id":"1001","reason":"size"}`)}).Pending
		status := tool.Call{Name: "get_order_status", Arguments: []byte(`{"order_id":"2001"}`)}
		for range 19 {
			d.Dispatch(customer, status)
		}
		assert.Contains(t, d.Resume(customer, *pending).Text(), "Too many calls")
		assert.Nil(t, d.Dispatch(tool.WithPrincipal(t.Context(), "customer-2"), status).Err)
		time.Sleep(time.Second)
		assert.JSONEq(t, `{"return_id":"R-1001"}`, d.Resume(customer, *pending).Text())
	})
}

type signedIn struct{}

func (signedIn) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer ada")
	return http.DefaultTransport.RoundTrip(r)
}

// closeWatcher tells when the server has begun to shut down.
type closeWatcher struct {
	net.Listener
	closed chan struct{}
}

func (l closeWatcher) Close() error {
	defer close(l.closed)
	return l.Listener.Close()
}

func TestShuttingDownWaitsForACall(t *testing.T) {
	plain, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	listener := closeWatcher{plain, make(chan struct{})}
	serving, stop := context.WithCancel(t.Context())
	defer stop()
	slow, err := tool.Dynamic(tool.Definition{Name: "slow"}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		stop()
		<-listener.closed
		return tool.TextResult("done for " + tool.Principal(ctx)), ctx.Err()
	})
	require.NoError(t, err)
	verify := func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		return &auth.TokenInfo{UserID: token, Expiration: time.Now().Add(time.Hour)}, nil
	}
	d, served := newDispatcher(t, slow), make(chan error)
	go func() { served <- Serve(serving, listener, d, verify, []byte(strings.Repeat("k", 32))) }()

	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(),
		&mcp.StreamableClientTransport{Endpoint: "http://" + plain.Addr().String(), HTTPClient: &http.Client{Transport: signedIn{}}}, nil)
	require.NoError(t, err)
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "slow"})
	require.NoError(t, err)
	assert.Equal(t, []mcp.Content{&mcp.TextContent{Text: "done for ada"}}, result.Content)
	assert.NoError(t, <-served)
}
