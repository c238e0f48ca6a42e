package provider

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/internal/media"
	"github.com/toolgen/toolgen/runtime/internal/replies"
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
		media:    media.Limits{Types: media.Common, ImageBytes: 15_000_000, Bytes: 32 << 20}, // 20 MiB and 50 MB as base64
		answer:   responsesResult,
		read:     func(response *value) (Reply, bool) { return readResponses(response, isTopLevelCall) },
		extras: &extras{
			fields: []string{"AllowedCallers", "OutputSchemas", "Namespace"},
			offer:  offerResponses, read: readToolboxResponses, amend: amendResponses,
		},
	}, ResponsesStrict, responsesTool, responsesFormat)...)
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

// readResponses takes the items that are ours for calls.
func readResponses(response *value, ours func(item *value) bool) (Reply, bool) {
	reply := Reply{StopReason: response.GetText("status")}
	output := items(response.Get("output"))
	for _, item := range output {
		call := tool.Call{
			ID: item.GetText("call_id"), Name: item.GetText("name"), Caller: callerOf(item),
			Incomplete: item.GetText("status") == "incomplete" || item.GetText("status") == "in_progress",
		}
		switch item.GetText("type") {
		case "message":
			for _, part := range items(item.Get("content")) {
				reply.Text += part.GetText("text") + part.GetText("refusal")
			}
		case "function_call":
			call.Arguments = takeQuotedArguments(item)
		case "tool_search_call":
			call.Name, call.Arguments = searchTools, asSent(item.Get("arguments"))
		}
		if ours(item) {
			reply.Calls = append(reply.Calls, call)
		}
	}
	if slices.ContainsFunc(reply.Calls, func(call tool.Call) bool { return call.Incomplete }) {
		replies.Guard("incomplete", reply.Calls)
	}
	reply.Turn = encode(output)
	return reply, is(response.Get("output"), jsontree.Array)
}

// isTopLevelCall knows that a deferred function outside any namespace is called in one of its own name.
func isTopLevelCall(item *value) bool {
	namespace := item.GetText("namespace")
	return item.GetText("type") == "function_call" && (namespace == "" || namespace == item.GetText("name"))
}

func responsesFormat(t parsed, strict bool) *value {
	return object(append([]jsontree.Member{text("type", "json_schema")}, openAIAnswer(t, strict)...)...)
}

// offerResponses leaves the deferred tools out: the answer to a search that the client runs has their definitions.
func offerResponses(b Toolbox, tools []offered) ([]*value, error) {
	if (b.Namespace == "") != (b.NamespaceDescription == "") {
		return nil, errors.New("set both Namespace and NamespaceDescription, or neither")
	}
	searches := slices.ContainsFunc(tools, func(t offered) bool { return t.deferred })
	var (
		listed []offered
		search []*value
	)
	for _, t := range tools {
		switch {
		case searches && t.Name == searchTools:
			search = append(search, object(text("type", "tool_search"), text("execution", "client"),
				text("description", t.Description), field("parameters", t.input)))
		case !t.deferred:
			listed = append(listed, t)
		}
	}
	return append(responsesFunctions(b, listed), search...), nil
}

func responsesFunctions(b Toolbox, tools []offered) []*value {
	var functions []*value
	for _, t := range tools {
		if b.OutputSchemas && structured.FormOf(t.OutputSchema) != structured.None {
			t.shaped.Set("output_schema", t.output())
		}
		functions = append(functions, t.shaped)
	}
	if b.Namespace == "" || len(functions) == 0 {
		return functions
	}
	return []*value{object(text("type", "namespace"), text("name", b.Namespace), text("description", b.NamespaceDescription),
		field("tools", jsontree.NewArray(functions...)))}
}

func readToolboxResponses(b Toolbox, response *value) (Reply, bool) {
	return readResponses(response, func(item *value) bool {
		switch {
		case item.GetText("type") == "tool_search_call":
			return item.GetText("execution") == "client" && b.isOnDemand()
		case b.Namespace != "":
			return item.GetText("type") == "function_call" && item.GetText("namespace") == b.Namespace
		}
		return isTopLevelCall(item)
	})
}

func amendResponses(b Toolbox, answer, response *value, found []offered) *value {
	for _, item := range items(response.Get("output")) {
		switch {
		case item.GetText("call_id") != answer.GetText("call_id"):
		case item.GetText("type") == "tool_search_call": // Its answer has no place for an error.
			return object(text("type", "tool_search_output"), field("call_id", answer.Get("call_id")), text("execution", "client"),
				text("status", "completed"), field("tools", jsontree.NewArray(responsesFunctions(b, found)...)))
		case callerOf(item) != "": // It leads the answer back to the program that waits for it.
			return answer.Set("caller", item.Get("caller"))
		}
	}
	return answer
}
