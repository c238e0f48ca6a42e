package toolcli_test

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/toolcli"
)

func ExampleMain() {
	ctx := tool.WithScopes(context.Background(), "finance")
	toolcli.Main(ctx, tool.NewDispatcher(billing.NewTools()))
}

func ExampleRun() {
	d := tool.NewDispatcher(billing.NewTools())
	toolcli.Run(context.Background(), d, []string{"call", "get_invoice", "--invoice_id", "1001"})
	// Output: {"id":"1001","cents":2500}
}
