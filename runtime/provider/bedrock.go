package provider

import (
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Bedrock is the format of Amazon Bedrock's Converse API. A definition is an element of "toolConfig"."tools".
const Bedrock Format = "bedrock"

var bedrock = &spelling{declare: bedrockTool, responseFormat: bedrockFormat, read: readBedrock, result: bedrockResult, resultsKey: "content"}

// bedrockTool leaves out an empty description, which the API refuses.
func bedrockTool(t dialect.Declaration) *value {
	return object(nested("toolSpec", text("name", t.Name), optional("description", t.Description), nested("inputSchema", field("json", t.Schema))))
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

func readBedrock(response *value) (r parsedReply, ok bool) {
	r.StopReason = response.GetText("stopReason")
	message := response.Get("output").Get("message")
	content := items(message.Get("content"))
	for _, block := range content {
		b := dialect.Block{Text: block.GetText("text")}
		if use := block.Get("toolUse"); is(use, jsontree.Object) {
			b.Type, b.Execution, b.Call = "toolUse", use.GetText("type"), callOf(use, "toolUseId", "input")
		} else if block.Get("text") != nil {
			b.Type = "text"
		}
		r.Blocks, r.text = append(r.Blocks, b), r.text+b.Text
	}
	r.turn = turnOf("assistant", "content", content, dialect.Bedrock.Turn(r.Reply), func(block *value, b dialect.Block) {
		if b.Type == "toolUse" {
			block.Get("toolUse").Set("input", parse(string(b.Arguments)))
		}
	})
	return r, message != nil
}
