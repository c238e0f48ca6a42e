package anthropictool_test

import (
	"context"
	"fmt"
	"log"
	"time"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/adapter/anthropictool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The model is shown one tool, which loads the others as it needs them.
func ExampleToolbox() {
	ctx, set := context.Background(), shop.NewTools(shop.New())

	box := anthropictool.Toolbox{Dispatcher: tool.NewDispatcher(set, tool.OnDemand(nil)), CacheTTL: time.Hour}
	tools, err := box.Tools(ctx) // Run each reply's calls with box.Dispatch.
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range tools {
		fmt.Println(t.OfTool.Name, t.OfTool.DeferLoading.Value)
	}
	// Output:
	// search_tools false
	// get_order_status true
	// create_return_request true
}
