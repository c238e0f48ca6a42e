package provider_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Framework stands for an agent framework, which writes the requests and hands over one call at a time.
type Framework struct {
	Functions []Function
	OnReply   func(stopReason string) (run func(ctx context.Context, id, name, arguments string) string)
}

// Function is a tool as the framework declares it.
type Function struct {
	Name, Description string
	Parameters        json.RawMessage
}

// AddTools is a whole adapter. It gives the framework the tools that the caller of ctx may use.
func AddTools(ctx context.Context, agent *Framework, d *tool.Dispatcher, ask func(call, preview string) bool) error {
	declarations, err := provider.Declarations(provider.OpenAI, d.Definitions(ctx))
	if err != nil {
		return err
	}
	for _, t := range declarations {
		agent.Functions = append(agent.Functions, Function{t.Name, t.Description, t.InputSchema})
	}
	agent.OnReply = func(stopReason string) func(context.Context, string, string, string) string {
		var batch tool.Batch // One for the calls of each reply.
		return func(ctx context.Context, id, name, arguments string) string {
			call := tool.Call{ID: id, Name: name, Arguments: []byte(arguments)}
			result := batch.Dispatch(ctx, d, provider.CheckCall(provider.OpenAI, stopReason, call))
			switch p := result.Pending; {
			case p == nil:
			case p.Via != "": // A tool has passed it on from another dispatcher, so d could not resume it.
				result = d.Decline(ctx, *p, "")
			case ask(p.Display(), p.Preview):
				result = batch.Resume(ctx, d, *p)
			default:
				result = d.Decline(ctx, *p, tool.ReasonUserDeclined)
			}
			return provider.Parts(provider.OpenAI, result)[0].Text
		}
	}
	return nil
}

func Example_adapter() {
	set, err := tool.Dynamic(tool.Definition{Name: "refund", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("Refunded."), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	ctx, agent := context.Background(), new(Framework)
	if err := AddTools(ctx, agent, tool.NewDispatcher(set), func(_, _ string) bool { return true }); err != nil {
		log.Fatal(err)
	}
	fmt.Println(agent.Functions[0].Name)
	fmt.Println(agent.OnReply("tool_calls")(ctx, "call_1", "refund", "{}"))
	fmt.Println(agent.OnReply("content_filter")(ctx, "call_2", "refund", "{}"))
	// Output:
	// refund
	// Refunded.
	// Error: The call did not run, because its reply ended with the reason "content_filter".
}
