package mcptool

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/tool"
)

// intercept handles the requests that reach no tool's handler.
func (a *adapter) intercept(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if list, ok := req.(*mcp.ListToolsRequest); ok {
			return a.list(ctx, method, list, next)
		}
		result, err := next(ctx, method, req)
		if call, ok := req.(*mcp.CallToolRequest); ok && isUnknownTool(err) {
			a.recordUnknown(ctx, call)
		}
		return result, err
	}
}

// list removes aliases, and the tools that the caller may not use, from a page of the server's list.
func (a *adapter) list(ctx context.Context, method string, req *mcp.ListToolsRequest, next mcp.MethodHandler) (mcp.Result, error) {
	caller, err := a.derive(ctx, req)
	if err != nil {
		return nil, err
	}
	allowed := map[string]bool{}
	for _, def := range a.dispatcher.Definitions(caller) {
		allowed[def.Name] = true
	}
	hidden := func(t *mcp.Tool) bool { return a.names[t.Name] && !allowed[t.Name] }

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
		if a.scoped {
			filtered.CacheScope = "private" // The SDK's default lets a gateway serve one caller's list to another.
		}
		return &filtered, nil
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

// isUnknownTool goes by the message, since the SDK has no other way to ask whether a server has a tool.
func isUnknownTool(err error) bool {
	e, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && e.Code == jsonrpc.CodeInvalidParams && strings.HasPrefix(e.Message, "unknown tool ")
}

// recordUnknown shows the call to the dispatcher's middleware. The client still
// gets the SDK's error, because the dispatcher's would overlook the server's other tools.
func (a *adapter) recordUnknown(ctx context.Context, req *mcp.CallToolRequest) {
	if a.names[req.Params.Name] {
		return // It was removed from the server, and must not run.
	}
	if ctx, err := a.derive(ctx, req); err == nil {
		a.dispatcher.Dispatch(ctx, tool.Call{Name: req.Params.Name})
	}
}
