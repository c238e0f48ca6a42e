package requestcheck

import "regexp"

var (
	bedrockID           = regexp.MustCompile(`^[a-zA-Z0-9_.:-]{1,64}$`)
	bedrockDocumentName = regexp.MustCompile(`^[a-zA-Z0-9()\[\]-]+( [a-zA-Z0-9()\[\]-]+)*$`)
)

func bedrock(c *checker, request node) {
	tools := request.get("toolConfig").list("tools")
	c.require(len(tools) > 0 || !request.has("toolConfig"), request, "tools must not be empty")
	for _, tool := range tools {
		spec := tool.get("toolSpec")
		c.matches(spec, "name", name64)
		c.unique(spec, "name", "tools")
		c.require(!spec.has("description") || spec.text("description") != "", spec, "a description must not be empty")
		c.schema(spec.get("inputSchema").get("json"), closed.when(spec))
	}
	var waiting []string
	for _, message := range request.list("messages") {
		blocks := message.list("content")
		c.require(len(blocks) > 0, message, "a message must have content")
		var calls, results []string
		for i, block := range blocks {
			switch call, result := block.get("toolUse"), block.get("toolResult"); {
			case call.isObject():
				c.require(len(tools) > 0, call, "toolConfig must be defined")
				c.matches(call, "toolUseId", bedrockID)
				c.unique(call, "toolUseId", "calls")
				c.matches(call, "name", name64)
				c.require(call.get("input").isObject(), call, "the input must be an object")
				calls = append(calls, call.text("toolUseId"))
			case result.isObject():
				for _, inner := range result.list("content") {
					bedrockContent(c, inner)
				}
				results = append(results, result.text("toolUseId"))
			case block.has("reasoningContent"): // Claude's rules.
				c.notBlank(block.get("reasoningContent").get("reasoningText"), "signature")
				c.require(i < len(blocks)-1, block, "the final block cannot be reasoning")
			default:
				bedrockContent(c, block)
			}
		}
		c.paired(message, waiting, results)
		waiting = calls
	}
	c.paired(request, waiting, nil)
	c.require(c.images <= 20 && c.longestSide <= 8000, request, "there must be at most 20 images, of at most 8000 pixels")
	c.require(c.documents <= 5, request, "there must be at most 5 documents")
}

func bedrockContent(c *checker, block node) {
	switch image, document := block.get("image"), block.get("document"); {
	case image.isObject():
		c.media(image, "image/"+image.text("format"), image.get("source").text("bytes"), imagesAndPDF...)
	case document.isObject():
		c.media(document, "application/"+document.text("format"), document.get("source").text("bytes"), imagesAndPDF...)
		c.matches(document, "name", bedrockDocumentName)
		c.unique(document, "name", "documents")
	default:
		c.notBlank(block, "text")
	}
}
