// Package handwritten is the switch that one writes without a library. It validates nothing.
package handwritten

import (
	"errors"

	"github.com/toolgen/toolgen/bench/workload"
)

// JSON is a JSON library.
type JSON struct {
	Unmarshal func([]byte, any) error
	Marshal   func(any) ([]byte, error)
}

// New returns the switch, on a library.
func New(json JSON) workload.Caller {
	return func(name string, arguments []byte) ([]byte, error) {
		switch name {
		case workload.ToolCreateReturn:
			return run(json, arguments, workload.CreateReturn)
		case workload.ToolPlaceOrder:
			return run(json, arguments, workload.PlaceOrder)
		case workload.ToolWriteFile:
			return run(json, arguments, workload.WriteFile)
		case workload.ToolListProducts:
			return run(json, arguments, workload.ListProducts)
		}
		return nil, errors.New("unknown tool")
	}
}

func run[In, Out any](json JSON, arguments []byte, tool func(In) Out) ([]byte, error) {
	var in In
	if err := json.Unmarshal(arguments, &in); err != nil {
		return nil, err
	}
	out := tool(in)
	return json.Marshal(&out)
}
