package mcpgo

import (
	"encoding/json"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcpgotool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestServesWhatTheBuilderDid(t *testing.T) {
	before := mcp.NewTool("draw", mcp.WithInteger("side",
		mcp.Description("The length of a side, in pixels."), mcp.Min(1), mcp.Max(512), mcp.DefaultNumber(64)))

	s := server.NewMCPServer("server", "1.0.0")
	err := mcpgotool.AddTools(s, tool.NewDispatcher(NewTools()))
	require.NoError(t, err)
	encoded := func(value any) string {
		data, err := json.Marshal(value)
		require.NoError(t, err)
		return string(data)
	}
	var after mcp.Tool
	require.NoError(t, json.Unmarshal([]byte(encoded(s.GetTool("draw").Tool)), &after))
	assert.JSONEq(t, encoded(before.InputSchema.Properties), encoded(after.InputSchema.Properties))

	call := func(arguments string) string {
		return encoded(s.HandleMessage(t.Context(), []byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"draw","arguments":`+arguments+`}}`)))
	}
	assert.Contains(t, call(`{}`), `{"type":"image","data":"iVBOR`)
	assert.Contains(t, call(`{}`), `64 pixels wide`)
	assert.Contains(t, call(`{"side":513}`), `"isError":true`)
}
