// Package mcpsdk calls the MCP Go SDK's typed handlers, with no transport and no JSON-RPC.
package mcpsdk

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/bench/workload"
)

// New registers the tools with their input schemas, which are by tool name. The SDK infers the output schemas.
func New(schemas map[string]string) (workload.Caller, error) {
	ctx, server := context.Background(), NewServer()
	Add(server, workload.ToolCreateReturn, schemas, workload.CreateReturn)
	Add(server, workload.ToolPlaceOrder, schemas, workload.PlaceOrder)
	Add(server, workload.ToolWriteFile, schemas, workload.WriteFile)
	Add(server, workload.ToolListProducts, schemas, workload.ListProducts)

	// Middleware is handed the server's own handler, which lets calls skip the transport.
	var handle mcp.MethodHandler
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		handle = next
		return next
	})
	transport, _ := mcp.NewInMemoryTransports()
	session, err := server.Connect(ctx, transport, nil)
	if err != nil {
		return nil, err
	}
	return func(name string, arguments []byte) ([]byte, error) {
		reply, err := handle(ctx, "tools/call", &mcp.CallToolRequest{Session: session, Params: &mcp.CallToolParamsRaw{Name: name, Arguments: arguments}})
		if err != nil {
			return nil, err
		}
		if result, ok := reply.(*mcp.CallToolResult); ok && !result.IsError {
			if data, ok := result.StructuredContent.(json.RawMessage); ok {
				return data, nil
			}
		}
		return nil, errors.New("refused")
	}, nil
}

// NewServer returns a server with no tools.
func NewServer() *mcp.Server { return mcp.NewServer(&mcp.Implementation{Name: "bench"}, nil) }

// Add registers one typed handler. Without a schema of that name, the SDK infers one.
func Add[In, Out any](server *mcp.Server, name string, schemas map[string]string, run func(In) Out) {
	tool := &mcp.Tool{Name: name}
	if schema := schemas[name]; schema != "" {
		tool.InputSchema = json.RawMessage(schema)
	}
	mcp.AddTool(server, tool, func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, Out, error) {
		return nil, run(in), nil
	})
}
