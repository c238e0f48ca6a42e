// Package mcptest holds the generated tools that the MCP adapters' tests, and .ci/mcp-conformance, serve.
//
//tool:nolint missing-hints unread-argument
package mcptest

import (
	"context"
	"fmt"
	"net"
	"net/http"

	"github.com/toolgen/toolgen/runtime/tool"
)

//go:generate go tool toolgen

// The suite looks for $schema, and for $defs with no recursion, which a generated schema never has.
const fullSchema = `{
	"$schema": "https://json-schema.org/draft/2020-12/schema",
	"type": "object",
	"$defs": {"address": {"type": "object", "properties": {"street": {"type": "string"}, "city": {"type": "string"}}}},
	"properties": {"name": {"type": "string"}, "address": {"$ref": "#/$defs/address"}},
	"additionalProperties": false
}`

// Serve gives handler a dispatcher of the tools, serves the result on a free loopback port, and prints its URL.
func Serve(handler func(*tool.Dispatcher) (http.Handler, error)) error {
	dynamic, err := tool.Dynamic(
		tool.Definition{Name: "json_schema_2020_12_tool", Description: "Returns its arguments.", InputSchema: fullSchema},
		func(_ context.Context, arguments []byte) (tool.Result, error) { return tool.JSONResult(arguments), nil })
	if err != nil {
		return err
	}
	tools, err := tool.Join(NewTools(), dynamic)
	if err != nil {
		return err
	}
	h, err := handler(tool.NewDispatcher(tools))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s/mcp\n", listener.Addr())
	return http.Serve(listener, h)
}

// BadHeaderSchema has an x-mcp-header that the protocol does not allow, on which both SDKs panic.
const BadHeaderSchema = `{"type":"object","properties":{"tags":{"type":"array","items":{},"x-mcp-header":"Tags"}}}`
