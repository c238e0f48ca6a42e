package anthropictool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/anthropics/anthropic-sdk-go/v2"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// A call that needs approval is held back, and answered once a person has decided.
func ExampleMessages() {
	ctx := tool.WithPrincipal(context.Background(), shop.DemoCustomer)
	d := tool.NewDispatcher(shop.NewTools(shop.New()))
	approved := func(question string) bool { fmt.Println(question); return true }

	var reply *anthropic.Message // What client.Messages.New returns.
	if err := json.Unmarshal([]byte(`{"stop_reason": "tool_use", "content": [{"type": "tool_use", "id": "toolu_1",
		"name": "create_return_request", "input": {"order_id": "1001", "reason": "size"}}]}`), &reply); err != nil {
		log.Fatal(err)
	}

	_, results := anthropictool.Dispatch(ctx, d, reply)
	for i, result := range results {
		switch p := result.Pending; {
		case p == nil:
		case approved(p.Display()):
			results[i] = d.Resume(ctx, *p)
		default:
			results[i] = d.Decline(ctx, *p, "The customer said no.")
		}
		results[i].ID, results[i].CalledAs = result.ID, result.CalledAs // A tool may have passed on the Pending of an inner call.
	}
	outputs := anthropictool.Messages(results)

	block := outputs[0].OfUser.Content[0].OfToolResult
	fmt.Println(block.ToolUseID, block.Content[0].OfText.Text)
	// Output:
	// create_return_request {"order_id":"1001","reason":"size"} for {"customer":"customer-1"}
	// toolu_1 {"return_id":"R-1001"}
}
