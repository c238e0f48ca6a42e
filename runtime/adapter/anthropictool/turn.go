package anthropictool

import (
	"encoding/json"
	"sync"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Turn returns reply as the next request must have it, ahead of the results. It is
// reply.ToParam() less what the API would refuse: blank text, thinking that led to nothing, a repeated call, and
// the whole of a refusal or of an empty reply. Each call has a valid name and an ID of its own. Unlike ToParam, it keeps
// the text, thinking and calls that the application has set in reply.
func Turn(reply *anthropic.Message) []anthropic.MessageParam {
	var content []anthropic.ContentBlockParamUnion
	for i, b := range dialect.Anthropic.Turn(read(reply)) {
		content = append(content, blockParam(reply.Content[i], b.Call))
	}
	if len(content) == 0 {
		return nil
	}
	return []anthropic.MessageParam{anthropic.NewAssistantMessage(content...)}
}

// blockParam goes by the fields of b, as Dispatch does. ToParam reads only the raw JSON.
func blockParam(b anthropic.ContentBlockUnion, call tool.Call) anthropic.ContentBlockParamUnion {
	p := b.ToParam()
	switch {
	case p.OfText != nil:
		p.OfText.Text = b.Text
	case p.OfThinking != nil:
		p.OfThinking.Thinking, p.OfThinking.Signature = b.Thinking, b.Signature
	case p.OfRedactedThinking != nil:
		p.OfRedactedThinking.Data = b.Data
	case p.OfToolUse != nil:
		p.OfToolUse.ID, p.OfToolUse.Name, p.OfToolUse.Input = call.ID, call.Name, json.RawMessage(call.Arguments)
		p.OfToolUse.ToolsetName = unlessZero(b.ToolsetName)
	}
	return p
}

// read goes by the SDK's fields, since their raw JSON lags behind a stream.
func read(reply *anthropic.Message) dialect.Reply {
	return dialect.Reply{StopReason: string(reply.StopReason), Blocks: dialect.Map(reply.Content, func(b anthropic.ContentBlockUnion) dialect.Block {
		call := tool.Call{ID: b.ID, Name: b.Name, Arguments: b.Input}
		if b.Type == "tool_use" {
			call.Caller = b.AsToolUse().Caller.Type
		}
		return dialect.Block{Type: b.Type, Text: b.Text, Signature: b.Signature, Call: call, Namespace: b.ToolsetName, ResultOf: b.ToolUseID}
	})}
}

// readBeta is read for the tool runner's reply. It takes from stream an input that the SDK may have replaced.
func readBeta(reply *anthropic.BetaMessage, stream recording) dialect.Reply {
	streamed := sync.OnceValue(stream.inputs)
	return dialect.Reply{StopReason: string(reply.StopReason), Verbatim: true, Blocks: dialect.Map(reply.Content, func(b anthropic.BetaContentBlockUnion) dialect.Block {
		call := tool.Call{ID: b.ID, Name: b.Name, Arguments: b.Input, Caller: b.Caller.Type}
		if string(b.Input) == "{}" && len(streamed()[b.ID]) > 0 {
			call.Arguments = streamed()[b.ID]
		}
		return dialect.Block{Type: b.Type, Call: call, Namespace: b.ToolsetName}
	})}
}
