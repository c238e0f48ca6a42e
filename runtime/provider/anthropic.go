package provider

import (
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The formats of Anthropic's Messages API.
const (
	Anthropic       Format = "anthropic"
	AnthropicStrict Format = "anthropic-strict"
)

var anthropic = &jsonShapes{
	declare: anthropicTool,
	responseFormat: func(t dialect.Declaration) *value {
		return object(text("type", "json_schema"), field("schema", t.Schema))
	},
	read:        readAnthropic,
	result:      anthropicResult,
	attachments: anthropicAttachments,
	resultsKey:  "content",
}

func anthropicTool(t dialect.Declaration) *value {
	return object(text("name", t.Name), optional("description", t.Description), field("input_schema", t.Schema),
		list("input_examples", t.InputExamples), flag("strict", t.Strict),
		list("allowed_callers", dialect.Map(t.Callers, jsontree.NewString)), flag("defer_loading", t.Deferred),
		when(t.CacheTTL != "", "cache_control", object(text("type", "ephemeral"), text("ttl", t.CacheTTL))))
}

func anthropicResult(r dialect.Result, _ Toolbox) *value {
	content := dialect.Map(r.Parts, anthropicPart)
	if len(r.Found) > 0 {
		content = dialect.Map(r.Found, func(t dialect.Declaration) *value {
			return object(text("type", "tool_reference"), text("tool_name", t.Name))
		})
	}
	return object(text("type", "tool_result"), text("tool_use_id", r.ID), list("content", content), flag("is_error", r.Failed))
}

func anthropicPart(part tool.Part) *value {
	source := field("source", object(text("type", "base64"), text("media_type", part.MIMEType), text("data", dialect.Base64(part))))
	switch part.Kind {
	case tool.PartImage:
		return object(text("type", "image"), source)
	case tool.PartFile:
		return object(text("type", "document"), source, optional("title", part.Name))
	}
	return object(text("type", "text"), text("text", part.Text))
}

func anthropicAttachments(message *value) []dialect.Attachment {
	return attachmentsIn(message.GetItems("content"), func(block *value) []*value { return block.GetItems("content") }, anthropicPart,
		func(block *value) (tool.Part, bool) {
			source, kind := block.Get("source"), block.GetText("type")
			part := dialect.Media(source.GetText("media_type"), dialect.FromBase64(source.GetText("data")))
			if kind == "image" {
				part.Kind = tool.PartImage // One that is given by a URL has no media type.
			}
			return part, kind == "image" || kind == "document"
		})
}

func readAnthropic(message *value) (r parsedReply, ok bool) {
	r.StopReason = message.GetText("stop_reason")
	content := message.GetItems("content")
	for _, block := range content {
		b := dialect.Block{
			Type: block.GetText("type"), Text: block.GetText("text"), Signature: block.GetText("signature"),
			Call: callOf(block, "id", "input"), Namespace: block.GetText("toolset_name"), ResultOf: block.GetText("tool_use_id"),
		}
		if b.Type == "text" {
			r.text += b.Text
		}
		r.Blocks = append(r.Blocks, b)
	}
	r.turn = turnOf("assistant", "content", content, dialect.Anthropic.Turn(r.Reply), func(block *value, b dialect.Block) {
		if b.Type == "tool_use" {
			setCall(block, "id", b).Set("input", parse(string(b.Arguments)))
		}
	})
	return r, message.Get("content").Is(jsontree.Array)
}
