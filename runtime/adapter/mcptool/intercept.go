package mcptool

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
)

// intercept handles the requests that reach no tool's handler.
func (r *Registration) intercept(next mcp.MethodHandler) mcp.MethodHandler {
	r.inner = next
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if list, ok := req.(*mcp.ListToolsRequest); ok {
			return r.list(ctx, method, list, next)
		}
		result, err := next(ctx, method, req)
		if call, ok := req.(*mcp.CallToolRequest); ok && isUnknownTool(err) {
			if ctx, err := r.derive(ctx, req); err == nil {
				r.catalog.Load().RecordUnknown(ctx, mcpserve.Request{Name: call.Params.Name, Meta: call.Params.Meta})
			}
		}
		return result, err
	}
}

// list makes a page of the server's list the caller's own: no aliases, only the tools that it is shown, and its enum values.
func (r *Registration) list(ctx context.Context, method string, req *mcp.ListToolsRequest, next mcp.MethodHandler) (mcp.Result, error) {
	caller, err := r.derive(ctx, req)
	if err != nil {
		return nil, err
	}
	catalog, view := r.lockView(caller)
	defer r.replacing.RUnlock()
	hidden := func(t *mcp.Tool) bool { return view.Hides(t.Name) }

	tools := []*mcp.Tool{}
	for {
		result, err := next(ctx, method, req)
		page, ok := result.(*mcp.ListToolsResult)
		if err != nil || !ok {
			return result, err
		}
		tools = append(tools, page.Tools...)
		// A cursor spells out the last tool of its page, so read on until that is one the caller may see.
		if page.NextCursor != "" && len(page.Tools) > 0 && hidden(tools[len(tools)-1]) {
			req = withCursor(req, page.NextCursor)
			continue
		}
		filtered := *page
		filtered.Tools = slices.DeleteFunc(tools, hidden)
		for i, t := range filtered.Tools {
			if def := view.Variant(t.Name); def != nil {
				variant := *t
				variant.Description, variant.InputSchema = def.Description, json.RawMessage(def.InputSchema)
				filtered.Tools[i] = &variant
			}
		}
		if catalog.Private() {
			filtered.CacheScope = "private" // The SDK's default lets a gateway serve one caller's list to another.
		}
		return &filtered, nil
	}
}

// lockView returns with r.replacing locked for reading. It is not locked while the application looks up enum values, which may take long.
func (r *Registration) lockView(ctx context.Context) (*mcpserve.Catalog, mcpserve.View) {
	for {
		catalog := r.catalog.Load()
		view := catalog.View(ctx)
		r.replacing.RLock()
		if catalog == r.catalog.Load() {
			return catalog, view
		}
		r.replacing.RUnlock()
	}
}

func withCursor(req *mcp.ListToolsRequest, cursor string) *mcp.ListToolsRequest {
	next := *req
	next.Params = &mcp.ListToolsParams{Cursor: cursor}
	if req.Params != nil {
		next.Params.Meta = req.Params.Meta
	}
	return &next
}

// serves reads the server's whole list, which is the only way to ask it for a tool without calling that.
func (r *Registration) serves(ctx context.Context, call *mcp.CallToolRequest, name string) bool {
	req := &mcp.ListToolsRequest{Session: call.Session, Extra: call.Extra, Params: &mcp.ListToolsParams{Meta: call.Params.Meta}}
	for {
		result, err := r.inner(ctx, "tools/list", req)
		page, ok := result.(*mcp.ListToolsResult)
		switch {
		case err != nil || !ok:
			return false
		case slices.ContainsFunc(page.Tools, func(t *mcp.Tool) bool { return t.Name == name }):
			return true
		case page.NextCursor == "":
			return false
		}
		req = withCursor(req, page.NextCursor)
	}
}

// isUnknownTool goes by the message, since the SDK gives that error no code of its own.
func isUnknownTool(err error) bool {
	e, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && e.Code == jsonrpc.CodeInvalidParams && strings.HasPrefix(e.Message, "unknown tool ")
}
