// Package bedrocktool connects a [tool.Dispatcher] to Amazon Bedrock's Converse API in the AWS SDK for Go.
//
// [Tools] gives the definitions for a request, and [Dispatch] runs the calls in a reply.
// [Turn] gives the reply as the next request must have it, [Accumulate] gathers a stream,
// and [TrimMedia] keeps a long conversation within the API's limits.
// The shapes and schema rules are those of package provider.
package bedrocktool

import (
	"bytes"
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns defs for [bedrockruntime.ConverseInput.ToolConfig], where the caller
// may add a cache point or a ToolChoice. It returns nil for no definitions, since the API refuses an empty list.
// The API also refuses nil once the conversation has a call in it, so if the definitions can become empty, pass them through provider.AtLeastOne.
func Tools(defs []tool.Definition) (*types.ToolConfiguration, error) {
	return tools(dialect.Bedrock.Declare(defs))
}

// StrictTools is [Tools] in strict mode, in which the API holds the model to the schema. Only some
// models have it. It fails on what that mode cannot express, such as a map or a recursive type.
func StrictTools(defs []tool.Definition) (*types.ToolConfiguration, error) {
	return tools(dialect.BedrockStrict.Declare(defs))
}

func tools(declared []dialect.Declaration, err error) (*types.ToolConfiguration, error) {
	if len(declared) == 0 {
		return nil, err
	}
	return &types.ToolConfiguration{Tools: dialect.Map(declared, func(t dialect.Declaration) types.Tool {
		spec := types.ToolSpecification{
			Name: &t.Name, Description: unlessEmpty(t.Description), InputSchema: &types.ToolInputSchemaMemberJson{Value: verbatim(t.Schema.Append(nil))},
		}
		if t.Strict {
			spec.Strict = &t.Strict
		}
		return &types.ToolMemberToolSpec{Value: spec}
	})}, nil
}

// unlessEmpty leaves out an empty description, which the API refuses.
func unlessEmpty(description string) *string {
	if description == "" {
		return nil
	}
	return &description
}

// ResponseFormat returns the [types.OutputConfig.TextFormat] that makes the
// model reply in the schema of def, as provider.ResponseFormat describes.
func ResponseFormat(def tool.Definition) (*types.OutputFormat, error) {
	t, err := dialect.Bedrock.ResponseFormat(def)
	if err != nil {
		return nil, err
	}
	schema := types.JsonSchemaDefinition{Name: &t.Name, Description: unlessEmpty(t.Description), Schema: new(t.Schema.String())}
	return &types.OutputFormat{Type: types.OutputFormatTypeJsonSchema, Structure: &types.OutputFormatStructureMemberJsonSchema{Value: schema}}, nil
}

// Turn returns reply as the next request must have it, ahead of the results: without blank text, a repeated call or reasoning
// that led to nothing. Each call has a valid name, an ID of its own and an object for its input. It is empty for an empty reply.
func Turn(reply *bedrockruntime.ConverseOutput) []types.Message {
	turn := types.Message{Role: types.ConversationRoleAssistant}
	asSent := read(reply)
	for i, b := range dialect.Bedrock.Turn(asSent) {
		block := content(reply)[i]
		if use, ok := block.(*types.ContentBlockMemberToolUse); ok {
			changed := use.Value
			changed.ToolUseId, changed.Name = &b.ID, &b.Name
			if !bytes.Equal(b.Arguments, asSent.Blocks[i].Arguments) {
				changed.Input = verbatim(b.Arguments)
			}
			block = &types.ContentBlockMemberToolUse{Value: changed}
		}
		turn.Content = append(turn.Content, block)
	}
	if turn.Content == nil {
		return nil
	}
	return []types.Message{turn}
}

func content(reply *bedrockruntime.ConverseOutput) []types.ContentBlock {
	if message, ok := reply.Output.(*types.ConverseOutputMemberMessage); ok {
		return message.Value.Content
	}
	return nil
}

// Dispatch runs the calls in reply with [tool.Dispatcher.DispatchAll]. It returns
// what to append to the conversation after [Turn], and the results that this was
// made from, in the order of the calls. Both are empty if the model called no tool.
//
// Unless the reply ended normally, each call gets an error, and does
// not run. Calls of server tools are left alone. Gather a streamed reply with [Accumulate].
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *bedrockruntime.ConverseOutput) ([]types.Message, []tool.Result) {
	results := d.DispatchAll(ctx, dialect.Bedrock.Calls(read(reply)))
	return Messages(results), results
}

func read(reply *bedrockruntime.ConverseOutput) dialect.Reply {
	return dialect.Reply{StopReason: string(reply.StopReason), Blocks: dialect.Map(content(reply), func(block types.ContentBlock) dialect.Block {
		switch block := block.(type) {
		case *types.ContentBlockMemberText:
			return dialect.Block{Type: "text", Text: block.Value}
		case *types.ContentBlockMemberReasoningContent:
			return dialect.Block{Type: "reasoningContent"}
		case *types.ContentBlockMemberToolUse:
			return dialect.Block{Type: "toolUse", Execution: string(block.Value.Type), Call: call(block.Value)}
		}
		return dialect.Block{}
	})}
}

func call(use types.ToolUseBlock) tool.Call {
	call := tool.Call{ID: aws.ToString(use.ToolUseId), Name: aws.ToString(use.Name)}
	if use.Input == nil {
		return call
	}
	// The document has each number's digits, which decoding it into a map would not keep.
	return dialect.WithArguments(call, use.Input.MarshalSmithyDocument)
}
