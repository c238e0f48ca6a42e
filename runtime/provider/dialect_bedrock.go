package provider

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/media"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Bedrock is the format of Amazon Bedrock's Converse API. A definition is an element of "toolConfig"."tools".
const Bedrock Format = "bedrock"

func init() {
	register(dialect{
		format: Bedrock, rank: 6,
		define:    bedrockTool,
		toolName:  regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`),
		notAtRoot: unionKeywords,
		media: media.Limits{
			Types: media.Common, ImageBytes: 3_750_000, ImageSide: 8000, FileBytes: 4_500_000, Images: 20, Files: 5,
		},
		answer:         bedrockResult,
		turn:           userTurn("content"),
		read:           readBedrock,
		responseFormat: bedrockFormat,
		answersAs:      AnthropicStrict, // Unconfirmed for the other models that it serves.
	})
}

// bedrockTool leaves out an empty description, which the API refuses.
func bedrockTool(t parsed) *value {
	return object(field("toolSpec", object(text("name", t.Name), t.withExamples(), field("inputSchema", object(field("json", t.input))))))
}

func bedrockResult(r tool.Result, parts []tool.Part) *value {
	blocks := jsontree.NewArray()
	add := func(block jsontree.Member) { blocks.Items = append(blocks.Items, object(block)) }
	for i, part := range parts {
		_, subtype, _ := strings.Cut(part.MIMEType, "/")
		format, source := text("format", subtype), field("source", object(text("bytes", base64Data(part))))
		switch part.Kind {
		case tool.PartImage:
			add(field("image", object(format, source)))
		case tool.PartFile:
			// A document needs text beside it, and a name of plain words that no other in the conversation has.
			name := fmt.Sprintf("document %.4x-%d", sha256.Sum256([]byte(r.ID)), i+1)
			add(text("text", media.FileLabel(part.Name, part.MIMEType)))
			add(field("document", object(format, text("name", name), source)))
		default:
			add(text("text", part.Text))
		}
	}
	result := object(text("toolUseId", r.ID), field("content", blocks))
	if r.Err != nil {
		result.Set("status", jsontree.NewString("error"))
	}
	return object(field("toolResult", result))
}

func readBedrock(response *value) (Reply, bool) {
	reply := Reply{StopReason: response.GetText("stopReason")}
	message := response.Get("output").Get("message")
	var blocks []*value
	for _, block := range items(message.Get("content")) {
		reply.Text += block.GetText("text")
		if block.Get("text") != nil && strings.TrimSpace(block.GetText("text")) == "" {
			continue // The API refuses it.
		}
		if call := block.Get("toolUse"); is(call, jsontree.Object) && call.GetText("type") != "server_tool_use" {
			reply.Calls = append(reply.Calls,
				tool.Call{ID: call.GetText("toolUseId"), Name: call.GetText("name"), Arguments: takeArguments(call, "input")})
		}
		blocks = append(blocks, block)
	}
	reply.Turn = turnOf("assistant", "content", blocks)
	return reply, message != nil
}

func bedrockFormat(t parsed) *value {
	schema := object(text("name", t.Name), optional("description", t.Description), text("schema", t.input.String()))
	return object(text("type", "json_schema"), field("structure", object(field("jsonSchema", schema))))
}
