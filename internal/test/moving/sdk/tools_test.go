package sdk

import (
	"context"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func handleGreet(ctx context.Context, _ *mcp.CallToolRequest, in Input) (*mcp.CallToolResult, Output, error) {
	out, err := Greet(ctx, in)
	return nil, out, err
}

func connect(t *testing.T, add func(*mcp.Server)) *mcp.ClientSession {
	server := mcp.NewServer(&mcp.Implementation{Name: "server"}, nil)
	add(server)
	near, far := mcp.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), far, nil)
	require.NoError(t, err)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "client"}, nil).Connect(t.Context(), near, nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	return session
}

func TestServesWhatTheHandlerDid(t *testing.T) {
	before := connect(t, func(server *mcp.Server) { mcp.AddTool(server, &mcp.Tool{Name: "greet"}, handleGreet) })
	after := connect(t, func(server *mcp.Server) {
		err := mcptool.AddTools(server, tool.NewDispatcher(NewTools()))
		require.NoError(t, err)
	})
	var tools []*mcp.Tool
	for _, session := range []*mcp.ClientSession{before, after} {
		list, err := session.ListTools(t.Context(), nil)
		require.NoError(t, err)
		tools = append(tools, list.Tools...)

		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "greet", Arguments: Input{"Ada"}})
		require.NoError(t, err)
		assert.Equal(t, map[string]any{"greeting": "Hello, Ada"}, result.StructuredContent)

		result, err = session.CallTool(t.Context(), &mcp.CallToolParams{Name: "greet", Arguments: Input{}})
		require.NoError(t, err)
		assert.True(t, result.IsError)
	}
	require.Len(t, tools, 2)
	assert.Equal(t, tools[0].InputSchema, tools[1].InputSchema)
}

func welcome(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: "Greet Ada."}}}}, nil
}

func names(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: "Ada"}}}, nil
}

func TestPromptsAndResourcesStayBesideTheTools(t *testing.T) {
	session := connect(t, func(server *mcp.Server) {
		require.NoError(t, mcptool.AddTools(server, tool.NewDispatcher(NewTools())))
		server.AddPrompt(&mcp.Prompt{Name: "welcome"}, welcome)
		server.AddResource(&mcp.Resource{Name: "names", URI: "file:///names.txt"}, names)
	})
	prompt, err := session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "welcome"})
	require.NoError(t, err)
	assert.Len(t, prompt.Messages, 1)
	resource, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "file:///names.txt"})
	require.NoError(t, err)
	assert.Equal(t, "Ada", resource.Contents[0].Text)
	list, err := session.ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Len(t, list.Tools, 1)
}
