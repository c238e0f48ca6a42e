// Command testserver is the MCP server that .ci/mcp-conformance tests.
// It listens on a free loopback port, and prints its URL.
//
// Run toolgen here after a change. There is no go:generate line, because the
// module's users would inherit the generator's requirements.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The suite looks for $schema, and for $defs with no recursion, which a generated schema never has.
const fullSchema = `{
	"$schema": "https://json-schema.org/draft/2020-12/schema",
	"type": "object",
	"$defs": {"address": {"type": "object", "properties": {"street": {"type": "string"}, "city": {"type": "string"}}}},
	"properties": {"name": {"type": "string"}, "address": {"$ref": "#/$defs/address"}},
	"additionalProperties": false
}`

func main() { log.Fatal(run()) }

func run() error {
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
	server := mcp.NewServer(&mcp.Implementation{Name: "testserver", Version: "1.0.0"}, nil)
	if err := mcptool.AddTools(server, tool.NewDispatcher(tools)); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s/mcp\n", listener.Addr())
	return http.Serve(listener, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}))
}
