// Package bedrocktool connects a [tool.Dispatcher] to Amazon Bedrock's Converse API in the AWS SDK for Go.
//
// [Tools] gives the definitions for a request, and [Dispatch] answers the calls
// in a reply. The shapes and schema rules are those of package [provider].
package bedrocktool

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"

	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns defs for [bedrockruntime.ConverseInput.ToolConfig], where the caller
// may add a cache point or a ToolChoice. It returns nil for no definitions, since the API refuses an empty list.
func Tools(defs []tool.Definition) (*types.ToolConfiguration, error) {
	shaped, err := provider.Definitions(provider.Bedrock, defs)
	if err != nil || len(shaped) == 0 {
		return nil, err
	}
	config := new(types.ToolConfiguration)
	for _, data := range shaped {
		var def struct {
			ToolSpec struct {
				Name, Description *string
				InputSchema       struct{ JSON json.RawMessage }
			}
		}
		if err := json.Unmarshal(data, &def); err != nil {
			return nil, err
		}
		spec := def.ToolSpec
		config.Tools = append(config.Tools, &types.ToolMemberToolSpec{Value: types.ToolSpecification{
			Name: spec.Name, Description: spec.Description, InputSchema: &types.ToolInputSchemaMemberJson{Value: verbatim(spec.InputSchema.JSON)},
		}})
	}
	return config, nil
}

// ResponseFormat returns the [types.OutputConfig.TextFormat] that makes the
// model answer in the schema of def, as [provider.ResponseFormat] describes.
func ResponseFormat(def tool.Definition) (*types.OutputFormat, error) {
	data, err := provider.ResponseFormat(provider.Bedrock, def)
	if err != nil {
		return nil, err
	}
	var format struct {
		Type      types.OutputFormatType
		Structure struct{ JSONSchema types.JsonSchemaDefinition }
	}
	if err := json.Unmarshal(data, &format); err != nil {
		return nil, err
	}
	return &types.OutputFormat{Type: format.Type, Structure: &types.OutputFormatStructureMemberJsonSchema{Value: format.Structure.JSONSchema}}, nil
}

// Turn returns reply as the next request must have it, ahead of the answers: without blank text,
// and with {} for arguments that are not an object, since either is refused. It is empty for an empty reply.
func Turn(reply *bedrockruntime.ConverseOutput) []types.Message {
	turn := types.Message{Role: types.ConversationRoleAssistant}
	for _, block := range content(reply) {
		if text, ok := block.(*types.ContentBlockMemberText); ok && strings.TrimSpace(text.Value) == "" {
			continue
		}
		if use, ok := block.(*types.ContentBlockMemberToolUse); ok && !bytes.HasPrefix(call(use.Value).Arguments, []byte("{")) {
			emptied := use.Value
			emptied.Input = verbatim([]byte("{}"))
			block = &types.ContentBlockMemberToolUse{Value: emptied}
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
// Unless the reply ended normally, each call is answered with an error, and does
// not run. Calls of server tools are left alone.
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *bedrockruntime.ConverseOutput) ([]types.Message, []tool.Result) {
	var calls []tool.Call
	for _, block := range content(reply) {
		if use, ok := block.(*types.ContentBlockMemberToolUse); ok && use.Value.Type != types.ToolUseTypeServerToolUse {
			calls = append(calls, call(use.Value))
		}
	}
	results := d.DispatchAll(ctx, replies.Guard(string(reply.StopReason), calls))
	return Messages(results), results
}

func call(use types.ToolUseBlock) tool.Call {
	call := tool.Call{ID: aws.ToString(use.ToolUseId), Name: aws.ToString(use.Name)}
	if use.Input == nil {
		return call
	}
	// The document has each number's digits, which decoding it into a map would not keep.
	var err error
	if call.Arguments, err = use.Input.MarshalSmithyDocument(); err != nil {
		call.Refusal = &tool.Error{Kind: tool.KindInvalidArguments, Message: "The arguments of " + call.Name + " are not JSON."}
	}
	return call
}
