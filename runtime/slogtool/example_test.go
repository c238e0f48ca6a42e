package slogtool_test

import (
	"context"
	"log"
	"log/slog"
	"os"

	"github.com/toolgen/toolgen/runtime/slogtool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleMiddleware() {
	tools, err := tool.Dynamic(tool.Definition{Name: "ping"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("pong"), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: withoutTimes}))

	d := tool.NewDispatcher(tools, tool.Use(slogtool.Middleware(logger)))

	ctx := tool.WithPrincipal(context.Background(), "ada")
	d.Dispatch(ctx, tool.Call{ID: "call_1", Name: "ping"})
	d.Dispatch(ctx, tool.Call{ID: "call_2", Name: "translate"})
	// Output:
	// level=INFO msg="tool call" tool=ping call_id=call_1 principal=ada outcome=ok
	// level=WARN msg="tool call" tool=translate call_id=call_2 principal=ada outcome=unknown_tool
}

func withoutTimes(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey || a.Key == "duration" {
		return slog.Attr{}
	}
	return a
}
