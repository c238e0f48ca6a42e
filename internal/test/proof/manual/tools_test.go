package manual

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestCalls(t *testing.T) {
	d := tool.NewDispatcher(NewTools(), tool.Exact())
	for _, c := range []struct{ name, arguments, want string }{
		{ToolOpenTicket, `{"title":"a"}`, `{"title":"a","priority":3,"team":"triage"}`},
		{ToolOpenTicket, `{"title":"a","tags":null,"priority":null,"team":null}`, `{"title":"a","priority":3,"team":null}`},
		{ToolArea, `{"shape":{"kind":"right_triangle","legs":[3,4]}}`, `6`},
		{ToolSearch, `{"text":"a"}`, `{"text":"a","limit":10}`},
	} {
		assert.Equal(t, c.want, d.Dispatch(t.Context(), tool.Call{Name: c.name, Arguments: []byte(c.arguments)}).Text())
	}
}

func TestGuards(t *testing.T) {
	d, ctx := tool.NewDispatcher(NewTools()), tool.WithPrincipal(t.Context(), "acme")
	wire := func(cents string) tool.Result {
		return d.Dispatch(ctx, tool.Call{Name: ToolWire, Arguments: []byte(`{"amounts":[{"cents":` + cents + `}],"code":"123456"}`)})
	}
	assert.JSONEq(t, `{"tenant":"acme","amounts":[{"cents":5}]}`, wire("5").Text())
	assert.Contains(t, wire("-5").Text(), "/amounts/0/cents: must not be negative")
	large := wire("999999")
	require.NotNil(t, large.Pending)
	assert.Regexp(t, `^wire \{"amounts":\[\{"cents":999999\}\],"code":"secret:[\w-]{16}"\}$`, large.Pending.Display())
}

func TestTagsBecomeKeywords(t *testing.T) {
	definitions := tool.NewDispatcher(NewTools()).Definitions(t.Context())
	search := definitions[len(definitions)-1]
	require.Equal(t, ToolSearch, search.Name)
	assert.JSONEq(t, `{"type":"object","properties":{
		"text":{"type":"string","description":"words to look for, in any order"},
		"limit":{"type":"integer","description":"How many hits","minimum":1,"default":10},
		"sort":{"type":"string","description":"The order","enum":["new","top"]}
	},"required":["text"],"additionalProperties":false}`, search.InputSchema)
}
