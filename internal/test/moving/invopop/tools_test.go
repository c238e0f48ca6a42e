package invopop

import (
	"encoding/json"
	"testing"

	"github.com/invopop/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestHasTheReflectorsSchema(t *testing.T) {
	reflector := jsonschema.Reflector{RequiredFromJSONSchemaTags: true, DoNotReference: true, Anonymous: true}
	schema := reflector.Reflect(Query{})
	schema.Version = ""
	want, err := json.Marshal(schema)
	require.NoError(t, err)
	assert.JSONEq(t, string(want), tool.NewDispatcher(NewTools()).Definitions(t.Context())[0].InputSchema)
}

func TestCalls(t *testing.T) {
	d := tool.NewDispatcher(NewTools(), tool.Exact())
	for _, c := range []struct{ name, arguments, want string }{
		{ToolSearch, `{"text":"a"}`, `{"text":"a","limit":10,"sort":""}`},
		{ToolCount, `{"labels":"a"}`, `1`},
		{ToolCount, `{"labels":["a","b"]}`, `2`},
	} {
		assert.Equal(t, c.want, d.Dispatch(t.Context(), tool.Call{Name: c.name, Arguments: []byte(c.arguments)}).Text())
	}
}
