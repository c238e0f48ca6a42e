// Package mcptool serves a dispatcher's tools over the Model Context Protocol,
// with the official Go SDK and any of its transports:
//
//	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
//	if err := mcptool.AddTools(server, d); err != nil {
//		log.Fatal(err)
//	}
//	err := server.Run(ctx, &mcp.StdioTransport{})
//
// A call that the dispatcher answers with a [tool.Pending] is put to the client's
// user through elicitation. That guards against a model's mistakes, not against the
// client, which may answer as it likes: scopes say what a caller may do at all.
package mcptool

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// AddTools adds the tools of d to server, as "toolgen schema" prints them.
//
// Each request lists and calls only what its scopes allow; see [WithContext].
// Aliases can be called, and are never listed. Whatever the dispatcher refuses is
// a result with isError set, except that an unknown tool is a protocol error.
//
// The server's other tools are left alone, unless one has the name or alias of a
// tool of d: the SDK then replaces it. After an error, server is unchanged.
func AddTools(server *mcp.Server, d *tool.Dispatcher, opts ...Option) error {
	c := defaults()
	for _, opt := range opts {
		opt(&c)
	}
	if err := c.check(); err != nil {
		return err
	}
	defs := d.Set().Definitions()
	tools, err := describe(defs)
	if err != nil {
		return fmt.Errorf("mcptool: %w", err)
	}

	a := &adapter{config: c, dispatcher: d, names: map[string]bool{}}
	for _, def := range defs {
		a.scoped = a.scoped || len(def.Scopes) > 0
		a.names[def.Name] = true
		for _, alias := range def.Aliases {
			a.names[alias] = true
		}
	}
	// The filter goes first, so that a running server never lists what it should hide.
	server.AddReceivingMiddleware(a.intercept)
	for i, def := range defs {
		handler := a.handler(def)
		for _, name := range append(def.Aliases, def.Name) {
			named := tools[i]
			named.Name = name
			server.AddTool(&named, handler)
		}
	}
	return nil
}

// adapter is one dispatcher on one server.
type adapter struct {
	config
	dispatcher *tool.Dispatcher
	names      map[string]bool // of the dispatcher's tools, aliases too
	scoped     bool            // the list of tools depends on who asks
}

// describe keeps the schemas as raw JSON, and so keeps the order of their properties.
func describe(defs []tool.Definition) ([]mcp.Tool, error) {
	encoded, err := provider.Definitions(provider.MCP, defs)
	if err != nil {
		return nil, err
	}
	tools := make([]mcp.Tool, len(encoded))
	for i, data := range encoded {
		var t struct {
			mcp.Tool
			Input  json.RawMessage `json:"inputSchema"`
			Output json.RawMessage `json:"outputSchema"`
		}
		if err := json.Unmarshal(data, &t); err != nil {
			return nil, err
		}
		t.InputSchema = t.Input
		if t.Output != nil {
			t.OutputSchema = t.Output
		}
		tools[i] = t.Tool
	}
	return tools, nil
}

func (a *adapter) handler(def tool.Definition) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx, err := a.derive(ctx, req)
		if err != nil {
			return nil, err
		}
		ctx = withProgress(ctx, req)
		if answer, ok := req.Params.InputResponses[approvalID].(*mcp.ElicitResult); ok && req.Params.RequestState != "" {
			return convert(def, a.answered(ctx, req, answer)), nil
		}
		result := a.dispatcher.Dispatch(ctx, tool.Call{Name: req.Params.Name, Arguments: req.Params.Arguments})
		if result.Pending != nil {
			return a.ask(ctx, req, def, *result.Pending)
		}
		return convert(def, result), nil
	}
}

// withProgress replaces any listener on ctx only if the client asked for reports.
func withProgress(ctx context.Context, req *mcp.CallToolRequest) context.Context {
	token := req.Params.GetProgressToken()
	if token == nil {
		return ctx
	}
	return tool.WithProgress(ctx, func(p tool.Progress) {
		// A lost report is no reason to fail the call.
		_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: token, Progress: p.Done, Total: p.Total, Message: p.Message,
		})
	})
}
