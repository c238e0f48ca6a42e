package anthropictool

import (
	"encoding/json"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// block is what package provider needs of a content block to find the calls.
// It is made from the SDK's fields, since their raw JSON lags behind a stream.
type block struct {
	Type        string `json:"type"`
	ID          string `json:"id"`
	Name        string `json:"name"`
	Input       any    `json:"input,omitempty"`
	ToolsetName string `json:"toolset_name"`
	Caller      caller `json:"caller"`
}

type caller struct {
	Type string `json:"type"`
}

// input keeps what is not JSON as a string, for the dispatcher to refuse.
func input(data json.RawMessage) any {
	switch {
	case len(data) == 0:
		return nil
	case json.Valid(data):
		return data
	}
	return string(data)
}

func calls(reply *anthropic.Message) []tool.Call {
	// The API wants such a turn taken back, and not answered.
	if reply.StopReason == anthropic.StopReasonRefusal {
		return nil
	}
	blocks := make([]block, len(reply.Content))
	for i, b := range reply.Content {
		if b.Type == "tool_use" {
			blocks[i] = block{b.Type, b.ID, b.Name, input(b.Input), b.ToolsetName, caller{b.AsToolUse().Caller.Type}}
		}
	}
	return callsOf(string(reply.StopReason), blocks)
}

func betaCalls(reply *anthropic.BetaMessage) []tool.Call {
	blocks := make([]block, len(reply.Content))
	for i, b := range reply.Content {
		blocks[i] = block{b.Type, b.ID, b.Name, input(b.Input), b.ToolsetName, caller{b.Caller.Type}}
	}
	return callsOf(string(reply.StopReason), blocks)
}

func callsOf(stopReason string, blocks []block) []tool.Call {
	data, _ := json.Marshal(map[string]any{"stop_reason": stopReason, "content": blocks}) // All of it is valid.
	found, _ := provider.Calls(provider.Anthropic, data)                                  // It has the shape of a reply.
	return found
}
