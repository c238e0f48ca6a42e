package anthropictool

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
)

// Turn returns reply as the next request must have it, ahead of the answers. It is
// reply.ToParam() less what the API would refuse: blank text, thinking that broke
// off, and the whole of a refusal or of an empty reply. Unlike ToParam, it keeps
// the text, thinking and calls that the application has set in reply.
func Turn(reply *anthropic.Message) []anthropic.MessageParam {
	var content []anthropic.ContentBlockParamUnion
	for i, b := range reply.Content {
		blank := b.Type == "text" && strings.TrimSpace(b.Text) == ""
		unsigned := b.Type == "thinking" && b.Signature == "" && i == len(reply.Content)-1
		if !blank && !unsigned {
			content = append(content, blockParam(b))
		}
	}
	if len(content) == 0 || reply.StopReason == anthropic.StopReasonRefusal {
		return nil
	}
	return []anthropic.MessageParam{anthropic.NewAssistantMessage(content...)}
}

// blockParam goes by the fields of b, as Dispatch does. ToParam reads only the raw JSON.
func blockParam(b anthropic.ContentBlockUnion) anthropic.ContentBlockParamUnion {
	p := b.ToParam()
	switch {
	case p.OfText != nil:
		p.OfText.Text = b.Text
	case p.OfThinking != nil:
		p.OfThinking.Thinking, p.OfThinking.Signature = b.Thinking, b.Signature
	case p.OfRedactedThinking != nil:
		p.OfRedactedThinking.Data = b.Data
	case p.OfToolUse != nil:
		p.OfToolUse.ID, p.OfToolUse.Name, p.OfToolUse.Input = b.ID, b.Name, b.Input
		if !json.Valid(b.Input) || !bytes.HasPrefix(bytes.TrimSpace(b.Input), []byte("{")) {
			p.OfToolUse.Input = json.RawMessage("{}") // The API takes only an object.
		}
		if b.ToolsetName != "" {
			p.OfToolUse.ToolsetName = anthropic.String(b.ToolsetName)
		}
	}
	return p
}
