// Package anthropictool connects a [tool.Dispatcher] to the Messages API of Anthropic's Go SDK.
//
// [Tools] gives the definitions for a request, and [Dispatch] answers the calls
// in a reply. The shapes and schema rules are those of package [provider].
package anthropictool

import (
	"context"
	"encoding/json"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns defs for [anthropic.MessageNewParams.Tools]. Each has OfTool
// set, where the caller may add such fields as CacheControl and DeferLoading.
func Tools(defs []tool.Definition) ([]anthropic.ToolUnionParam, error) {
	return tools(provider.Anthropic, defs)
}

// StrictTools is [Tools] in strict mode, in which the API holds the model to
// the schema. It fails on what that mode cannot express, such as a map or a
// recursive type, and on more tools than it takes in one request.
func StrictTools(defs []tool.Definition) ([]anthropic.ToolUnionParam, error) {
	return tools(provider.AnthropicStrict, defs)
}

func tools(format provider.Format, defs []tool.Definition) ([]anthropic.ToolUnionParam, error) {
	shaped, err := provider.Definitions(format, defs)
	if err != nil {
		return nil, err
	}
	var params []anthropic.ToolUnionParam
	for _, data := range shaped {
		// The SDK's own decoding would lose the order of properties, and round large numbers.
		var def struct {
			Name        string                       `json:"name"`
			Description param.Opt[string]            `json:"description"`
			Schema      json.RawMessage              `json:"input_schema"`
			Examples    []map[string]json.RawMessage `json:"input_examples"`
			Strict      param.Opt[bool]              `json:"strict"`
		}
		if err := json.Unmarshal(data, &def); err != nil {
			return nil, err
		}
		t := anthropic.ToolParam{
			Name:        def.Name,
			Description: def.Description,
			InputSchema: param.Override[anthropic.ToolInputSchemaParam](def.Schema),
			Strict:      def.Strict,
		}
		for _, example := range def.Examples {
			fields := make(map[string]any, len(example))
			for key, value := range example {
				fields[key] = value
			}
			t.InputExamples = append(t.InputExamples, fields)
		}
		params = append(params, anthropic.ToolUnionParam{OfTool: &t})
	}
	return params, nil
}

// Dispatch runs the calls in reply with [tool.Dispatcher.DispatchAll]. It returns
// what to append to the conversation after reply.ToParam(), and the results
// that this was made from, in the order of the calls.
//
// Both are empty if the model called no tool, or if the reply is a refusal.
// A call that the token limit cut off is answered with an error, and does not run.
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *anthropic.Message) ([]anthropic.MessageParam, []tool.Result) {
	results := d.DispatchAll(ctx, calls(reply))
	return Messages(results), results
}

func calls(reply *anthropic.Message) []tool.Call {
	if reply.StopReason == anthropic.StopReasonRefusal {
		return nil
	}
	cutOff := reply.StopReason == anthropic.StopReasonMaxTokens || reply.StopReason == anthropic.StopReasonModelContextWindowExceeded
	var calls []tool.Call
	for i, block := range reply.Content {
		if block.Type != "tool_use" {
			continue
		}
		call := tool.Call{ID: block.ID, Name: block.Name, Arguments: block.Input}
		if cutOff && i == len(reply.Content)-1 {
			// Unfinished input arrives as a whole object, which could pass the schema.
			// Unfinished JSON makes the dispatcher refuse it, and say why.
			call.Arguments = []byte("{")
		}
		calls = append(calls, call)
	}
	return calls
}

// Messages returns the one user message that answers a reply's calls, or nothing
// for no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func Messages(results []tool.Result) []anthropic.MessageParam {
	shaped, _ := provider.Results(provider.Anthropic, results) // Only a wrong format fails.
	var messages []anthropic.MessageParam
	for _, data := range shaped {
		var message anthropic.UserMessageParam
		if json.Unmarshal(data, &message) != nil {
			message = param.Override[anthropic.UserMessageParam](data)
		}
		messages = append(messages, anthropic.MessageParam{OfUser: &message})
	}
	return messages
}
