package fantasytool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/adapter/fantasytool"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ask(ctx context.Context, model fantasy.LanguageModel, tools tool.Set, approves func(call, preview string) bool) error {
	d := tool.NewDispatcher(tools, tool.ApproveWith(func(ctx context.Context, call *tool.Invocation) (tool.Decision, error) {
		if approves(call.Display(), call.Preview) {
			return tool.Approve, nil
		}
		fantasytool.StopTurn(ctx)
		return tool.Deny, nil
	}))
	agent := fantasytool.NewAgent(model, provider.Anthropic, fantasy.WithTools(fantasytool.Tools(ctx, d)...))
	_, err := agent.Stream(ctx, fantasy.AgentStreamCall{
		Prompt: "Refund order 1001.",
		OnToolResult: func(result fantasy.ToolResultContent) error {
			fmt.Println(result.ToolName, result.ClientMetadata)
			return nil
		},
	})
	return err
}

func Example() {
	tools, err := tool.Dynamic(tool.Definition{Name: "refund", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Text("Refunded."), tool.ForClient(tool.JSON([]byte(`{"cents":500}`)))), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	model := calling(`refund {"order":1001}`).model() // Use a model from one of fantasy's providers.
	err = ask(context.Background(), model, tools, func(call, _ string) bool {
		fmt.Println("Approved:", call)
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// Approved: refund {"order":1001}
	// refund {"cents":500}
}

func ExampleImport() {
	type params struct {
		Path string `json:"path"`
	}
	view := fantasy.NewAgentTool("view", "Shows a file.", func(_ context.Context, p params, _ fantasy.ToolCall) (fantasy.ToolResponse, error) {
		return fantasy.NewTextErrorResponse("file not found: " + p.Path), nil
	})
	tools, err := fantasytool.Import(view)
	if err != nil {
		log.Fatal(err)
	}
	result := tool.NewDispatcher(tools).Dispatch(context.Background(), tool.Call{Name: "view", Arguments: []byte(`{"path":"a.go"}`)})
	fmt.Println(result.Err.Kind, "-", result.Text())
	// Output: failed - file not found: a.go
}

type ViewParams struct {
	Path string `json:"path" description:"The file to show."`
}

func view(_ context.Context, params ViewParams, _ fantasy.ToolCall) (fantasy.ToolResponse, error) {
	return fantasy.NewTextResponse("the text of " + params.Path), nil
}

// View is the function that gets the tool's directives.
func View(ctx context.Context, params ViewParams) (tool.Content, error) {
	return fantasytool.Run(ctx, params, view)
}

func ExampleRun() {
	content, err := View(context.Background(), ViewParams{Path: "a.go"})
	fmt.Println(content[0].Text, err)
	// Output: the text of a.go <nil>
}

// This saves the definitions of fantasy's own tools, as a baseline for toolgen diff.
func ExampleImport_baseline() {
	old, err := fantasytool.Import(fantasy.NewAgentTool("view", "Shows a file.", view))
	if err != nil {
		log.Fatal(err)
	}
	list, err := provider.Definitions(provider.MCP, old.Definitions())
	if err != nil {
		log.Fatal(err)
	}
	if err := json.NewEncoder(os.Stdout).Encode(list); err != nil {
		log.Fatal(err)
	}
	// Output: [{"name":"view","description":"Shows a file.","inputSchema":{"type":"object","properties":{"path":{"description":"The file to show.","type":"string"}},"required":["path"]}}]
}
