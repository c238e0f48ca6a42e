package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"

	gomcp "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/bench/peer/mcpsdk"
	"github.com/toolgen/toolgen/bench/workload"
	"github.com/toolgen/toolgen/runtime/adapter/mcpgotool"
	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

type contender struct {
	name      string
	ours      int // the place of the adapter for the same library
	validates bool
	build     func() (service, error)
}

// service is one server, on either transport.
type service struct {
	stdio func(in io.ReadCloser, out io.WriteCloser) error
	http  http.Handler
}

var contenders = []contender{
	{"mcptool", 0, true, func() (service, error) {
		s := mcpsdk.NewServer()
		return official(s), mcptool.AddTools(s, tool.NewDispatcher(workload.NewTools()))
	}},
	{"Go SDK, typed", 0, true, func() (service, error) {
		s, schemas := mcpsdk.NewServer(), inputSchemas()
		mcpsdk.Add(s, workload.ToolCreateReturn, schemas, workload.CreateReturn)
		mcpsdk.Add(s, workload.ToolPlaceOrder, schemas, workload.PlaceOrder)
		mcpsdk.Add(s, workload.ToolWriteFile, schemas, workload.WriteFile)
		mcpsdk.Add(s, workload.ToolListProducts, schemas, workload.ListProducts)
		return official(s), nil
	}},
	{"mcpgotool", 2, true, func() (service, error) {
		s := server.NewMCPServer("bench", "1")
		return mcpGo(s), mcpgotool.AddTools(s, tool.NewDispatcher(workload.NewTools()))
	}},
	{"mcp-go, typed", 2, true, func() (service, error) { return typedMCPGo(server.WithInputSchemaValidation()), nil }},
	{"mcp-go, typed, unvalidated", 2, false, func() (service, error) { return typedMCPGo(), nil }},
}

// inputSchemas gives the peers the rules that toolgen enforces.
func inputSchemas() map[string]string {
	schemas := map[string]string{}
	for _, def := range workload.NewTools().Definitions() {
		schemas[def.Name] = def.InputSchema
	}
	return schemas
}

func official(s *mcp.Server) service {
	return service{
		stdio: func(in io.ReadCloser, out io.WriteCloser) error {
			return s.Run(context.Background(), &mcp.IOTransport{Reader: in, Writer: out})
		},
		http: mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s },
			&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}),
	}
}

func mcpGo(s *server.MCPServer) service {
	return service{
		stdio: func(in io.ReadCloser, out io.WriteCloser) error {
			return server.NewStdioServer(s).Listen(context.Background(), in, out)
		},
		http: server.NewStreamableHTTPServer(s),
	}
}

func typedMCPGo(opts ...server.ServerOption) service {
	s, schemas := server.NewMCPServer("bench", "1", opts...), inputSchemas()
	for name, handler := range map[string]server.ToolHandlerFunc{
		workload.ToolCreateReturn: typed(workload.CreateReturn), workload.ToolPlaceOrder: typed(workload.PlaceOrder),
		workload.ToolWriteFile: typed(workload.WriteFile), workload.ToolListProducts: typed(workload.ListProducts),
	} {
		s.AddTool(gomcp.NewToolWithRawSchema(name, "", json.RawMessage(schemas[name])), handler)
	}
	return mcpGo(s)
}

func typed[In, Out any](run func(In) Out) server.ToolHandlerFunc {
	return gomcp.NewStructuredToolHandler(func(_ context.Context, _ gomcp.CallToolRequest, in In) (Out, error) { return run(in), nil })
}

// serverVariable makes this program a server. Its value is a contender's place, and a transport.
const serverVariable = "TOOLGEN_BENCH_SERVER"

// serve runs until standard input ends. For HTTP it first prints its URL.
func serve(choice string) error {
	var (
		place     int
		transport string
	)
	if _, err := fmt.Sscan(choice, &place, &transport); err != nil {
		return err
	}
	s, err := contenders[place].build()
	if err != nil {
		return err
	}
	if transport == stdio {
		return s.stdio(os.Stdin, os.Stdout)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() { _ = http.Serve(listener, s.http) }() // If it fails, so do the calls.
	fmt.Printf("http://%s/mcp\n", listener.Addr())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
