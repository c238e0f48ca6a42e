// Package sdk is a tool that has moved over from the MCP Go SDK.
package sdk

import (
	"context"
	"errors"
)

// Input is what Greet takes.
type Input struct {
	Name string `json:"name" jsonschema:"the person to greet"`
}

// Output is a greeting.
type Output struct {
	Greeting string `json:"greeting" jsonschema:"what to say to them"`
}

// Greet returns a greeting for one person, by name.
//
//tool:name greet
//tool:readOnly
func Greet(_ context.Context, in Input) (Output, error) {
	if in.Name == "" {
		return Output{}, errors.New("ask for their name first")
	}
	return Output{Greeting: "Hello, " + in.Name}, nil
}
