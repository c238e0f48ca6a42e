// Command testserver is the server of this adapter that .ci/mcp-conformance tests.
package main

import (
	"log"
	"net/http"

	"github.com/mark3labs/mcp-go/server"

	"github.com/toolgen/toolgen/runtime/adapter/mcpgotool"
	"github.com/toolgen/toolgen/runtime/internal/mcptest"
	"github.com/toolgen/toolgen/runtime/tool"
)

func main() { log.Fatal(mcptest.Serve(handler)) }

func handler(d *tool.Dispatcher) (http.Handler, error) {
	s := server.NewMCPServer("testserver", "1.0.0")
	return server.NewStreamableHTTPServer(s), mcpgotool.AddTools(s, d)
}
