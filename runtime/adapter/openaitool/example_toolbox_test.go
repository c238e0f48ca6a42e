package openaitool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/openaitool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The model is shown only a search, which loads the tools as it needs them.
func ExampleResponsesToolbox() {
	box := openaitool.ResponsesToolbox{Dispatcher: tool.NewDispatcher(shop.NewTools(shop.New()), tool.OnDemand(nil))}
	tools, err := box.Tools(context.Background()) // Answer each reply with box.Dispatch.
	if err != nil {
		log.Fatal(err)
	}
	sent, _ := json.Marshal(tools)
	fmt.Printf("%d: %.43s\n", len(tools), sent)
	// Output: 1: [{"type":"tool_search","execution":"client"
}
