package mcpgotool_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcpgotool"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	newest = "2026-07-28"
	older  = "2025-11-25"
)

// echoing returns tools that answer with their arguments.
func echoing(t *testing.T, defs ...tool.Definition) (all tool.Set) {
	t.Helper()
	for _, def := range defs {
		set, err := tool.Dynamic(def, func(_ context.Context, arguments []byte) (tool.Result, error) { return tool.JSONResult(arguments), nil })
		require.NoError(t, err)
		all, err = tool.Join(all, set)
		require.NoError(t, err)
	}
	return all
}

func serve(t *testing.T, d *tool.Dispatcher, opts ...server.ServerOption) *server.MCPServer {
	t.Helper()
	s := server.NewMCPServer("test", "1.0.0", opts...)
	require.NoError(t, mcpgotool.AddTools(s, d))
	return s
}

// link is one way for a client to reach a server.
type link struct {
	transport, revision string
	caller              func(context.Context) context.Context // may be nil
}

var links = []link{{"stdio", newest, nil}, {"stdio", older, nil}, {"http", newest, nil}, {"http", older, nil}}

func each(t *testing.T, test func(*testing.T, link)) {
	for _, l := range links {
		t.Run(l.transport+" "+l.revision, func(t *testing.T) { test(t, l) })
	}
}

func (l link) derive(ctx context.Context) context.Context {
	if l.caller == nil {
		return ctx
	}
	return l.caller(ctx)
}

func (l link) open(t *testing.T, s *server.MCPServer) transport.Interface {
	if l.transport != "stdio" {
		var opts []server.StreamableHTTPOption
		if l.transport == "stateless" {
			opts = append(opts, server.WithStateLess(true))
		}
		web := httptest.NewServer(server.NewStreamableHTTPServer(s, append(opts,
			server.WithHTTPContextFunc(func(ctx context.Context, _ *http.Request) context.Context { return l.derive(ctx) }))...))
		t.Cleanup(web.Close)
		overHTTP, err := transport.NewStreamableHTTP(web.URL)
		require.NoError(t, err)
		return overHTTP
	}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	stdio := server.NewStdioServer(s)
	stdio.SetContextFunc(l.derive)
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = stdio.Listen(t.Context(), serverIn, serverOut)
		serverOut.Close()
	}()
	t.Cleanup(func() { clientIn.Close(); <-done })
	return transport.NewIO(clientIn, clientOut, io.NopCloser(strings.NewReader("")))
}

func (l link) connect(t *testing.T, s *server.MCPServer, opts ...client.ClientOption) *client.Client {
	t.Helper()
	c := client.NewClient(l.open(t, s), append(opts, client.WithProtocolVersion(l.revision))...)
	require.NoError(t, c.Start(t.Context()))
	t.Cleanup(func() { c.Close() })
	hello, err := c.Initialize(t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "test", Version: "1"}}})
	require.NoError(t, err)
	require.Equal(t, l.revision, hello.ProtocolVersion)
	return c
}

// user answers a client's questions.
type user func(question string) mcp.ElicitationResponseAction

func (u user) Elicit(_ context.Context, req mcp.ElicitationRequest) (*mcp.ElicitationResult, error) {
	return &mcp.ElicitationResult{ElicitationResponse: mcp.ElicitationResponse{Action: u(req.Params.Message)}}, nil
}

func request(name, arguments string) mcp.CallToolRequest {
	return mcp.CallToolRequest{Params: mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)}}
}

func call(t *testing.T, c *client.Client, name, arguments string) *mcp.CallToolResult {
	t.Helper()
	result, err := c.CallTool(t.Context(), request(name, arguments))
	require.NoError(t, err)
	return result
}

func text(t *testing.T, result *mcp.CallToolResult) string {
	t.Helper()
	require.Len(t, result.Content, 1)
	return mcp.GetTextFromContent(result.Content[0])
}

func names(t *testing.T, c *client.Client) (names []string) {
	t.Helper()
	list, err := c.ListTools(t.Context(), mcp.ListToolsRequest{})
	require.NoError(t, err)
	for _, listed := range list.Tools {
		names = append(names, listed.Name)
	}
	return names
}

// raw returns the JSON of the server's response to a request of the newest revision. members are those of its params.
func raw(ctx context.Context, t *testing.T, s *server.MCPServer, method string, members ...string) string {
	t.Helper()
	members = append(members, `"_meta":{"io.modelcontextprotocol/protocolVersion":"`+newest+`","io.modelcontextprotocol/clientCapabilities":{}}`)
	data, err := json.Marshal(s.HandleMessage(ctx, []byte(`{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":{`+strings.Join(members, ",")+`}}`)))
	require.NoError(t, err)
	return string(data)
}
