package dialect

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Responses is the dialect of OpenAI's Responses API. It changes no call's ID, since the server may be the one that keeps the history.
var Responses = openAI(Dialect{
	Name:          "responses",
	toolName:      longToolName,
	media:         mediaLimits{types: commonMedia, imageBytes: 15_000_000, bytes: 32 << 20}, // 20 MiB and 50 MB as base64
	parts:         responsesParts,
	reasoning:     []string{"reasoning"},
	isCall:        func(b Block) bool { return b.Type == "function_call" || b.Type == "tool_search_call" },
	calls:         responsesCalls,
	toolboxFields: []string{"AllowedCallers", "OutputSchemas", "Namespace"},
	offer:         offerResponses,
})

// ResponsesStrict is its strict mode.
var ResponsesStrict = openAIStrict(*Responses)

func responsesParts(r tool.Result, parts []tool.Part) []tool.Part {
	if lists.All(parts, isText) {
		return textParts(r, parts)
	}
	for i, part := range parts {
		if part.Kind == tool.PartFile {
			parts[i].Name = path.Base(cmp.Or(part.Name, "file.pdf")) // The name may be a URI, and inline data needs one.
		}
	}
	return parts
}

// responsesCalls lets no call run if one of them is unfinished.
func responsesCalls(r Reply) (calls []tool.Call) {
	unfinished := false
	for _, b := range r.Blocks {
		// A deferred function outside any namespace is called in one of its own name.
		inNamespace := b.Namespace == r.toolbox.Namespace || r.toolbox.Namespace == "" && b.Namespace == b.Name
		switch {
		case b.Type == "function_call" && inNamespace:
		case b.Type == "tool_search_call" && b.Execution == "client" && r.toolbox.isOnDemand():
			b.Name = tool.SearchToolsName
		default:
			continue
		}
		calls = append(calls, b.Call)
		unfinished = unfinished || b.Status == "incomplete" || b.Status == "in_progress"
	}
	for i := range calls {
		calls[i].Incomplete = unfinished
	}
	return calls
}

// ResponsesTurn changes output, whose items are the blocks of r, into the turn to send back.
// It works on JSON, so that items and members that we do not know stay.
func ResponsesTurn(output []*jsontree.Value, r Reply) (turn []json.RawMessage) {
	itemIDs := map[string]bool{}
	for i, b := range Responses.Turn(r) {
		if b.Type == "function_call" {
			id := output[i].GetText("id")
			if itemIDs[id] { // The API refuses an item's ID twice. A call needs only its call_id.
				output[i].Delete("id")
			}
			itemIDs[id] = true
			output[i].Set("name", jsontree.NewString(b.Name)).Set("arguments", jsontree.NewString(string(b.Arguments)))
		}
		turn = append(turn, output[i].Append(nil))
	}
	return turn
}

// offerResponses leaves the deferred tools out: the result of a search that the client runs has their declarations.
func offerResponses(b Toolbox, listed, deferred []Declaration) ([]Declaration, error) {
	if (b.Namespace == "") != (b.NamespaceDescription == "") {
		return nil, errors.New("set both Namespace and NamespaceDescription, or neither")
	}
	if len(deferred) > 0 {
		listed[len(listed)-1].IsSearch = true // The dispatcher lists search_tools last.
	}
	return listed, nil
}
