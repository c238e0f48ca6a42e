package mcpgotool_test

import (
	"context"
	"log"
	"os"

	"github.com/mark3labs/mcp-go/server"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/mcpgotool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleAddTools() {
	d := tool.NewDispatcher(shop.NewTools(shop.New()))

	s := server.NewMCPServer("shop", "1.0.0") // or the server that you have, with its tools
	if err := mcpgotool.AddTools(s, d); err != nil {
		log.Fatal(err)
	}
	asLocalUser := server.WithStdioContextFunc(func(ctx context.Context) context.Context {
		return tool.WithPrincipal(tool.WithScopes(ctx, "orders:cancel"), os.Getenv("USER"))
	})
	if err := server.ServeStdio(s, asLocalUser); err != nil {
		log.Fatal(err)
	}
}
