package bedrocktool

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
)

// Accumulate adds an event of ConverseStream to reply, which is then as Converse would have returned it, for [Turn] and
// [Dispatch]. Arguments that are not valid JSON are kept for the dispatcher to repair or refuse. Until the event that
// stops the message, none of its calls runs. It fails on a piece of content that it does not know, or that has had no start.
func Accumulate(reply *bedrockruntime.ConverseOutput, event types.ConverseStreamOutput) error {
	output, ok := reply.Output.(*types.ConverseOutputMemberMessage)
	if !ok {
		output = &types.ConverseOutputMemberMessage{Value: types.Message{Role: types.ConversationRoleAssistant}}
		reply.Output = output
	}
	open, ok := reply.ResultMetadata.Get(openBlocksKey{}).(openBlocks)
	if !ok {
		open = openBlocks{}
		reply.ResultMetadata.Set(openBlocksKey{}, open)
	}
	switch event := event.(type) {
	case *types.ConverseStreamOutputMemberContentBlockStart:
		return open.start(&output.Value, aws.ToInt32(event.Value.ContentBlockIndex), event.Value.Start)
	case *types.ConverseStreamOutputMemberContentBlockDelta:
		return open.add(&output.Value, aws.ToInt32(event.Value.ContentBlockIndex), event.Value.Delta)
	case *types.ConverseStreamOutputMemberContentBlockStop:
		delete(open, aws.ToInt32(event.Value.ContentBlockIndex))
	case *types.ConverseStreamOutputMemberMessageStop:
		reply.StopReason, reply.AdditionalModelResponseFields = event.Value.StopReason, event.Value.AdditionalModelResponseFields
	case *types.ConverseStreamOutputMemberMetadata:
		metadata := event.Value
		reply.Usage, reply.PerformanceConfig, reply.ServiceTier = metadata.Usage, metadata.PerformanceConfig, metadata.ServiceTier
		if metadata.Metrics != nil {
			reply.Metrics = &types.ConverseMetrics{LatencyMs: metadata.Metrics.LatencyMs}
		}
		if metadata.Trace != nil {
			reply.Trace = &types.ConverseTrace{Guardrail: metadata.Trace.Guardrail, PromptRouter: metadata.Trace.PromptRouter}
		}
	}
	return nil
}

// openBlocks holds, by its index in the stream, the position in the message of each block that has not stopped.
// The two differ where a server skips an index or uses one again.
type (
	openBlocks    map[int32]int
	openBlocksKey struct{}
)

func (open openBlocks) append(message *types.Message, index int32, block types.ContentBlock) {
	open[index] = len(message.Content)
	message.Content = append(message.Content, block)
}

func (open openBlocks) start(message *types.Message, index int32, start types.ContentBlockStart) error {
	switch start := start.(type) {
	case nil: // Text needs no start.
		delete(open, index)
	case *types.ContentBlockStartMemberToolUse:
		use := types.ToolUseBlock{ToolUseId: start.Value.ToolUseId, Name: start.Value.Name, Type: start.Value.Type}
		open.append(message, index, &types.ContentBlockMemberToolUse{Value: use})
	case *types.ContentBlockStartMemberToolResult:
		result := types.ToolResultBlock{ToolUseId: start.Value.ToolUseId, Status: start.Value.Status, Type: start.Value.Type, Content: []types.ToolResultContentBlock{}}
		open.append(message, index, &types.ContentBlockMemberToolResult{Value: result})
	case *types.ContentBlockStartMemberImage:
		open.append(message, index, &types.ContentBlockMemberImage{Value: types.ImageBlock{Format: start.Value.Format}})
	default:
		return fmt.Errorf("block %d of the stream starts with a %T, which bedrocktool does not know", index, start)
	}
	return nil
}

func (open openBlocks) add(message *types.Message, index int32, delta types.ContentBlockDelta) error {
	if i, isOpen := open[index]; isOpen {
		if block := extend(message.Content[i], delta); block != nil {
			message.Content[i] = block
			return nil
		}
	}
	// Text and reasoning start with their first piece.
	for _, empty := range []types.ContentBlock{&types.ContentBlockMemberText{}, &types.ContentBlockMemberReasoningContent{}} {
		if block := extend(empty, delta); block != nil {
			open.append(message, index, block)
			return nil
		}
	}
	return fmt.Errorf("block %d of the stream has a %T that belongs to nothing before it", index, delta)
}

// extend returns block with delta added, or nil if that is a piece of something else.
func extend(block types.ContentBlock, delta types.ContentBlockDelta) types.ContentBlock {
	switch block := block.(type) {
	case *types.ContentBlockMemberText:
		if text, ok := delta.(*types.ContentBlockDeltaMemberText); ok {
			block.Value += text.Value
			return block
		}
		content := []types.CitationGeneratedContent{&types.CitationGeneratedContentMemberText{Value: block.Value}}
		return extendCited(&types.ContentBlockMemberCitationsContent{Value: types.CitationsContentBlock{Content: content}}, delta)
	case *types.ContentBlockMemberCitationsContent:
		return extendCited(block, delta)
	case *types.ContentBlockMemberReasoningContent:
		if piece, ok := delta.(*types.ContentBlockDeltaMemberReasoningContent); ok {
			return extendReasoning(block, piece.Value)
		}
	case *types.ContentBlockMemberToolUse:
		if piece, ok := delta.(*types.ContentBlockDeltaMemberToolUse); ok {
			before, _ := block.Value.Input.(rawDocument)
			block.Value.Input = verbatim(append(before.data, aws.ToString(piece.Value.Input)...))
			return block
		}
	case *types.ContentBlockMemberToolResult:
		if pieces, ok := delta.(*types.ContentBlockDeltaMemberToolResult); ok {
			return extendResult(block, pieces.Value)
		}
	case *types.ContentBlockMemberImage:
		if piece, ok := delta.(*types.ContentBlockDeltaMemberImage); ok {
			return extendImage(block, piece.Value)
		}
	}
	return nil
}

func extendCited(block *types.ContentBlockMemberCitationsContent, delta types.ContentBlockDelta) types.ContentBlock {
	switch delta := delta.(type) {
	case *types.ContentBlockDeltaMemberText:
		if text, ok := block.Value.Content[0].(*types.CitationGeneratedContentMemberText); ok {
			text.Value += delta.Value
		}
	case *types.ContentBlockDeltaMemberCitation:
		citation := types.Citation{Location: delta.Value.Location, Source: delta.Value.Source, Title: delta.Value.Title}
		for _, source := range delta.Value.SourceContent {
			citation.SourceContent = append(citation.SourceContent, &types.CitationSourceContentMemberText{Value: aws.ToString(source.Text)})
		}
		block.Value.Citations = append(block.Value.Citations, citation)
	default:
		return nil
	}
	return block
}

func extendReasoning(block *types.ContentBlockMemberReasoningContent, piece types.ReasoningContentBlockDelta) types.ContentBlock {
	if redacted, ok := piece.(*types.ReasoningContentBlockDeltaMemberRedactedContent); ok {
		if block.Value == nil {
			block.Value = &types.ReasoningContentBlockMemberRedactedContent{}
		}
		before, ok := block.Value.(*types.ReasoningContentBlockMemberRedactedContent)
		if !ok {
			return nil
		}
		before.Value = append(before.Value, redacted.Value...)
		return block
	}
	if block.Value == nil {
		block.Value = &types.ReasoningContentBlockMemberReasoningText{Value: types.ReasoningTextBlock{Text: new("")}}
	}
	before, ok := block.Value.(*types.ReasoningContentBlockMemberReasoningText)
	if !ok {
		return nil
	}
	switch piece := piece.(type) {
	case *types.ReasoningContentBlockDeltaMemberText:
		*before.Value.Text += piece.Value
	case *types.ReasoningContentBlockDeltaMemberSignature:
		before.Value.Signature = new(aws.ToString(before.Value.Signature) + piece.Value)
	default:
		return nil
	}
	return block
}

func extendResult(block *types.ContentBlockMemberToolResult, pieces []types.ToolResultBlockDelta) types.ContentBlock {
	for _, piece := range pieces {
		switch piece := piece.(type) {
		case *types.ToolResultBlockDeltaMemberText:
			block.Value.Content = append(block.Value.Content, &types.ToolResultContentBlockMemberText{Value: piece.Value})
		case *types.ToolResultBlockDeltaMemberJson:
			block.Value.Content = append(block.Value.Content, &types.ToolResultContentBlockMemberJson{Value: piece.Value})
		default:
			return nil
		}
	}
	return block
}

func extendImage(block *types.ContentBlockMemberImage, piece types.ImageBlockDelta) types.ContentBlock {
	before, hasBytes := block.Value.Source.(*types.ImageSourceMemberBytes)
	if more, ok := piece.Source.(*types.ImageSourceMemberBytes); ok && hasBytes {
		block.Value.Source = &types.ImageSourceMemberBytes{Value: slices.Concat(before.Value, more.Value)}
	} else if piece.Source != nil {
		block.Value.Source = piece.Source
	}
	block.Value.Error = cmp.Or(piece.Error, block.Value.Error)
	return block
}
