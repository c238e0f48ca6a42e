package provider_test

import (
	"context"
	"fmt"
	"log"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The answer to a search loads the tools that it has found.
func ExampleToolbox() {
	ctx, d := context.Background(), tool.NewDispatcher(shop.NewTools(shop.New()), tool.OnDemand(nil))
	box := provider.Toolbox{Format: provider.Anthropic, Dispatcher: d}

	// What the model replies to a request with the tools of box.Definitions.
	body := []byte(`{"stop_reason":"tool_use","content":[{"type":"tool_use","id":"a","name":"search_tools","input":{"query":"damaged"}}]}`)
	reply, err := box.ParseReply(body)
	if err != nil {
		log.Fatal(err)
	}
	messages, err := box.Results(ctx, body, d.DispatchAll(ctx, reply.Calls))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", messages[0])
	// Output: {"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":[{"type":"tool_reference","tool_name":"create_return_request"}]}]}
}
