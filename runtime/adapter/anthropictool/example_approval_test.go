package anthropictool_test

import (
	"context"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
)

// A call that needs approval is held back, and answered once a person has decided.
func ExampleMessages() {
	ctx, d := context.Background(), adaptertest.NewDispatcher()
	reply := adaptertest.Decode[anthropic.Message](`{"stop_reason":"tool_use","content":[{"type":"tool_use","id":"toolu_1","name":"refund","input":{}}]}`)
	approved := func(question string) bool { return question == "refund {}" }

	_, results := anthropictool.Dispatch(ctx, d, reply)
	for i, result := range results {
		switch p := result.Pending; {
		case p == nil:
		case approved(p.Display()):
			results[i] = d.Resume(ctx, *p)
		default:
			results[i] = d.Decline(ctx, *p, "The customer said no.")
		}
	}
	outputs := anthropictool.Messages(results)

	block := outputs[0].OfUser.Content[0].OfToolResult
	fmt.Println(block.ToolUseID, block.Content[0].OfText.Text)
	// Output: toolu_1 Refunded.
}
