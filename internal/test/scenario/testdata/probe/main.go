// Command probe prints the definitions of a scenario's tools, and then answers calls to them.
// The scenario runner writes the file that declares set.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/toolgen/toolgen/runtime/tool"
)

func main() {
	ctx, d := tool.WithScopes(context.Background(), "read", "write"), tool.NewDispatcher(set, tool.Exact())
	definitions := map[string]any{}
	for _, def := range d.Definitions(ctx) {
		shown := map[string]any{
			"title": def.Title, "description": def.Description, "input": json.RawMessage(def.InputSchema),
			"groups": def.Groups, "meta": def.Meta, "examples": def.Examples, "scopes": def.Scopes, "timeout": def.Timeout.String(), "approval": def.NeedsApproval,
			"hints": []string{hints[def.ReadOnly], hints[def.Idempotent], hints[def.Destructive], hints[def.OpenWorld]},
		}
		if def.OutputSchema != "" {
			shown["output"] = json.RawMessage(def.OutputSchema)
		}
		definitions[def.Name] = shown
	}
	send(definitions)

	var request [2]string
	for in := json.NewDecoder(os.Stdin); in.Decode(&request) == nil; {
		result := d.Dispatch(ctx, tool.Call{Name: request[0], Arguments: []byte(request[1])})
		reply := map[string]any{"JSON": string(result.JSON()), "Text": result.Text()}
		if result.Err != nil {
			var paths []string
			for _, problem := range result.Err.Problems {
				paths = append(paths, problem.Path)
			}
			reply["Kind"], reply["Paths"] = result.Err.Kind, paths
		}
		send(reply)
	}
}

var hints = map[tool.Hint]string{tool.Yes: "yes", tool.No: "no"}

func send(value any) {
	if err := json.NewEncoder(os.Stdout).Encode(value); err != nil {
		log.Fatal(err)
	}
}
