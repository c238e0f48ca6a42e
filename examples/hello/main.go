// Command hello is the smallest program with a tool.
package main

import (
	"context"
	"fmt"

	"github.com/toolgen/toolgen/runtime/tool"
)

//go:generate go tool toolgen

// Returns tomorrow's weather forecast for one city.
//
//tool:name get_forecast
//tool:param city The city's name, such as Oslo.
func forecast(city string) string { return "Rain in " + city }

func main() {
	ctx, d := context.Background(), tool.NewDispatcher(NewTools())
	fmt.Println(d.Definitions(ctx)[0].InputSchema) // what the model sees
	result := d.Dispatch(ctx, tool.Call{Name: "get_forecast", Arguments: []byte(`{"city": "Oslo"}`)})
	fmt.Println(result.Text()) // what it gets back: Rain in Oslo
}
