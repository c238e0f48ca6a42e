package mcptool_test

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func whoami(ctx context.Context, _ []byte) (tool.Result, error) {
	return tool.TextResult("I am " + tool.Principal(ctx)), nil
}

// guarded has one open tool and one that needs a scope.
func guarded(t *testing.T) *tool.Dispatcher {
	return tool.NewDispatcher(dynamic(t, whoami,
		tool.Definition{Name: "open", Aliases: []string{"old_open"}},
		tool.Definition{Name: "secret", Aliases: []string{"former"}, Scopes: []string{"admin"}}))
}

func TestDefinitionOnTheWire(t *testing.T) {
	const input = `{"type":"object","properties":{"z":{"type":"integer","maximum":9007199254740993},"a":{"type":"string"}}}`
	server := serve(t, tool.NewDispatcher(dynamic(t, echo, tool.Definition{
		Name: "find", Title: "Find", Description: "Finds.", InputSchema: input, OutputSchema: `{"type":"integer"}`,
		ReadOnly: tool.Yes, OpenWorld: tool.No,
	}, tool.Definition{Name: "plain"})))

	// The SDK's client would decode the schemas into maps.
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost,
		listen(t, handler(server, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true})),
		strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)

	assert.Contains(t, string(body), input)
	assert.JSONEq(t, `{"jsonrpc":"2.0","id":1,"result":{"ttlMs":0,"cacheScope":"public","tools":[
		{"name":"find","title":"Find","description":"Finds.","inputSchema":`+input+`,
		 "outputSchema":{"type":"object","properties":{"result":{"type":"integer"}},"required":["result"],"additionalProperties":false},
		 "annotations":{"readOnlyHint":true,"idempotentHint":false,"openWorldHint":false}},
		{"name":"plain","inputSchema":{"type":"object","properties":{}}}]}}`, string(body))
}

func TestAliasesAndNoScopes(t *testing.T) {
	each(t, allLinks, func(t *testing.T, l link) {
		session := l.connect(t, serve(t, guarded(t)), nil)
		assert.Equal(t, []string{"open"}, names(t, session))
		assert.Equal(t, "I am ", text(t, call(t, session, params("old_open", `{}`))))

		denied := call(t, session, params("former", `{}`))
		assert.True(t, denied.IsError)
		assert.Equal(t, "You do not have permission to use former.", text(t, denied))
	})
}

func TestScopesFollowEachRequestsToken(t *testing.T) {
	each(t, allLinks, func(t *testing.T, l link) {
		if l.http == nil {
			return
		}
		var token atomic.Value
		token.Store("ada,admin")
		url := listen(t, withTokens(handler(serve(t, guarded(t)), l.http)))
		session := dial(t, bearing(url, func() string { return token.Load().(string) }), l.revision, nil)

		assert.Equal(t, []string{"open", "secret"}, names(t, session))
		assert.Equal(t, "I am ada", text(t, call(t, session, params("secret", `{}`))))

		token.Store("ada")
		assert.Equal(t, []string{"open"}, names(t, session))
		assert.True(t, call(t, session, params("secret", `{}`)).IsError)

		list, err := session.ListTools(t.Context(), nil)
		require.NoError(t, err)
		assert.Equal(t, "private", list.CacheScope)
	})
}

func TestScopesFromTheServersContext(t *testing.T) {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	ctx := tool.WithPrincipal(tool.WithScopes(t.Context(), "admin"), "ada")
	_, err := serve(t, guarded(t)).Connect(ctx, serverEnd, nil)
	require.NoError(t, err)
	assert.Equal(t, "I am ada", text(t, call(t, dial(t, clientEnd, newest, nil), params("secret", `{}`))))
}

func TestWithContext(t *testing.T) {
	derive := mcptool.WithContext(func(ctx context.Context, req mcp.Request) (context.Context, error) {
		if req.GetExtra().TokenInfo.UserID == "eve" {
			return nil, errors.New("account closed")
		}
		return tool.WithPrincipal(ctx, "derived"), nil
	})
	url := listen(t, withTokens(handler(serve(t, guarded(t), derive), stateless)))

	ada := dial(t, bearing(url, func() string { return "ada,admin" }), newest, nil)
	assert.Equal(t, "I am derived", text(t, call(t, ada, params("open", `{}`))))
	assert.Equal(t, []string{"open"}, names(t, ada), "the token's scopes no longer count")

	eve := dial(t, bearing(url, func() string { return "eve" }), newest, nil)
	_, err := eve.ListTools(t.Context(), nil)
	require.ErrorContains(t, err, "account closed")
	_, err = eve.CallTool(t.Context(), params("open", `{}`))
	require.ErrorContains(t, err, "account closed")
}

func TestOtherToolsKeepWorking(t *testing.T) {
	each(t, allLinks, func(t *testing.T, l link) {
		server := mcp.NewServer(implementation, nil)
		native := func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "native"}}}, nil, nil
		}
		mcp.AddTool(server, &mcp.Tool{Name: "before"}, native)
		require.NoError(t, mcptool.AddTools(server, guarded(t)))
		require.NoError(t, mcptool.AddTools(server, tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "second"}))))
		mcp.AddTool(server, &mcp.Tool{Name: "after"}, native)

		session := l.connect(t, server, nil)
		assert.Equal(t, []string{"after", "before", "open", "second"}, names(t, session))
		for name, want := range map[string]string{"before": "native", "after": "native", "open": "I am ", "second": "{}"} {
			assert.Equal(t, want, text(t, call(t, session, params(name, `{}`))))
		}
	})
}

func TestPagesHideNamesToo(t *testing.T) {
	server := mcp.NewServer(implementation, &mcp.ServerOptions{PageSize: 1})
	require.NoError(t, mcptool.AddTools(server, guarded(t)))
	session := newestPipe.connect(t, server, nil)

	first, err := session.ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, first.Tools, 1)
	cursor, err := base64.URLEncoding.DecodeString(first.NextCursor)
	require.NoError(t, err)
	assert.NotRegexp(t, "former|old_open|secret", string(cursor))
	assert.Equal(t, []string{"open"}, names(t, session))
}

func TestAddToolsRefuses(t *testing.T) {
	good := tool.Definition{Name: "good"}
	for want, c := range map[string]struct {
		def    tool.Definition
		option mcptool.Option
	}{
		"has 0 bytes":         {option: mcptool.WithApprovalKey(nil)},
		"needs at least 32":   {option: mcptool.WithApprovalKey([]byte("short"))},
		"WithContext needs":   {option: mcptool.WithContext(nil)},
		"WithSingleUse needs": {option: mcptool.WithSingleUse(nil)},
		`"type": "object"`:    {tool.Definition{InputSchema: `{"type":"array"}`}, mcptool.WithApprovalKey(key)},
	} {
		c.def.Name = "other"
		server := mcp.NewServer(implementation, nil)
		require.ErrorContains(t, mcptool.AddTools(server, tool.NewDispatcher(dynamic(t, echo, good, c.def)), c.option), want)
		assert.Empty(t, names(t, newestPipe.connect(t, server, nil)))
	}
}

func TestADefinitionThatTheSDKRefusesIsAnErrorAndChangesNothing(t *testing.T) {
	server := mcp.NewServer(implementation, nil)
	set := dynamic(t, echo, tool.Definition{Name: "fine"}, tool.Definition{Name: "tag", InputSchema: mcptest.BadHeaderSchema})
	assert.ErrorContains(t, mcptool.AddTools(server, tool.NewDispatcher(set)), "x-mcp-header")
	list, err := newestPipe.connect(t, server, nil).ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Empty(t, list.Tools)
}
