package openaitool

import (
	"context"
	"encoding/json"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"

	"github.com/toolgen/toolgen/runtime/internal/sdkjson"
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

// ChatLocalTools is [ChatTools] for a server that runs the model itself, such as llama.cpp or Ollama; see [provider.Local].
func ChatLocalTools(defs []tool.Definition) ([]openai.ChatCompletionToolUnionParam, error) {
	return definitions(provider.Local, defs, chatTool)
}

func chatTool(def struct{ Function function }) openai.ChatCompletionToolUnionParam {
	f := def.Function
	return openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
		Name: f.Name, Description: f.Description, Parameters: sdkjson.Members(f.Parameters), Strict: f.Strict,
	})
}

// ChatResponseFormat returns the [openai.ChatCompletionNewParams.ResponseFormat] that makes the model answer in the
// schema of def. format is [provider.OpenAIStrict], [provider.OpenAI] or [provider.Local]; see [provider.ResponseFormat].
func ChatResponseFormat(format provider.Format, def tool.Definition) (openai.ChatCompletionNewParamsResponseFormatUnion, error) {
	var shaped struct {
		Answer answerFormat `json:"json_schema"`
	}
	if err := readResponseFormat(&shaped, def, format, provider.OpenAI, provider.OpenAIStrict, provider.Local); err != nil {
		return openai.ChatCompletionNewParamsResponseFormatUnion{}, err
	}
	a := shaped.Answer
	return openai.ChatCompletionNewParamsResponseFormatUnion{OfJSONSchema: &openai.ResponseFormatJSONSchemaParam{
		JSONSchema: openai.ResponseFormatJSONSchemaJSONSchemaParam{Name: a.Name, Description: a.Description, Schema: sdkjson.Members(a.Schema), Strict: a.Strict},
	}}, nil
}

// ChatTurn returns reply as the next request must have it, ahead of the answers; see [provider.Reply].
// Unlike reply.Message.ToParam(), it keeps what a compatible server has added, such as Gemini's
// thought signatures. The SDK's accumulator for a stream has already dropped those.
func ChatTurn(reply openai.ChatCompletionChoice) []openai.ChatCompletionMessageParamUnion {
	var turn []openai.ChatCompletionMessageParamUnion
	for _, data := range parseChat(reply.FinishReason, current(reply.Message, chatMessageFields)).Turn {
		turn = append(turn, openai.ChatCompletionMessageParamUnion{OfAssistant: new(param.Override[openai.ChatCompletionAssistantMessageParam](data))})
	}
	return turn
}

// ChatDispatch runs the function calls in reply with [tool.Dispatcher.DispatchAll].
// It returns what to append to the conversation after [ChatTurn], and the
// results that this was made from, in the order of the calls.
//
// Both are empty if the model called no function. [provider.Calls] says which
// calls do not run, and which are left to the caller.
func ChatDispatch(ctx context.Context, d *tool.Dispatcher, reply openai.ChatCompletionChoice) ([]openai.ChatCompletionMessageParamUnion, []tool.Result) {
	results := d.DispatchAll(ctx, parseChat(reply.FinishReason, map[string]any{"tool_calls": reply.Message.ToolCalls}).Calls)
	return ChatMessages(results), results
}

func parseChat(finishReason string, message any) provider.Reply {
	// Neither step fails on what the SDK has read.
	data, _ := json.Marshal(map[string]any{"choices": []any{map[string]any{"finish_reason": finishReason, "message": message}}})
	reply, _ := provider.ParseReply(provider.OpenAI, data)
	return reply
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
