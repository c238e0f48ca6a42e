package requestcheck

import (
	"encoding/json"
	"regexp"
	"strings"
)

var (
	chatID      = regexp.MustCompile(`^.{1,40}$`)
	responsesID = regexp.MustCompile(`^.{1,64}$`)
)

func chat(c *checker, request node) {
	for _, tool := range request.list("tools") {
		openAITool(c, tool.get("function"), name64)
	}
	var calls, results []string
	for _, message := range request.list("messages") {
		if message.text("role") == "tool" {
			c.require(message.has("content"), message, "a result must have content")
			results = append(results, message.text("tool_call_id"))
			continue
		}
		c.paired(message, calls, results)
		calls, results = nil, nil
		c.require(message.has("content") || message.has("tool_calls"), message, "a message must have content or calls")
		c.require(!message.has("tool_calls") || len(message.list("tool_calls")) > 0, message, "tool_calls must not be empty")
		for _, call := range message.list("tool_calls") {
			c.matches(call, "id", chatID)
			c.unique(call, "id", message.path)
			c.require(call.text("type") == "function", call, "a call must have its type")
			openAICall(c, call.get("function"), name64)
			calls = append(calls, call.text("id"))
		}
	}
	c.paired(request, calls, results)
}

func responses(c *checker, request node) {
	for _, tool := range request.list("tools") {
		openAITool(c, tool, name128)
	}
	var calls, results []string
	input := request.list("input")
	for i, item := range input {
		if item.has("id") {
			c.unique(item, "id", "items")
		}
		switch item.text("type") {
		case "reasoning":
			c.require(item.has("summary"), item, "reasoning must have a summary")
			c.require(i+1 < len(input) && input[i+1].text("role") != "user" && input[i+1].text("type") != "function_call_output",
				item, "reasoning must have its following item")
		case "function_call":
			c.matches(item, "call_id", responsesID)
			openAICall(c, item, name128)
			calls = append(calls, item.text("call_id"))
		case "function_call_output":
			results = append(results, item.text("call_id"))
			c.require(len(results) <= len(calls), item, "an output must follow its call")
			c.require(item.has("output"), item, "a result must have an output")
			for _, part := range item.list("output") {
				if url := part.text("image_url") + part.text("file_data"); url != "" {
					mediaType, data, _ := strings.Cut(strings.TrimPrefix(url, "data:"), ";base64,")
					c.media(part, mediaType, data, imagesAndPDF...)
					c.require(part.has("file_data") == (part.text("filename") != ""), part, "a file must have a name")
				}
			}
		default:
			c.require(item.has("content"), item, "a message must have content")
		}
	}
	c.paired(request, calls, results)
}

func openAITool(c *checker, function node, name *regexp.Regexp) {
	c.matches(function, "name", name)
	c.unique(function, "name", "tools")
	c.schema(function.get("parameters"), allRequired.when(function))
}

// openAICall is as strict as the compatible servers, which parse the arguments for their chat templates.
func openAICall(c *checker, function node, name *regexp.Regexp) {
	c.matches(function, "name", name)
	var arguments map[string]any
	c.require(json.Unmarshal([]byte(function.text("arguments")), &arguments) == nil && arguments != nil, function, "the arguments must be an object in a string")
}
