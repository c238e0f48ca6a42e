package openaitool

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ChatTools returns defs for [openai.ChatCompletionNewParams.Tools].
func ChatTools(defs []tool.Definition) ([]openai.ChatCompletionToolUnionParam, error) {
	return chatTools(dialect.Chat.Declare(defs))
}

// ChatStrictTools is [ChatTools] in strict mode, in which the API holds the
// model to the schema. It fails on what that mode cannot express, such as a map.
func ChatStrictTools(defs []tool.Definition) ([]openai.ChatCompletionToolUnionParam, error) {
	return chatTools(dialect.ChatStrict.Declare(defs))
}

// ChatLocalTools is [ChatTools] for a server that runs the model itself, such as llama.cpp or Ollama; see [provider.Local].
func ChatLocalTools(defs []tool.Definition) ([]openai.ChatCompletionToolUnionParam, error) {
	return chatTools(dialect.Local.Declare(defs))
}

func chatTools(declared []dialect.Declaration, err error) ([]openai.ChatCompletionToolUnionParam, error) {
	return dialect.Map(declared, func(t dialect.Declaration) openai.ChatCompletionToolUnionParam {
		return openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
			Name: t.Name, Description: unlessZero(t.Description), Parameters: dialect.Members(t.Schema), Strict: openai.Bool(t.Strict),
		})
	}), err
}

// ChatResponseFormat returns the [openai.ChatCompletionNewParams.ResponseFormat] that makes the model reply in the
// schema of def. format is [provider.OpenAIStrict], [provider.OpenAI] or [provider.Local]; see [provider.ResponseFormat].
func ChatResponseFormat(format provider.Format, def tool.Definition) (openai.ChatCompletionNewParamsResponseFormatUnion, error) {
	t, err := responseFormat(def, format, dialect.Chat, dialect.ChatStrict, dialect.Local)
	if err != nil {
		return openai.ChatCompletionNewParamsResponseFormatUnion{}, err
	}
	return openai.ChatCompletionNewParamsResponseFormatUnion{OfJSONSchema: &openai.ResponseFormatJSONSchemaParam{
		JSONSchema: openai.ResponseFormatJSONSchemaJSONSchemaParam{
			Name: t.Name, Description: unlessZero(t.Description), Schema: dialect.Members(t.Schema), Strict: openai.Bool(t.Strict),
		},
	}}, nil
}

// ChatTurn returns reply as the next request must have it, ahead of the results; see [provider.Reply].
// Unlike reply.Message.ToParam(), it keeps what a compatible server has added, such as Gemini's
// thought signatures. Gather a stream with [ChatAccumulate], since the SDK's accumulator drops those.
func ChatTurn(reply openai.ChatCompletionChoice) []openai.ChatCompletionMessageParamUnion {
	message := current(reply.Message, chatMessageFields)
	for _, key := range slices.Sorted(maps.Keys(reply.Message.JSON.ExtraFields)) { // A stream has no raw JSON to hold them.
		if extra, err := jsontree.Parse(reply.Message.JSON.ExtraFields[key].Raw()); err == nil {
			message.Set(key, extra)
		}
	}
	turn := json.RawMessage(dialect.ChatTurn(message, readChat(reply)))
	return []openai.ChatCompletionMessageParamUnion{{OfAssistant: new(param.Override[openai.ChatCompletionAssistantMessageParam](turn))}}
}

// ChatDispatch runs the function calls in reply with [tool.Dispatcher.DispatchAll].
// It returns what to append to the conversation after [ChatTurn], and the
// results that this was made from, in the order of the calls.
//
// Both are empty if the model called no function. [provider.Calls] says which
// calls do not run, and which are left to the caller.
//
// vLLM gives the finish reason "tool_calls" even to a reply that it has cut off. With that server,
// set reply.FinishReason to "length" if the completion's tokens have reached the request's limit.
func ChatDispatch(ctx context.Context, d *tool.Dispatcher, reply openai.ChatCompletionChoice) ([]openai.ChatCompletionMessageParamUnion, []tool.Result) {
	results := d.DispatchAll(ctx, dialect.Chat.Calls(readChat(reply)))
	return ChatMessages(results), results
}

// ChatToolbox does the work of [ChatDispatch] for a server that needs AssumeComplete. The other Chat functions go with it.
type ChatToolbox struct {
	Dispatcher *tool.Dispatcher

	AssumeComplete bool // for a server that never gives a finish reason; see [provider.Toolbox]
}

// Dispatch runs the calls in reply, as [ChatDispatch] does. It fails only if there is no Dispatcher.
func (b ChatToolbox) Dispatch(ctx context.Context, reply openai.ChatCompletionChoice) ([]openai.ChatCompletionMessageParamUnion, []tool.Result, error) {
	sent, results, err := dialect.Toolbox{Dialect: dialect.Chat, Dispatcher: b.Dispatcher, AssumeComplete: b.AssumeComplete}.Dispatch(ctx, readChat(reply))
	return dialect.Map(sent, toolMessage), results, err
}

// ChatRecover takes the error of a request or of a stream. If that is Groq's "tool_use_failed", for a call that does not fit its
// schema, it returns a completion with that call, for the dispatcher to repair or to explain. Otherwise it returns the error.
func ChatRecover(err error) (*openai.ChatCompletion, error) {
	var failure *jsontree.Value
	if refused, ok := errors.AsType[*openai.Error](err); ok {
		failure, _ = jsontree.Parse(refused.RawJSON())
	} else if broken, ok := errors.AsType[*ssestream.StreamError](err); ok {
		event, _ := jsontree.Parse(string(broken.Event.Data))
		failure = event.Get("error")
	}
	choice := dialect.RejectedCall(failure)
	if choice == nil {
		return nil, err
	}
	completion := new(openai.ChatCompletion)
	return completion, completion.UnmarshalJSON(jsontree.NewObject().Set("choices", jsontree.NewArray(choice)).Append(nil))
}

func readChat(reply openai.ChatCompletionChoice) dialect.Reply {
	return dialect.Reply{StopReason: reply.FinishReason, Blocks: dialect.Map(reply.Message.ToolCalls, func(c openai.ChatCompletionMessageToolCallUnion) dialect.Block {
		return dialect.Block{Type: c.Type, Call: tool.Call{ID: c.ID, Name: c.Function.Name, Arguments: []byte(c.Function.Arguments)}}
	})}
}

// ChatMessages returns a tool message for each result. Use it after replacing a
// result of [ChatDispatch] with that of [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
//
// A tool message holds only text, so an image becomes a line that says it was left out.
func ChatMessages(results []tool.Result) []openai.ChatCompletionMessageParamUnion {
	return dialect.Map(dialect.Chat.Results(results), toolMessage)
}

func toolMessage(r dialect.Result) openai.ChatCompletionMessageParamUnion {
	return openai.ToolMessage(r.Parts[0].Text, r.ID)
}
