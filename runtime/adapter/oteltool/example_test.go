package oteltool_test

import (
	"context"
	"fmt"
	"log"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/toolgen/toolgen/runtime/adapter/oteltool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleMiddleware() {
	tools, err := tool.Dynamic(tool.Definition{Name: "ping"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("pong"), nil
	})
	if err != nil {
		log.Fatal(err)
	}
	spans := tracetest.NewSpanRecorder()
	provider := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans))

	d := tool.NewDispatcher(tools, tool.Use(oteltool.Middleware(oteltool.WithTracerProvider(provider))))

	d.Dispatch(context.Background(), tool.Call{Name: "ping"})
	d.Dispatch(context.Background(), tool.Call{Name: "translate"})
	for _, span := range spans.Ended() {
		fmt.Println(span.Name(), span.Status().Code)
	}
	// Output:
	// execute_tool ping Unset
	// execute_tool _OTHER Error
}
