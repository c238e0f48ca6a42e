package mcptool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// startTracker stands in for somebody else's server.
func startTracker(ctx context.Context) (*mcp.Server, mcp.Transport) {
	server := mcp.NewServer(&mcp.Implementation{Name: "tracker", Version: "1.0.0"}, nil)
	server.AddTool(&mcp.Tool{
		Name: "issues.list", InputSchema: json.RawMessage(`{"type":"object","properties":{"state":{"type":"string"}}}`),
	}, repeatCall)
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	return server, clientEnd
}

func ExampleImport() {
	ctx := context.Background()
	_, transport := startTracker(ctx)

	client := mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "1.0.0"},
		&mcp.ClientOptions{ProgressNotificationHandler: mcptool.ForwardProgress})
	session, err := client.Connect(ctx, transport, nil)
	if err != nil {
		log.Fatal(err)
	}
	tools, err := mcptool.Import(ctx, session)
	if err != nil {
		log.Fatal(err)
	}
	d := tool.NewDispatcher(tools)

	fmt.Println(d.Dispatch(ctx, tool.Call{Name: "issues_list", Arguments: []byte(`{"stat":"open"}`)}).Text())
	session.Close()
	// Output:
	// Invalid arguments for issues_list. Correct them and call it again:
	// - /stat: unknown property; did you mean "state"?
}

// When the server's list changes, import it again.
func ExampleImport_listChanges() {
	ctx := context.Background()
	tracker, transport := startTracker(ctx)
	latest := make(chan *tool.Dispatcher)

	client := mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "1.0.0"}, &mcp.ClientOptions{
		ToolListChangedHandler: func(ctx context.Context, req *mcp.ToolListChangedRequest) {
			tools, err := mcptool.Import(ctx, req.Session)
			if err != nil {
				log.Print(err) // The old tools stay.
				return
			}
			latest <- tool.NewDispatcher(tools)
		},
	})
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"})
	if err != nil {
		log.Fatal(err)
	}
	tracker.AddTool(&mcp.Tool{Name: "issues.close", InputSchema: json.RawMessage(`{"type":"object"}`)}, repeatCall)
	for _, def := range (<-latest).Definitions(ctx) {
		fmt.Println(def.Name)
	}
	session.Close()
	// Output:
	// issues_close
	// issues_list
}

// One tool with a bad schema need not cost the others.
func ExampleWithSkipInvalid() {
	ctx := context.Background()
	tracker, transport := startTracker(ctx)
	tracker.AddTool(&mcp.Tool{
		Name: "issues.close", InputSchema: json.RawMessage(`{"type":"object","properties":{"id":{"type":"int"}}}`),
	}, repeatCall)

	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "1.0.0"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		log.Fatal(err)
	}
	tools, err := mcptool.Import(ctx, session, mcptool.WithSkipInvalid(func(name string, why error) {
		fmt.Println("left out", name)
		log.Print(why)
	}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("imported", tools.Definitions()[0].Name)
	session.Close()
	// Output:
	// left out issues.close
	// imported issues_list
}

// A server's own request for approval goes to the client's handler.
func ExampleImport_serverAsksForApproval() {
	ctx := context.Background()
	_, transport := startTracker(ctx)

	client := mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "1.0.0"}, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			var answer string
			fmt.Print(req.Params.Message, " [y/N] ")
			if _, err := fmt.Scanln(&answer); err != nil || answer != "y" {
				return &mcp.ElicitResult{Action: "decline"}, nil
			}
			return &mcp.ElicitResult{Action: "accept"}, nil // Add Content if the form has required fields.
		},
	})
	session, err := client.Connect(ctx, transport, nil)
	if err != nil {
		log.Fatal(err)
	}
	tools, err := mcptool.Import(ctx, session)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tool.NewDispatcher(tools).Dispatch(ctx, tool.Call{Name: "issues_list"}).Text())
	session.Close()
	// Output: issues.list {}
}
