package bedrocktool

import (
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Messages returns the one user message that holds the results of a reply's calls, or nothing
// for no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func Messages(results []tool.Result) []types.Message {
	if len(results) == 0 {
		return nil
	}
	return []types.Message{{Role: types.ConversationRoleUser, Content: dialect.Map(dialect.Bedrock.Results(results), resultBlock)}}
}

func resultBlock(r dialect.Result) types.ContentBlock {
	result := types.ToolResultBlock{ToolUseId: &r.ID, Content: dialect.Map(r.Parts, partBlock)}
	if r.Failed {
		result.Status = types.ToolResultStatusError
	}
	return &types.ContentBlockMemberToolResult{Value: result}
}

func partBlock(part tool.Part) types.ToolResultContentBlock {
	switch format := dialect.BedrockFormat(part); part.Kind {
	case tool.PartImage:
		return &types.ToolResultContentBlockMemberImage{Value: types.ImageBlock{
			Format: types.ImageFormat(format), Source: &types.ImageSourceMemberBytes{Value: part.Data},
		}}
	case tool.PartFile:
		return &types.ToolResultContentBlockMemberDocument{Value: types.DocumentBlock{
			Format: types.DocumentFormat(format), Name: &part.Name, Source: &types.DocumentSourceMemberBytes{Value: part.Data},
		}}
	}
	return &types.ToolResultContentBlockMemberText{Value: part.Text}
}

// TrimMedia keeps a conversation within the API's limits on one request, of 20 images and
// 5 documents, as provider.TrimMedia describes. It changes messages in place.
func TrimMedia(messages []types.Message) {
	var attachments []dialect.Attachment
	for _, message := range messages {
		for _, block := range message.Content {
			switch block := block.(type) {
			case *types.ContentBlockMemberImage:
				attachments = append(attachments, dialect.Attachment{Part: imagePart(block.Value)})
			case *types.ContentBlockMemberDocument:
				attachments = append(attachments, dialect.Attachment{Part: documentPart(block.Value)})
			case *types.ContentBlockMemberToolResult:
				attachments = append(attachments, attachmentsIn(block.Value.Content)...)
			}
		}
	}
	dialect.Bedrock.TrimMedia(attachments)
}

func attachmentsIn(result []types.ToolResultContentBlock) (attachments []dialect.Attachment) {
	for i, block := range result {
		replace := func(text string) { result[i] = partBlock(tool.Text(text)) }
		switch block := block.(type) {
		case *types.ToolResultContentBlockMemberImage:
			attachments = append(attachments, dialect.Attachment{Part: imagePart(block.Value), Replace: replace})
		case *types.ToolResultContentBlockMemberDocument:
			attachments = append(attachments, dialect.Attachment{Part: documentPart(block.Value), Replace: replace})
		}
	}
	return attachments
}

func imagePart(image types.ImageBlock) tool.Part {
	part := dialect.Media("image/"+string(image.Format), nil)
	if source, ok := image.Source.(*types.ImageSourceMemberBytes); ok {
		part.Data = source.Value
	}
	return part
}

func documentPart(document types.DocumentBlock) tool.Part {
	part := dialect.Media("application/"+string(document.Format), nil)
	if source, ok := document.Source.(*types.DocumentSourceMemberBytes); ok {
		part.Data = source.Value
	}
	return part
}
