package requestcheck

import (
	"regexp"
	"slices"
)

var anthropicID = regexp.MustCompile(`^[a-zA-Z0-9_-]+$`)

func anthropic(c *checker, request node) {
	for _, tool := range request.list("tools") {
		c.matches(tool, "name", name128)
		c.unique(tool, "name", "tools")
		c.schema(tool.get("input_schema"), closed.when(tool))
	}
	var calls []string
	for _, message := range request.list("messages") {
		blocks := message.list("content")
		c.require(len(blocks) > 0 || message.text("content") != "", message, "a message must have content")
		var results []string
		for i, block := range blocks {
			if block.text("type") == "tool_result" {
				c.require(i == len(results), block, "results must come first")
				results = append(results, block.text("tool_use_id"))
			}
			anthropicContent(c, block)
		}
		c.paired(message, calls, results)
		if calls = nil; message.text("role") == "assistant" {
			calls = anthropicTurn(c, blocks)
		}
	}
	c.paired(request, calls, nil)
	c.require(c.images <= 100 && c.longestSide <= 8000, request, "there must be at most 100 images, of at most 8000 pixels")
	c.require(c.images <= 20 || c.longestSide <= 2000, request, "with over 20 images, each must have at most 2000 pixels")
}

func anthropicContent(c *checker, block node) {
	switch source := block.get("source"); block.text("type") {
	case "text":
		c.notBlank(block, "text")
	case "image":
		c.media(block, source.text("media_type"), source.text("data"), imagesAndPDF[:4]...)
	case "document":
		c.media(block, source.text("media_type"), source.text("data"), "application/pdf")
	case "tool_result":
		for _, inner := range block.list("content") {
			anthropicContent(c, inner)
		}
	}
}

func anthropicTurn(c *checker, blocks []node) (calls []string) {
	for i, block := range blocks {
		isFollowedBy := func(key, value string) bool {
			return slices.ContainsFunc(blocks[i+1:], func(later node) bool { return later.text(key) == value })
		}
		switch block.text("type") {
		case "thinking":
			c.notBlank(block, "signature")
			c.require(i < len(blocks)-1, block, "the final block cannot be thinking")
			c.require(!isFollowedBy("type", "fallback"), block, "thinking before a fallback must be left out")
		case "tool_use":
			c.matches(block, "id", anthropicID)
			c.unique(block, "id", "calls")
			c.matches(block, "name", name128)
			c.require(block.get("input").isObject(), block, "the input must be an object")
			c.require(!isFollowedBy("type", "fallback"), block, "a call before a fallback must be left out")
			calls = append(calls, block.text("id"))
		case "server_tool_use":
			c.require(isFollowedBy("tool_use_id", block.text("id")) || isFollowedBy("type", "tool_use"), block, "a server tool's call must have its result")
		}
	}
	return calls
}
