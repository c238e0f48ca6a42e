package mcptool_test

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestEachCallerGetsItsOwnEnumValues(t *testing.T) {
	url := listen(t, withTokens(handler(serve(t, tool.NewDispatcher(mcptest.NewTools())), stateless)))
	for _, users := range [][2]string{{"ada", "bob"}, {"bob", "ada"}} {
		own, others := users[0]+"-north", users[1]+"-north"
		session := dial(t, bearing(url, func() string { return users[0] }), newest, nil)
		list, err := session.ListTools(t.Context(), nil)
		require.NoError(t, err)
		assert.Contains(t, asJSON(t, list), `"enum":["`+own+`"]`)
		assert.NotContains(t, asJSON(t, list), others)
		assert.Equal(t, "private", list.CacheScope, "though no tool has a scope")

		assert.False(t, call(t, session, params("book_pickup", `{"depot":"`+own+`"}`)).IsError)
		assert.True(t, call(t, session, params("book_pickup", `{"depot":"`+others+`"}`)).IsError)
	}
}

func TestOnDemand(t *testing.T) {
	const object = `{"type":"object"}`
	d := tool.NewDispatcher(dynamic(t, echo,
		tool.Definition{Name: "ping"},
		tool.Definition{Name: "pay_bill", Description: "Pays a bill.", Groups: []string{"money"}, NeedsApproval: true, OutputSchema: object},
		tool.Definition{Name: "void_bill", Description: "Voids a bill.", Groups: []string{"treasury"}, Scopes: []string{"admin"}},
	), tool.OnDemand(func(def tool.Definition) bool { return def.Name != "ping" }))
	url := listen(t, withTokens(handler(serve(t, d), stateless)))
	questions := make(chan string, 2)
	as := func(token string) *mcp.ClientSession {
		return dial(t, bearing(url, func() string { return token }), newest, answering("accept", questions))
	}
	for token, mayVoid := range map[string]bool{"ada,admin": true, "eve": false} {
		session := as(token)
		assert.Equal(t, []string{"call_tool", "ping", "search_tools"}, names(t, session))
		list, err := session.ListTools(t.Context(), nil)
		require.NoError(t, err)
		assert.Equal(t, "private", list.CacheScope)
		assert.Equal(t, mayVoid, strings.Contains(asJSON(t, list), "treasury"), "search_tools names the caller's groups")

		found := call(t, session, params("search_tools", `{"query":"bill"}`))
		assert.False(t, found.IsError)
		assert.Contains(t, text(t, found), "pay_bill")
		assert.Equal(t, mayVoid, strings.Contains(asJSON(t, found), "void_bill"))
		assert.Equal(t, mayVoid, !call(t, session, params("call_tool", `{"name":"void_bill"}`)).IsError)
	}

	// One of these is too long for the state to hold.
	for _, arguments := range []string{`{"euros":5}`, `{"note":"` + strings.Repeat("x", 20<<10) + `"}`} {
		result := call(t, as("eve"), params("call_tool", `{"name":"pay_bill","arguments":`+arguments+`}`))
		assert.Equal(t, "Allow pay_bill to run?\n\npay_bill "+arguments, receive(t, questions))
		assert.Equal(t, arguments, text(t, result))
		assert.Nil(t, result.StructuredContent, "call_tool has no output schema")
	}
	assert.NotNil(t, call(t, as("eve"), params("pay_bill", `{}`)).StructuredContent, "a hidden tool can be called by name")
}
