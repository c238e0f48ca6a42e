package anthropictool

import (
	"encoding/json"
	"strconv"
	"sync"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// block is a content block, made from the SDK's fields, since their raw JSON lags behind a stream.
type block struct {
	kind, id, name, toolset, caller string
	input                           json.RawMessage
}

func calls(reply *anthropic.Message) []tool.Call {
	// The API wants such a turn taken back, and not answered.
	if reply.StopReason == anthropic.StopReasonRefusal {
		return nil
	}
	var blocks []block
	for _, b := range reply.Content {
		if b.Type == "tool_use" {
			blocks = append(blocks, block{b.Type, b.ID, b.Name, b.ToolsetName, b.AsToolUse().Caller.Type, b.Input})
		}
	}
	return callsOf(string(reply.StopReason), blocks)
}

// betaCalls takes from stream an input that the SDK may have replaced.
func betaCalls(reply *anthropic.BetaMessage, stream recording) []tool.Call {
	streamed := sync.OnceValue(stream.inputs)
	blocks := make([]block, len(reply.Content))
	for i, b := range reply.Content {
		blocks[i] = block{b.Type, b.ID, b.Name, b.ToolsetName, b.Caller.Type, b.Input}
		if string(b.Input) == "{}" && len(streamed()[b.ID]) > 0 {
			blocks[i].input = streamed()[b.ID]
		}
	}
	return callsOf(string(reply.StopReason), blocks)
}

// callsOf asks package provider which blocks are calls, and which may run. It shows
// each block's index in place of its ID, and no input, which need not be valid JSON.
func callsOf(stopReason string, blocks []block) []tool.Call {
	content := make([]map[string]any, len(blocks))
	for i, b := range blocks {
		content[i] = map[string]any{
			"type": b.kind, "id": strconv.Itoa(i), "name": b.name, "toolset_name": b.toolset, "caller": map[string]string{"type": b.caller},
		}
	}
	data, _ := json.Marshal(map[string]any{"stop_reason": stopReason, "content": content}) // Strings always encode.
	found, _ := provider.Calls(provider.Anthropic, data)                                   // It has the shape of a reply.
	for i, call := range found {
		index, _ := strconv.Atoi(call.ID)
		found[i].ID, found[i].Arguments = blocks[index].id, blocks[index].input
	}
	return found
}
