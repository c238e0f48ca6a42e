package mcpgotool_test

import (
	"context"
	"encoding/base64"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcpgotool"
	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

var (
	open   = tool.Definition{Name: "open", Aliases: []string{"old_open"}}
	secret = tool.Definition{Name: "secret", Scopes: []string{"admin"}}
)

func asAdmin(ctx context.Context) context.Context { return tool.WithScopes(ctx, "admin") }

func native(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText("native"), nil
}

func TestOneToolAtATime(t *testing.T) {
	each(t, func(t *testing.T, l link) {
		s := server.NewMCPServer("test", "1.0.0")
		s.AddTool(mcp.NewTool("stays"), native)
		s.AddTool(mcp.NewTool("open"), native)
		require.NoError(t, mcpgotool.AddTools(s, tool.NewDispatcher(echoing(t, open, secret))))
		require.NoError(t, mcpgotool.AddTools(s, tool.NewDispatcher(echoing(t, tool.Definition{Name: "second"}))))

		c := l.connect(t, s)
		assert.Equal(t, []string{"open", "second", "stays"}, names(t, c))
		for name, want := range map[string]string{
			"stays": "native", "open": "{}", "old_open": "{}", "second": "{}", "secret": "You do not have permission to use secret.",
		} {
			assert.Equal(t, want, text(t, call(t, c, name, `{}`)))
		}
	})
}

func TestScopesComeFromTheContext(t *testing.T) {
	each(t, func(t *testing.T, l link) {
		assert.Empty(t, names(t, l.connect(t, serve(t, tool.NewDispatcher(echoing(t, secret))))), "a list of one is filtered too")
		l.caller = asAdmin
		c := l.connect(t, serve(t, tool.NewDispatcher(echoing(t, secret))))
		assert.Equal(t, []string{"secret"}, names(t, c))
		assert.Equal(t, "{}", text(t, call(t, c, "secret", `{}`)))
	})
}

func TestScopedListIsNeverShared(t *testing.T) {
	shared := server.WithCacheHints(60_000, mcp.CacheScopePublic)
	assert.Contains(t, raw(t.Context(), t, serve(t, tool.NewDispatcher(echoing(t, open)), shared), "tools/list"), `"cacheScope":"public"`)
	assert.Contains(t, raw(t.Context(), t, serve(t, tool.NewDispatcher(echoing(t, secret)), shared), "tools/list"), `"cacheScope":"private"`)
}

func TestCursorNamesNoHiddenTool(t *testing.T) {
	set := echoing(t, open, secret, tool.Definition{Name: "track"}, tool.Definition{Name: "weigh"})
	c := links[0].connect(t, serve(t, tool.NewDispatcher(set), server.WithPaginationLimit(2)))
	page, err := c.ListToolsByPage(t.Context(), mcp.ListToolsRequest{})
	require.NoError(t, err)
	assert.EqualValues(t, base64.StdEncoding.EncodeToString([]byte("track")), page.NextCursor)
}

func TestServersMayShareHooks(t *testing.T) {
	hooks := server.WithHooks(&server.Hooks{})
	serve(t, tool.NewDispatcher(echoing(t, secret)), hooks)
	s := server.NewMCPServer("other", "1.0.0", hooks)
	s.AddTool(mcp.NewTool("secret"), native)
	assert.Equal(t, []string{"secret"}, names(t, links[0].connect(t, s)))
}

func TestDefinitionOnTheWire(t *testing.T) {
	const input = `{"type":"object","properties":{"z":{"type":"integer","maximum":9007199254740993},"a":{"type":"string"}}}`
	s := server.NewMCPServer("test", "1.0.0")
	require.NoError(t, mcpgotool.AddTools(s, tool.NewDispatcher(echoing(t, tool.Definition{
		Name: "find", Title: "Find", Description: "Finds.", InputSchema: input, OutputSchema: `{"type":"object"}`,
		ReadOnly: tool.Yes, OpenWorld: tool.No, Meta: `{"id":9007199254740993}`,
	})), mcpgotool.WithIcons(func(tool.Definition) []mcp.Icon { return []mcp.Icon{{Src: "https://shop.example/find.png"}} })))

	assert.Contains(t, raw(t.Context(), t, s, "tools/list"), `[{"_meta":{"id":9007199254740993},"annotations":{"readOnlyHint":true,"openWorldHint":false},`+
		`"description":"Finds.","icons":[{"src":"https://shop.example/find.png"}],"inputSchema":`+input+
		`,"name":"find","outputSchema":{"type":"object"},"title":"Find"}]`)
}

func TestAliasGoesWithItsTool(t *testing.T) {
	s := serve(t, tool.NewDispatcher(echoing(t, open)))
	s.DeleteTools("open")
	assert.Contains(t, raw(t.Context(), t, s, "tools/call", `"name":"old_open"`), `"code":-32602,"message":"tool 'old_open' not found"`)
}

func TestReplace(t *testing.T) {
	s := server.NewMCPServer("test", "1.0.0")
	registration, err := mcpgotool.Register(s, tool.NewDispatcher(echoing(t, open)))
	require.NoError(t, err)
	c := link{"stdio", older, nil}.connect(t, s)
	told := make(chan string, 10)
	c.OnNotification(func(n mcp.JSONRPCNotification) { told <- n.Method })
	assert.Equal(t, []string{"open"}, names(t, c))

	require.NoError(t, registration.Replace(tool.NewDispatcher(echoing(t, secret, tool.Definition{Name: "new"}))))
	select {
	case method := <-told:
		assert.Equal(t, mcp.MethodNotificationToolsListChanged, method)
	case <-time.After(time.Minute):
		require.FailNow(t, "the client was not told")
	}
	assert.Equal(t, []string{"new"}, names(t, c))
	_, err = c.CallTool(t.Context(), request("old_open", `{}`))
	require.ErrorContains(t, err, "not found")

	s.AddTool(mcp.NewTool("open"), native)
	assert.Equal(t, []string{"new", "open"}, names(t, c), "the name is free again")
}

func TestNoListLeaksDuringReplace(t *testing.T) {
	var registration *mcpgotool.Registration
	// An earlier filter runs after the server has made its list.
	s := server.NewMCPServer("test", "1.0.0", server.WithToolFilter(func(_ context.Context, tools []mcp.Tool) []mcp.Tool {
		for range 2 {
			assert.NoError(t, registration.Replace(tool.NewDispatcher(echoing(t, open))))
		}
		return tools
	}))
	registration, err := mcpgotool.Register(s, tool.NewDispatcher(echoing(t, open, secret)))
	require.NoError(t, err)
	assert.NotContains(t, raw(t.Context(), t, s, "tools/list"), "secret")
}

func TestEachCallerGetsItsOwnEnumValues(t *testing.T) {
	s := serve(t, tool.NewDispatcher(mcptest.NewTools()), server.WithCacheHints(60_000, mcp.CacheScopePublic))
	for _, users := range [][2]string{{"ada", "bob"}, {"bob", "ada"}} {
		list := raw(tool.WithPrincipal(t.Context(), users[0]), t, s, "tools/list")
		assert.Contains(t, list, `"enum":["`+users[0]+`-north"]`)
		assert.NotContains(t, list, users[1]+"-north")
		assert.Contains(t, list, `"cacheScope":"private"`)
	}
}

func TestOnDemand(t *testing.T) {
	hidden := tool.Definition{Name: "secret", Groups: []string{"treasury"}, Scopes: []string{"admin"}}
	s := serve(t, tool.NewDispatcher(echoing(t, open, hidden), tool.OnDemand(nil)))
	assert.Contains(t, raw(asAdmin(t.Context()), t, s, "tools/list"), "treasury")
	assert.NotContains(t, raw(t.Context(), t, s, "tools/list"), "treasury")

	c := links[0].connect(t, s)
	assert.Equal(t, []string{"call_tool", "search_tools"}, names(t, c))
	assert.Contains(t, text(t, call(t, c, "search_tools", `{"query":"open"}`)), `"name":"open"`)
	assert.Equal(t, `{"a":1}`, text(t, call(t, c, "call_tool", `{"name":"open","arguments":{"a":1}}`)))
}

func TestCallToolCannotReachADeletedTool(t *testing.T) {
	s := serve(t, tool.NewDispatcher(echoing(t, open), tool.OnDemand(nil)))
	s.DeleteTools("open")
	c := links[0].connect(t, s)
	for _, name := range []string{"open", "old_open"} {
		assert.Contains(t, text(t, call(t, c, "call_tool", `{"name":"`+name+`"}`)), "no longer")
	}
}

func TestADefinitionThatTheSDKRefusesIsAnErrorAndChangesNothing(t *testing.T) {
	s := server.NewMCPServer("test", "1.0.0")
	set := echoing(t, tool.Definition{Name: "fine"}, tool.Definition{Name: "tag", InputSchema: mcptest.BadHeaderSchema})
	assert.ErrorContains(t, mcpgotool.AddTools(s, tool.NewDispatcher(set)), "x-mcp-header")
	assert.Empty(t, s.ListTools())
}
