package provider

import (
	"cmp"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The formats of OpenAI's Responses API.
const (
	Responses       Format = "responses"
	ResponsesStrict Format = "responses-strict"
)

var responses = &jsonShapes{
	declare: responsesTool, responseFormat: responsesFormat, read: readResponses, result: responsesResult, attachments: responsesAttachments,
}

func responsesTool(t dialect.Declaration) *value {
	if t.IsSearch {
		return object(text("type", "tool_search"), text("execution", "client"), text("description", t.Description), field("parameters", t.Schema))
	}
	return object(append(slices.Insert(openAISchema(t, "parameters"), 0, text("type", "function")),
		list("allowed_callers", dialect.Map(t.Callers, jsontree.NewString)), flag("defer_loading", t.Deferred), field("output_schema", t.Output))...)
}

func responsesFormat(t dialect.Declaration) *value {
	return object(slices.Insert(openAISchema(t, "schema"), 0, text("type", "json_schema"))...)
}

// inNamespace puts functions in the namespace of b, if it has one.
func (b Toolbox) inNamespace(functions []*value) []*value {
	if b.Namespace == "" || len(functions) == 0 {
		return functions
	}
	return []*value{object(text("type", "namespace"), text("name", b.Namespace), text("description", b.NamespaceDescription), list("tools", functions))}
}

func responsesResult(r dialect.Result, b Toolbox) *value {
	if r.IsSearch {
		return object(text("type", "tool_search_output"), text("call_id", r.ID), text("execution", "client"),
			text("status", "completed"), field("tools", jsontree.NewArray(b.inNamespace(dialect.Map(r.Found, responsesTool))...)))
	}
	output := text("output", r.Parts[0].Text)
	if !r.IsText() {
		output = list("output", dialect.Map(r.Parts, responsesPart))
	}
	return object(text("type", "function_call_output"), text("call_id", r.ID), output,
		when(r.Caller != "", "caller", object(text("type", r.Caller), optional("caller_id", r.CallerID))))
}

func responsesPart(part tool.Part) *value {
	switch part.Kind {
	case tool.PartImage:
		return object(text("type", "input_image"), text("image_url", dialect.DataURL(part)))
	case tool.PartFile:
		return object(text("type", "input_file"), text("filename", part.Name), text("file_data", dialect.DataURL(part)))
	}
	return object(text("type", "input_text"), text("text", part.Text))
}

func responsesAttachments(item *value) []dialect.Attachment {
	blocks := append([]*value{item}, item.GetItems("content")...)
	return attachmentsIn(blocks, func(block *value) []*value { return block.GetItems("output") }, responsesPart, func(block *value) (tool.Part, bool) {
		url := cmp.Or(block.GetText("image_url"), block.GetText("file_data"))
		return dialect.FromDataURL(url), url != ""
	})
}

func readResponses(response *value) (r parsedReply, ok bool) {
	r.StopReason = response.GetText("status")
	output := response.GetItems("output")
	for _, item := range output {
		b := dialect.Block{
			Type: item.GetText("type"), Call: callOf(item, "call_id", "arguments"), Namespace: item.GetText("namespace"),
			CallerID: item.Get("caller").GetText("caller_id"), Status: item.GetText("status"), Execution: item.GetText("execution"),
		}
		switch b.Type {
		case "message":
			for _, part := range item.GetItems("content") {
				r.text += part.GetText("text") + part.GetText("refusal")
			}
		case "function_call":
			b.Arguments = quotedArguments(item)
		}
		r.Blocks = append(r.Blocks, b)
	}
	r.turn = dialect.ResponsesTurn(output, r.Reply)
	return r, response.Get("output").Is(jsontree.Array)
}
