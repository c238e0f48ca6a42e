package mcptool_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/tool"
)

// newTools stands in for a generated NewTools.
func newTools() tool.Set {
	set, err := tool.Dynamic(tool.Definition{Name: "cancel_order", NeedsApproval: true},
		func(context.Context, []byte) (tool.Result, error) { return tool.TextResult("Canceled."), nil })
	if err != nil {
		log.Fatal(err)
	}
	return set
}

// verifyToken stands in for the application's check of a bearer token.
func verifyToken(context.Context, string, *http.Request) (*auth.TokenInfo, error) {
	return nil, auth.ErrInvalidToken
}

// A client calls a tool that needs approval, and its user accepts.
func Example() {
	ctx := context.Background()
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
	if err := mcptool.AddTools(server, tool.NewDispatcher(newTools())); err != nil {
		log.Fatal(err)
	}

	client := mcp.NewClient(&mcp.Implementation{Name: "chat", Version: "1.0.0"}, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			fmt.Println(req.Params.Message)
			return &mcp.ElicitResult{Action: "accept"}, nil
		},
	})
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	session, err := client.Connect(ctx, clientEnd, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "cancel_order", Arguments: map[string]any{"order_id": "1001"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Content[0].(*mcp.TextContent).Text)
	session.Close()
	// Output:
	// Allow cancel_order to run?
	//
	// cancel_order {"order_id":"1001"}
	// Canceled.
}

func ExampleAddTools_stdio() {
	d := tool.NewDispatcher(newTools())

	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
	if err := mcptool.AddTools(server, d); err != nil {
		log.Fatal(err)
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

// Any number of these can stand behind one address, if they share the database and the key.
func ExampleAddTools_replicas() {
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL")) // import _ "github.com/jackc/pgx/v5/stdlib"
	if err != nil {
		log.Fatal(err)
	}
	approvals, err := sqlstore.New(context.Background(), db)
	if err != nil {
		log.Fatal(err)
	}
	d := tool.NewDispatcher(newTools(), tool.KeepApprovals(approvals))

	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
	key := []byte(os.Getenv("APPROVAL_KEY")) // openssl rand -hex 32
	if err := mcptool.AddTools(server, d, mcptool.WithApprovalKey(key)); err != nil {
		log.Fatal(err)
	}
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	log.Fatal(http.ListenAndServe("127.0.0.1:8080", auth.RequireBearerToken(verifyToken, nil)(handler)))
}

// Over stdio there is no token, and the one user is whoever started the server.
func ExampleWithContext() {
	d := tool.NewDispatcher(newTools())
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)

	asLocalUser := mcptool.WithContext(func(ctx context.Context, _ mcp.Request) (context.Context, error) {
		return tool.WithPrincipal(tool.WithScopes(ctx, "orders:cancel"), os.Getenv("USER")), nil
	})
	if err := mcptool.AddTools(server, d, asLocalUser); err != nil {
		log.Fatal(err)
	}
}

func ExampleRegistration_Replace() {
	all := newTools()
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)

	registration, err := mcptool.Register(server, tool.NewDispatcher(all))
	if err != nil {
		log.Fatal(err)
	}
	// Later, while the server runs:
	readOnly := all.Filter(func(def tool.Definition) bool { return def.ReadOnly == tool.Yes })
	if err := registration.Replace(tool.NewDispatcher(readOnly)); err != nil {
		log.Fatal(err)
	}
}

func ExampleRegistration_ChallengeScopes() {
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
	registration, err := mcptool.Register(server, tool.NewDispatcher(newTools()))
	if err != nil {
		log.Fatal(err)
	}
	var handler http.Handler = mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)

	const metadata = "https://shop.example/.well-known/oauth-protected-resource"
	handler = registration.ChallengeScopes(handler, metadata)
	handler = auth.RequireBearerToken(verifyToken, &auth.RequireBearerTokenOptions{ResourceMetadataURL: metadata})(handler)
	log.Fatal(http.ListenAndServe("127.0.0.1:8080", handler))
}
