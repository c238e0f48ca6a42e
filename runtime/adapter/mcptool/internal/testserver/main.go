// Command testserver is the server of this adapter that .ci/mcp-conformance tests.
package main

import (
	"log"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func main() { log.Fatal(mcptest.Serve(handler)) }

func handler(d *tool.Dispatcher) (http.Handler, error) {
	server := mcp.NewServer(&mcp.Implementation{Name: "testserver", Version: "1.0.0"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}), mcptool.AddTools(server, d)
}
