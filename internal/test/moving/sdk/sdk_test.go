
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
