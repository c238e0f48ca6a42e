// Command mcp is the shop as an MCP server: over stdio, or with -http on a loopback
// address. Calls are logged to standard error. docs/tutorial.md has a client's configuration.
package main

import (
	"context"
	"flag"
	"log"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/slogtool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func main() {
	address := flag.String("http", "", "serve HTTP on this loopback `address`, such as 127.0.0.1:8080, instead of stdio")
	flag.Parse()

	server, err := newServer(slog.Default())
	if err != nil {
		log.Fatal(err)
	}
	if *address != "" {
		log.Fatal(serveHTTP(*address, server))
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

func newServer(logger *slog.Logger) (*mcp.Server, error) {
	d := tool.NewDispatcher(store.NewTools(store.New()), tool.Use(slogtool.Middleware(logger)), tool.KeepApprovals(tool.MemoryStore()))
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
	return server, mcptool.AddTools(server, d, mcptool.WithContext(signIn))
}

// signIn makes every caller the same customer. Without this option, the caller is whoever a bearer token says.
func signIn(ctx context.Context, _ mcp.Request) (context.Context, error) {
	return tool.WithScopes(tool.WithPrincipal(ctx, store.DemoCustomer), store.ScopeCancel), nil
}
