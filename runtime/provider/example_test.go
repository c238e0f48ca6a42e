package provider_test

import (
	"context"
	"fmt"
	"log"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func Example() {
	ctx := context.Background()
	set, err := tool.Dynamic(tool.Definition{Name: "ping", Description: "Checks the line."},
		func(context.Context, []byte) (tool.Result, error) { return tool.TextResult("pong"), nil })
	if err != nil {
		log.Fatal(err)
	}
	d := tool.NewDispatcher(set)

	tools, err := provider.Definitions(provider.OpenAI, d.Definitions(ctx)) // The request's "tools".
	if err != nil {
		log.Fatal(err)
	}
	calls := []tool.Call{{ID: "call_1", Name: "ping", Arguments: []byte(`{}`)}}   // From the model's reply.
	messages, err := provider.Results(provider.OpenAI, d.DispatchAll(ctx, calls)) // To append to "messages".
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n%s\n", tools[0], messages[0])
	// Output:
	// {"type":"function","function":{"name":"ping","description":"Checks the line.","parameters":{"type":"object","properties":{}},"strict":false}}
	// {"role":"tool","tool_call_id":"call_1","content":"pong"}
}

func ExampleCheck() {
	defs := []tool.Definition{{
		Name:        "label",
		InputSchema: `{"type":"object","properties":{"labels":{"type":"object","additionalProperties":{"type":"string"}}}}`,
	}}
	for _, finding := range provider.Check(provider.OpenAIStrict, defs) {
		fmt.Println(finding.Tool, finding.Path, finding.Message)
	}
	// Output: label [labels] strict mode cannot express a map, or any object whose keys are not listed
}
