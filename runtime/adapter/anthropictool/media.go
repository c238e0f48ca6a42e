package anthropictool

import (
	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// TrimMedia keeps a conversation within the API's limits on the media of one
// request, as provider.TrimMedia describes. It changes messages in place.
func TrimMedia(messages []anthropic.MessageParam) {
	var attachments []dialect.Attachment
	add := func(image *anthropic.ImageBlockParam, document *anthropic.DocumentBlockParam, replace func(string)) {
		var part tool.Part
		switch {
		case image != nil && image.Source.OfBase64 != nil:
			part = tool.Image(string(image.Source.OfBase64.MediaType), dialect.FromBase64(image.Source.OfBase64.Data))
		case image != nil:
			part = tool.Image("", nil)
		case document != nil && document.Source.OfBase64 != nil:
			part = tool.File("", "application/pdf", dialect.FromBase64(document.Source.OfBase64.Data))
		default:
			return
		}
		attachments = append(attachments, dialect.Attachment{Part: part, Replace: replace})
	}
	for _, message := range messages {
		if message.OfUser == nil {
			continue
		}
		for _, block := range message.OfUser.Content {
			if block.OfToolResult == nil {
				add(block.OfImage, block.OfDocument, nil)
				continue
			}
			parts := block.OfToolResult.Content
			for i, part := range parts {
				add(part.OfImage, part.OfDocument, func(text string) { parts[i] = resultBlock{OfText: &anthropic.TextBlockParam{Text: text}} })
			}
		}
	}
	dialect.Anthropic.TrimMedia(attachments)
}
