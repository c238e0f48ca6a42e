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
