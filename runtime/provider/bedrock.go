package provider

import (
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The formats of Amazon Bedrock's Converse API. A definition is an element of "toolConfig"."tools".
const (
	Bedrock       Format = "bedrock"
	BedrockStrict Format = "bedrock-strict"
)

var bedrock = &jsonShapes{
	declare: bedrockTool, responseFormat: bedrockFormat, read: readBedrock, result: bedrockResult, attachments: bedrockAttachments, resultsKey: "content",
}

// bedrockTool leaves out an empty description, which the API refuses.
func bedrockTool(t dialect.Declaration) *value {
	return object(nested("toolSpec",
		text("name", t.Name), optional("description", t.Description), nested("inputSchema", field("json", t.Schema)), flag("strict", t.Strict)))
}

func bedrockFormat(t dialect.Declaration) *value {
	schema := nested("jsonSchema", text("name", t.Name), optional("description", t.Description), text("schema", t.Schema.String()))
	return object(text("type", "json_schema"), nested("structure", schema))
}

func bedrockResult(r dialect.Result, _ Toolbox) *value {
	return object(nested("toolResult",
		text("toolUseId", r.ID), list("content", dialect.Map(r.Parts, bedrockPart)), when(r.Failed, "status", jsontree.NewString("error"))))
}

func bedrockPart(part tool.Part) *value {
	format, source := text("format", dialect.BedrockFormat(part)), nested("source", text("bytes", dialect.Base64(part)))
	switch part.Kind {
	case tool.PartImage:
		return object(nested("image", format, source))
	case tool.PartFile:
		return object(nested("document", format, text("name", part.Name), source))
	}
	return object(text("text", part.Text))
}

func bedrockAttachments(message *value) []dialect.Attachment {
	results := func(block *value) []*value { return block.Get("toolResult").GetItems("content") }
	return attachmentsIn(message.GetItems("content"), results, bedrockPart, func(block *value) (tool.Part, bool) {
		media, family := block.Get("image"), "image/"
		if media == nil {
			media, family = block.Get("document"), "application/"
		}
		return dialect.Media(family+media.GetText("format"), dialect.FromBase64(media.Get("source").GetText("bytes"))), media != nil
	})
}

func readBedrock(response *value) (r parsedReply, ok bool) {
	r.StopReason = response.GetText("stopReason")
	message := response.Get("output").Get("message")
	content := message.GetItems("content")
	for _, block := range content {
		b := dialect.Block{Text: block.GetText("text")}
		if use := block.Get("toolUse"); use.Is(jsontree.Object) {
			b.Type, b.Execution, b.Call = "toolUse", use.GetText("type"), callOf(use, "toolUseId", "input")
		} else if block.Get("text") != nil {
			b.Type = "text"
		} else if block.Get("reasoningContent") != nil {
			b.Type = "reasoningContent"
		}
		r.Blocks, r.text = append(r.Blocks, b), r.text+b.Text
		for _, cited := range block.Get("citationsContent").GetItems("content") {
			r.text += cited.GetText("text")
		}
	}
	r.turn = turnOf("assistant", "content", content, dialect.Bedrock.Turn(r.Reply), func(block *value, b dialect.Block) {
		if b.Type == "toolUse" {
			setCall(block.Get("toolUse"), "toolUseId", b).Set("input", parse(string(b.Arguments)))
		}
	})
	return r, message != nil
}
