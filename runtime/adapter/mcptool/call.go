package mcptool

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
	"github.com/toolgen/toolgen/runtime/tool"
)

func (r *Registration) handler(catalog *mcpserve.Catalog) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if f, ok := ctx.Value(forwardedKey{}).(forwarded); ok && f.session == req.Session && catalog.Find(f.alias) == catalog.Find(req.Params.Name) {
			req = renamed(req, f.alias)
		}
		ctx, err := r.derive(ctx, req)
		if err != nil {
			return nil, err
		}
		call := mcpserve.Request{
			Name: req.Params.Name, Arguments: req.Params.Arguments, Meta: req.Params.Meta, Revision: req.ProtocolVersion(),
			State: req.Params.RequestState, Client: client{req}, Progress: progress(ctx, req),
			Serves: func(name string) bool { return r.serves(ctx, req, name) },
		}
		for _, id := range mcpserve.FormIDs {
			if answer, ok := req.Params.InputResponses[id].(*mcp.ElicitResult); ok {
				call.Action = mcpserve.ActionOf(answer.Action, answer.Content)
			}
		}
		return convert(catalog.Call(ctx, call))
	}
}

type forwardedKey struct{}

// forwarded is the name by which a session called a tool.
type forwarded struct {
	session *mcp.ServerSession
	alias   string
}

// forward handles an alias by calling its tool through the server, which alone knows whether that has been removed.
func (r *Registration) forward(name string) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx = context.WithValue(ctx, forwardedKey{}, forwarded{req.Session, req.Params.Name})
		result, err := r.inner(ctx, "tools/call", renamed(req, name))
		if isUnknownTool(err) {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("unknown tool %q", req.Params.Name)}
		}
		called, _ := result.(*mcp.CallToolResult)
		return called, err
	}
}

func renamed(req *mcp.CallToolRequest, name string) *mcp.CallToolRequest {
	other, params := *req, *req.Params
	params.Name, other.Params = name, &params
	return &other
}

func progress(ctx context.Context, req *mcp.CallToolRequest) func(tool.Progress) {
	token := req.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	return func(p tool.Progress) {
		// A lost report is no reason to fail the call.
		_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: token, Progress: p.Done, Total: p.Total, Message: p.Message,
		})
	}
}

// client is the sender of a request.
type client struct{ req *mcp.CallToolRequest }

// CanElicit follows the protocol in reading a capability that names no mode as "form".
func (c client) CanElicit(context.Context) bool {
	can := c.req.ClientCapabilities()
	return can != nil && can.Elicitation != nil && (can.Elicitation.Form != nil || can.Elicitation.URL == nil)
}

// From this revision on, a server asks in its result, and a request names its tool in a header.
const statelessRevision = "2026-07-28"

func (c client) Repeats(context.Context) bool { return c.req.ProtocolVersion() >= statelessRevision }

func (c client) Elicit(ctx context.Context, question string) (action string, err error) {
	answer, err := c.req.Session.Elicit(ctx, form(question))
	if err != nil {
		return "", err
	}
	return mcpserve.ActionOf(answer.Action, answer.Content), nil
}

func form(question string) *mcp.ElicitParams {
	return &mcp.ElicitParams{Mode: "form", Message: question, RequestedSchema: json.RawMessage(mcpserve.FormSchema)}
}
