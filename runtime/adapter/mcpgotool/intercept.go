package mcpgotool

import (
	"context"
	"errors"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
)

// intercept handles the requests that reach no tool's handler.
func (r *Registration) intercept() {
	// A filter runs before paging, so no cursor spells out a hidden name. But it is also asked about the one tool
	// of each call, where an alias must pass and a denial is the dispatcher's. So a list of one is left to the hook.
	server.WithToolFilter(func(ctx context.Context, tools []mcp.Tool) []mcp.Tool {
		if len(tools) == 1 {
			return tools
		}
		return r.shown(ctx, tools)
	})(r.server)

	if r.server.GetHooks() == nil {
		server.WithHooks(&server.Hooks{})(r.server)
	}
	// Servers may share their hooks.
	ours := func(ctx context.Context) bool { return server.ServerFromContext(ctx) == r.server }
	r.server.GetHooks().AddAfterListTools(func(ctx context.Context, _ any, _ *mcp.ListToolsRequest, list *mcp.ListToolsResult) {
		if !ours(ctx) {
			return
		}
		if len(list.Tools) == 1 {
			list.Tools = r.shown(ctx, list.Tools)
		}
		if r.catalog.Load().Private() && server.IsModernRequest(ctx) {
			list.SetCacheHints(0, mcp.CacheScopePrivate)
		}
	})
	r.server.GetHooks().AddOnError(func(ctx context.Context, _ any, _ mcp.MCPMethod, message any, err error) {
		req, ok := message.(*mcp.CallToolRequest)
		if ok && ours(ctx) && errors.Is(err, server.ErrToolNotFound) && r.server.GetTool(req.Params.Name) == nil {
			r.catalog.Load().RecordUnknown(ctx, mcpserve.Request{Name: req.Params.Name, Meta: meta(req)})
		}
	})
}

// shown makes a list the caller's own: no aliases, only the tools that it is shown, and its enum values.
func (r *Registration) shown(ctx context.Context, tools []mcp.Tool) []mcp.Tool {
	view, kept := r.catalog.Load().View(ctx), make([]mcp.Tool, 0, len(tools))
	for _, t := range tools {
		if _, deleted := r.deleted.Load(t.Name); view.Hides(t.Name) || deleted && r.server.GetTool(t.Name) == nil {
			continue
		}
		if def := view.Variant(t.Name); def != nil {
			t.Description, t.RawInputSchema = def.Description, []byte(def.InputSchema)
		}
		kept = append(kept, t)
	}
	return kept
}
