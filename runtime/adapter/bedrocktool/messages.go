package bedrocktool

import (
	"encoding/json"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Messages returns the one user message that answers a reply's calls, or nothing
// for no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func Messages(results []tool.Result) []types.Message {
	shaped, _ := provider.Results(provider.Bedrock, results) // Only a wrong format fails.
	var messages []types.Message
	for _, data := range shaped {
		var turn struct {
			Content []struct{ ToolResult toolResult }
		}
		if err := json.Unmarshal(data, &turn); err != nil {
			panic("bedrocktool: cannot read a tool result: " + err.Error())
		}
		message := types.Message{Role: types.ConversationRoleUser}
		for _, block := range turn.Content {
			message.Content = append(message.Content, block.ToolResult.block())
		}
		messages = append(messages, message)
	}
	return messages
}

// toolResult is the API's JSON, which the SDK's unions cannot be decoded from.
type toolResult struct {
	ToolUseID *string
	Status    types.ToolResultStatus
	Content   []struct {
		Text            string
		Image, Document *struct {
			Format string
			Name   *string
			Source struct{ Bytes []byte }
		}
	}
}

func (r toolResult) block() types.ContentBlock {
	result := types.ToolResultBlock{ToolUseId: r.ToolUseID, Status: r.Status}
	for _, part := range r.Content {
		var block types.ToolResultContentBlock = &types.ToolResultContentBlockMemberText{Value: part.Text}
		switch image, file := part.Image, part.Document; {
		case image != nil:
			block = &types.ToolResultContentBlockMemberImage{Value: types.ImageBlock{
				Format: types.ImageFormat(image.Format), Source: &types.ImageSourceMemberBytes{Value: image.Source.Bytes},
			}}
		case file != nil:
			block = &types.ToolResultContentBlockMemberDocument{Value: types.DocumentBlock{
				Format: types.DocumentFormat(file.Format), Name: file.Name, Source: &types.DocumentSourceMemberBytes{Value: file.Source.Bytes},
			}}
		}
		result.Content = append(result.Content, block)
	}
	return &types.ContentBlockMemberToolResult{Value: result}
}
