// Package mcpgo calls mcp-go with input validation on. That runs only behind
// HandleMessage, so its time includes reading the JSON-RPC request.
package mcpgo

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/toolgen/toolgen/bench/workload"
)

// New registers the tools with their input schemas, which are by tool name.
func New(schemas map[string]string) (workload.Caller, error) {
	s := server.NewMCPServer("bench", "1", server.WithInputSchemaValidation())
	add(s, workload.ToolCreateReturn, schemas, workload.CreateReturn)
	add(s, workload.ToolPlaceOrder, schemas, workload.PlaceOrder)
	add(s, workload.ToolWriteFile, schemas, workload.WriteFile)
	add(s, workload.ToolListProducts, schemas, workload.ListProducts)
	return func(name string, arguments []byte) ([]byte, error) {
		request := slices.Concat([]byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"`+name+`","arguments":`), arguments, []byte("}}"))
		response, _ := s.HandleMessage(context.Background(), request).(mcp.JSONRPCResponse)
		if result, ok := response.Result.(*mcp.CallToolResult); ok && !result.IsError {
			if text, ok := result.Content[0].(mcp.TextContent); ok {
				return []byte(text.Text), nil
			}
		}
		return nil, errors.New("refused")
	}, nil
}

func add[In, Out any](s *server.MCPServer, name string, schemas map[string]string, run func(In) Out) {
	s.AddTool(mcp.NewToolWithRawSchema(name, "", json.RawMessage(schemas[name])),
		mcp.NewStructuredToolHandler(func(_ context.Context, _ mcp.CallToolRequest, in In) (Out, error) { return run(in), nil }))
}
