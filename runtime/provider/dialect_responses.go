package provider

import (
	"cmp"
	"path"
	"regexp"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The formats of OpenAI's Responses API.
const (
	Responses       Format = "responses"
	ResponsesStrict Format = "responses-strict"
)

func init() {
	register(openAIDialects(dialect{
		format: Responses, rank: 4,
		toolName: regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`),
		media:    mediaLimits{types: commonMedia},
		answer:   responsesResult,
	}, ResponsesStrict, responsesTool)...)
}

func responsesTool(t parsed, strict bool) *value {
	return object(append([]jsontree.Member{text("type", "function")}, openAIFunction(t, strict)...)...)
}

func responsesResult(r tool.Result, parts []tool.Part) *value {
	output := jsontree.NewString(markedText(r, parts))
	if hasMedia(parts) {
		output = jsontree.NewArray()
		for _, part := range parts {
			output.Items = append(output.Items, responsesPart(part))
		}
	}
	return object(text("type", "function_call_output"), text("call_id", r.ID), field("output", output))
}

func responsesPart(part tool.Part) *value {
	switch part.Kind {
	case tool.PartImage:
		return object(text("type", "input_image"), text("image_url", dataURL(part)))
	case tool.PartFile:
		name := path.Base(cmp.Or(part.Name, "file.pdf")) // The name may be a URI, and inline data needs one.
		return object(text("type", "input_file"), text("filename", name), text("file_data", dataURL(part)))
	}
	return object(text("type", "input_text"), text("text", part.Text))
}
