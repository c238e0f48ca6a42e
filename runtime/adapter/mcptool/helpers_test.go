package mcptool_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	newest = "2026-07-28"
	older  = "2025-11-25"
	oldest = "2025-06-18"
)

var implementation = &mcp.Implementation{Name: "test", Version: "1.0.0"}

type runFunc = func(context.Context, []byte) (tool.Result, error)

func echo(_ context.Context, arguments []byte) (tool.Result, error) {
	return tool.JSONResult(arguments), nil
}

func dynamic(t *testing.T, run runFunc, defs ...tool.Definition) (all tool.Set) {
	t.Helper()
	for _, def := range defs {
		set, err := tool.Dynamic(def, run)
		require.NoError(t, err)
		all, err = tool.Join(all, set)
		require.NoError(t, err)
	}
	return all
}

func serve(t *testing.T, d *tool.Dispatcher, opts ...mcptool.Option) *mcp.Server {
	t.Helper()
	server := mcp.NewServer(implementation, nil)
	require.NoError(t, mcptool.AddTools(server, d, opts...))
	return server
}

// link is one way for a client to reach a server.
type link struct {
	name, revision string
	http           *mcp.StreamableHTTPOptions // nil for a pipe, which is what stdio is
}

var (
	stateless = &mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}

	newestPipe     = link{"pipe", newest, nil}
	olderStateless = link{"stateless", older, stateless}

	// twoWay are the links over which a server can ask a question, and a client can cancel.
	twoWay = []link{
		newestPipe, {"pipe", older, nil}, {"pipe", oldest, nil},
		{"stateless", newest, stateless}, {"stateful", older, &mcp.StreamableHTTPOptions{}},
	}
	allLinks = append([]link{olderStateless}, twoWay...)
)

func each(t *testing.T, links []link, test func(*testing.T, link)) {
	for _, l := range links {
		t.Run(l.name+" "+l.revision, func(t *testing.T) { test(t, l) })
	}
}

func (l link) connect(t *testing.T, server *mcp.Server, opts *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	if l.http != nil {
		return dial(t, &mcp.StreamableClientTransport{Endpoint: listen(t, handler(server, l.http))}, l.revision, opts)
	}
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), serverEnd, nil)
	require.NoError(t, err)
	return dial(t, clientEnd, l.revision, opts)
}

func handler(server *mcp.Server, opts *mcp.StreamableHTTPOptions) http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, opts)
}

func listen(t *testing.T, h http.Handler) (url string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func dial(t *testing.T, transport mcp.Transport, revision string, opts *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(implementation, opts).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	require.Equal(t, revision, session.InitializeResult().ProtocolVersion)
	return session
}

// withTokens takes bearer tokens of the form "USER,SCOPE,SCOPE".
var withTokens = auth.RequireBearerToken(func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	words := strings.Split(token, ",")
	return &auth.TokenInfo{UserID: words[0], Scopes: words[1:]}, nil
}, &auth.RequireBearerTokenOptions{AllowMissingExpiration: true})

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// bearing sends each request with the token that is current then.
func bearing(url string, token func() string) mcp.Transport {
	return &mcp.StreamableClientTransport{Endpoint: url, DisableStandaloneSSE: true, HTTPClient: &http.Client{
		Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
			r = r.Clone(r.Context())
			r.Header.Set("Authorization", "Bearer "+token())
			return http.DefaultTransport.RoundTrip(r)
		}),
	}}
}

func params(name, arguments string) *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)}
}

func call(t *testing.T, session *mcp.ClientSession, p *mcp.CallToolParams) *mcp.CallToolResult {
	t.Helper()
	result, err := session.CallTool(t.Context(), p)
	require.NoError(t, err)
	return result
}

func protocolError(t *testing.T, err error, code int64) jsonrpc.Error {
	t.Helper()
	var rpc *jsonrpc.Error
	require.ErrorAs(t, err, &rpc)
	require.Equal(t, code, rpc.Code)
	return *rpc
}

func text(t *testing.T, result *mcp.CallToolResult) string {
	t.Helper()
	require.Len(t, result.Content, 1)
	require.IsType(t, &mcp.TextContent{}, result.Content[0])
	return result.Content[0].(*mcp.TextContent).Text
}

func names(t *testing.T, session *mcp.ClientSession) (names []string) {
	t.Helper()
	for listed, err := range session.Tools(t.Context(), nil) {
		require.NoError(t, err)
		names = append(names, listed.Name)
	}
	return names
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

// journal is middleware that notes each call's tool and outcome.
type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) note(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	result, outcome := next(ctx), tool.Kind("ok")
	if result.Err != nil {
		outcome = result.Err.Kind
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, call.Name+" "+string(outcome))
	return result
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return strings.Join(j.lines, "; ")
}
