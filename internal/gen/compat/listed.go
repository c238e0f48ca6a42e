package compat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/tool"
)

// listedTools returns the definitions in a reply to MCP's tools/list, with its JSON-RPC envelope or without.
// It returns anything else as it is.
func listedTools(file *jsontree.Value) (*jsontree.Value, error) {
	if failure := file.Get("error"); failure != nil && failure.Kind != jsontree.Null {
		return nil, fmt.Errorf("the file is a reply that reports an error: %.200s", failure)
	}
	result := cmp.Or(file.Get("result"), file)
	switch {
	case result.Get("tools") == nil:
		return file, nil
	case result.GetText("nextCursor") != "":
		return nil, errors.New(`the file is one page of a longer list (it has "nextCursor"), so a tool removed from another page ` +
			`would go unnoticed; put the tools of every page into one JSON array`)
	}
	return result.Get("tools"), nil
}

// eventData returns the reply in a stream of server-sent events, which is how a server answers over HTTP.
// It returns other text as it is.
func eventData(text string) string {
	for event := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n") {
		var data strings.Builder
		for line := range strings.Lines(event) {
			// No line of JSON starts like this.
			if rest, ok := strings.CutPrefix(line, "data:"); ok {
				data.WriteString(rest)
			}
		}
		if message, err := jsontree.Parse(data.String()); err == nil && message.Get("method") == nil {
			return data.String()
		}
	}
	return text
}

// withoutCutNotice removes the property that a server adds to its output schemas when it limits the size of results.
func withoutCutNotice(output *jsontree.Value) *jsontree.Value {
	if output.Get("properties").Get(structured.CutKey).GetText("description") == structured.CutDescription {
		output.Get("properties").Delete(structured.CutKey)
	}
	return output
}

// isOnDemand reports whether a list was served under tool.OnDemand, which adds two tools and leaves others out.
func isOnDemand(listed []Tool) bool {
	return len(slices.DeleteFunc(slices.Clone(listed), func(t Tool) bool { return !isOnDemandTool(t) })) == 2
}

func isOnDemandTool(t Tool) bool {
	return t.entry == nil && (t.Name == tool.SearchToolsName || t.Name == tool.CallToolName)
}
