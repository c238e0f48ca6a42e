package requestcheck

import (
	"encoding/json"
	"regexp"
	"strings"
)

var geminiName = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}$`)

func gemini(c *checker, request node) {
	for _, tool := range request.list("tools") {
		for _, function := range tool.list("functionDeclarations") {
			c.matches(function, "name", geminiName)
			c.unique(function, "name", "tools")
			c.schema(function.get("parametersJsonSchema"), loose)
		}
	}
	var waiting []string
	for _, content := range request.list("contents") {
		c.require(len(content.list("parts")) > 0, content, "parts must not be empty")
		var calls, results []string
		for _, part := range content.list("parts") {
			switch call, result := part.get("functionCall"), part.get("functionResponse"); {
			case call.isObject():
				c.matches(call, "name", geminiName)
				c.require(!call.has("args") || call.get("args").isObject(), call, "args must be an object")
				c.require(!call.has("partialArgs") && !call.has("willContinue"), call, "a call must be whole")
				if call.has("id") {
					c.unique(call, "id", content.path)
				}
				calls = append(calls, call.text("name")+" "+call.text("id"))
			case result.isObject():
				response, _ := json.Marshal(result.get("response").value)
				c.require(result.get("response").isObject(), result, "the response must be an object")
				c.require(!strings.Contains(string(response), `"$ref":`), result, "a $ref must name a part")
				for _, inner := range result.list("parts") {
					data := inner.get("inlineData")
					c.media(inner, data.text("mimeType"), data.text("data"), "image/png", "image/jpeg", "image/webp", "application/pdf")
				}
				results = append(results, result.text("name")+" "+result.text("id"))
			default:
				c.require(part.text("text") != "" || part.has("thoughtSignature"), part, "a part must have data")
			}
		}
		c.paired(content, waiting, results)
		waiting = calls
	}
	c.paired(request, waiting, nil)
}
