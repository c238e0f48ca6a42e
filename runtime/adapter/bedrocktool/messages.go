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
