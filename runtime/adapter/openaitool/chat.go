package openaitool

import (
	"context"
	"encoding/json"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ChatTools returns defs for [openai.ChatCompletionNewParams.Tools].
func ChatTools(defs []tool.Definition) ([]openai.ChatCompletionToolUnionParam, error) {
	return definitions(provider.OpenAI, defs, chatTool)
}

// ChatStrictTools is [ChatTools] in strict mode, in which the API holds the
// model to the schema. It fails on what that mode cannot express, such as a map.
func ChatStrictTools(defs []tool.Definition) ([]openai.ChatCompletionToolUnionParam, error) {
	return definitions(provider.OpenAIStrict, defs, chatTool)
}

func chatTool(def struct{ Function function }) openai.ChatCompletionToolUnionParam {
	f := def.Function
	return openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
		Name: f.Name, Description: f.Description, Parameters: f.parameters(), Strict: f.Strict,
	})
}

// ChatDispatch runs the function calls in reply with [tool.Dispatcher.DispatchAll].
// It returns what to append to the conversation after reply.Message.ToParam(),
// and the results that this was made from, in the order of the calls.
//
// Both are empty if the model called no function. Calls of custom tools are left to the caller.
func ChatDispatch(ctx context.Context, d *tool.Dispatcher, reply openai.ChatCompletionChoice) ([]openai.ChatCompletionMessageParamUnion, []tool.Result) {
	stopped := reply.FinishReason == "length" || reply.FinishReason == "content_filter"
	var calls []tool.Call
	for i, call := range reply.Message.ToolCalls {
		if call.Type != "custom" {
			cutOff := stopped && i == len(reply.Message.ToolCalls)-1
			calls = append(calls, tool.Call{ID: call.ID, Name: call.Function.Name, Arguments: arguments(call.Function.Arguments, cutOff)})
		}
	}
	results := d.DispatchAll(ctx, calls)
	return ChatMessages(results), results
}

// ChatMessages returns a tool message for each result. Use it after replacing a
// result of [ChatDispatch] with that of [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
//
// A tool message holds only text, so an image becomes a line that says it was left out.
func ChatMessages(results []tool.Result) []openai.ChatCompletionMessageParamUnion {
	shaped, _ := provider.Results(provider.OpenAI, results) // Only a wrong format fails.
	var messages []openai.ChatCompletionMessageParamUnion
	for _, data := range shaped {
		var message openai.ChatCompletionToolMessageParam
		if json.Unmarshal(data, &message) != nil {
			message = param.Override[openai.ChatCompletionToolMessageParam](data)
		}
		messages = append(messages, openai.ChatCompletionMessageParamUnion{OfTool: &message})
	}
	return messages
}
