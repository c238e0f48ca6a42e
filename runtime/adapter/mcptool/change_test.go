package mcptool_test

import (
	"context"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func register(t *testing.T, d *tool.Dispatcher) (*mcp.Server, *mcptool.Registration) {
	t.Helper()
	server := mcp.NewServer(implementation, nil)
	registration, err := mcptool.Register(server, d)
	require.NoError(t, err)
	return server, registration
}

func TestAliasGoesWithItsTool(t *testing.T) {
	for _, removed := range []string{"open", "old_open"} {
		server := serve(t, guarded(t))
		server.RemoveTools(removed)
		_, err := newestPipe.connect(t, server, nil).CallTool(t.Context(), params("old_open", `{}`))
		assert.Equal(t, `unknown tool "old_open"`, protocolError(t, err, jsonrpc.CodeInvalidParams).Message)
	}
}

func TestReplace(t *testing.T) {
	each(t, twoWay, func(t *testing.T, l link) {
		server, registration := register(t, guarded(t))
		changed := make(chan struct{}, 10)
		session := l.connect(t, server, &mcp.ClientOptions{
			ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed <- struct{}{} },
		})
		assert.Equal(t, []string{"open"}, names(t, session))

		next := tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "secret"}, tool.Definition{Name: "new", Scopes: []string{"admin"}}))
		replaceUntil(t, registration, next, changed)
		assert.Equal(t, []string{"secret"}, names(t, session))
		assert.Equal(t, "{}", text(t, call(t, session, params("secret", `{}`))))
		for _, gone := range []string{"open", "old_open", "former"} {
			_, err := session.CallTool(t.Context(), params(gone, `{}`))
			protocolError(t, err, jsonrpc.CodeInvalidParams)
		}

		require.Error(t, registration.Replace(tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "bad", InputSchema: `{}`}))))
		assert.Equal(t, []string{"secret"}, names(t, session))
	})
}

// replaceUntil repeats, because a client subscribes to changes in the background.
func replaceUntil(t *testing.T, registration *mcptool.Registration, d *tool.Dispatcher, changed <-chan struct{}) {
	t.Helper()
	for range 300 {
		require.NoError(t, registration.Replace(d))
		select {
		case <-changed:
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
	require.FailNow(t, "the client was not told")
}

func TestQuestionOutlastsReplace(t *testing.T) {
	pay := tool.Definition{Name: "pay", NeedsApproval: true}
	server, registration := register(t, tool.NewDispatcher(dynamic(t, echo, pay)))
	session := newestPipe.connect(t, server, byHand)
	same, changed := answer(t, session, "pay", `{}`, "accept"), answer(t, session, "pay", `{}`, "accept")

	require.NoError(t, registration.Replace(tool.NewDispatcher(dynamic(t, whoami, pay))))
	assert.Equal(t, "I am ", text(t, call(t, session, same)))

	pay.InputSchema = `{"type":"object","properties":{"euros":{"type":"integer","default":900}}}`
	require.NoError(t, registration.Replace(tool.NewDispatcher(dynamic(t, whoami, pay))))
	assertDenied(t, call(t, session, changed), "has changed")
}

func TestNoListLeaksDuringReplace(t *testing.T) {
	scoped := func(name string) *tool.Dispatcher {
		return tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: name, Scopes: []string{"admin"}}))
	}
	both := []*tool.Dispatcher{scoped("a"), scoped("b")}
	server, registration := register(t, both[0])
	session := newestPipe.connect(t, server, nil)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := range 2000 {
			assert.NoError(t, registration.Replace(both[i%2]))
		}
	}()
	for range 200 {
		assert.Empty(t, names(t, session))
	}
	<-done
}

func TestIconsAndMeta(t *testing.T) {
	icons := mcptool.WithIcons(func(def tool.Definition) []mcp.Icon {
		return []mcp.Icon{{Source: "https://shop.example/" + def.Name + ".png"}}
	})
	d := tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "chart", Meta: `{"ui":{"resourceUri":"ui://chart"}}`}))
	list, err := newestPipe.connect(t, serve(t, d, icons), nil).ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.JSONEq(t, `[{"name":"chart","inputSchema":{"type":"object","properties":{}},
		"_meta":{"ui":{"resourceUri":"ui://chart"}},"icons":[{"src":"https://shop.example/chart.png"}]}]`, asJSON(t, list.Tools))
}

func TestCallToolCannotReachARemovedTool(t *testing.T) {
	each(t, twoWay, func(t *testing.T, l link) {
		var log journal
		set := dynamic(t, echo, tool.Definition{Name: "pay", Aliases: []string{"old_pay"}}, tool.Definition{Name: "stays"})
		server := mcp.NewServer(implementation, &mcp.ServerOptions{PageSize: 1})
		require.NoError(t, mcptool.AddTools(server, tool.NewDispatcher(set, tool.OnDemand(nil), tool.Use(log.note))))
		server.RemoveTools("pay")
		session := l.connect(t, server, nil)
		for _, name := range []string{"pay", "old_pay", "stays"} {
			assert.Equal(t, name != "stays", call(t, session, params("call_tool", `{"name":"`+name+`"}`)).IsError, name)
		}
		assert.Equal(t, "pay unknown_tool; pay unknown_tool; stays ok", log.String())

		found := text(t, call(t, session, params("search_tools", `{"query":"pay stays"}`)))
		assert.Contains(t, found, "stays")
		assert.NotContains(t, found, "pay")
	})
}

func TestAnAnswerCannotRunARemovedTool(t *testing.T) {
	server := serve(t, tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "pay", NeedsApproval: true}), tool.OnDemand(nil)))
	session := newestPipe.connect(t, server, byHand)
	accepted := answer(t, session, "call_tool", `{"name":"pay"}`, "accept")
	server.RemoveTools("pay")
	assert.Contains(t, text(t, call(t, session, accepted)), "no longer")
}
