package mcpgotool

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
	"github.com/toolgen/toolgen/runtime/tool"
)

// handler serves the tool of that name, and its aliases for as long as the server has the tool.
func (r *Registration) handler(catalog *mcpserve.Catalog, name string) server.ToolHandlerFunc {
	serves := func(name string) bool { return r.server.GetTool(name) != nil }
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if req.Params.Name != name && !serves(name) {
			return nil, server.NewHandlerError(protocolError{Code: mcp.INVALID_PARAMS, Message: fmt.Sprintf("tool '%s' not found", req.Params.Name)})
		}
		arguments, err := rawArguments(&req)
		if err != nil {
			return nil, err
		}
		call := mcpserve.Request{
			Name: req.Params.Name, Arguments: arguments, Meta: meta(&req), Serves: serves, Revision: server.RequestProtocolVersion(ctx),
			State: req.Params.RequestState, Client: client{r.server}, Progress: r.progress(ctx, req.Params.Meta),
		}
		for _, id := range mcpserve.FormIDs {
			if answer := server.ElicitationResponse(req.Params.InputResponses, id); answer != nil {
				call.Action = actionOf(answer)
			}
		}
		return convert(catalog.Call(ctx, call))
	}
}

// rawArguments avoids mcp-go's map, which rounds integers, unless the request was made in Go and has only that.
func rawArguments(req *mcp.CallToolRequest) ([]byte, error) {
	if len(req.Params.RawArguments) > 0 || req.Params.Arguments == nil {
		return req.Params.RawArguments, nil
	}
	return json.Marshal(req.Params.Arguments)
}

func meta(req *mcp.CallToolRequest) map[string]any {
	if req.Params.Meta == nil {
		return nil
	}
	return req.Params.Meta.AdditionalFields
}

func (r *Registration) progress(ctx context.Context, meta *mcp.Meta) func(tool.Progress) {
	if meta == nil || meta.ProgressToken == nil {
		return nil
	}
	return func(p tool.Progress) {
		report := map[string]any{"progressToken": meta.ProgressToken, "progress": p.Done}
		if p.Total != 0 {
			report["total"] = p.Total
		}
		if p.Message != "" {
			report["message"] = p.Message
		}
		// A lost report is no reason to fail the call.
		_ = r.server.SendNotificationToClient(ctx, "notifications/progress", report)
	}
}

// client is the sender of the request that a context belongs to.
type client struct{ server *server.MCPServer }

// CanElicit follows the protocol in reading a capability that names no mode as "form".
func (client) CanElicit(ctx context.Context) bool {
	var can *mcp.ElicitationCapability
	if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientCapabilities != nil {
		can = info.ClientCapabilities.Elicitation
	} else if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		can = session.GetClientCapabilities().Elicitation
	}
	return can != nil && (can.Form != nil || can.URL == nil)
}

func (client) Repeats(ctx context.Context) bool { return server.IsModernRequest(ctx) }

func (c client) Elicit(ctx context.Context, question string) (action string, err error) {
	answer, err := c.server.RequestElicitation(ctx, mcp.ElicitationRequest{
		Request: mcp.Request{Method: string(mcp.MethodElicitationCreate)}, Params: form(question),
	})
	if answer == nil {
		return "", err
	}
	return actionOf(answer), err
}

func actionOf(answer *mcp.ElicitationResult) string {
	content, _ := answer.Content.(map[string]any)
	return mcpserve.ActionOf(string(answer.Action), content)
}

func form(question string) mcp.ElicitationParams {
	return mcp.ElicitationParams{Mode: mcp.ElicitationModeForm, Message: question, RequestedSchema: json.RawMessage(mcpserve.FormSchema)}
}
