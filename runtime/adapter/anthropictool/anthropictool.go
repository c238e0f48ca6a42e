// Package anthropictool connects a [tool.Dispatcher] to the Messages API of Anthropic's Go SDK.
//
// [Tools] gives the definitions for a request, and [Dispatch] answers the calls
// in a reply. [Toolbox] adds deferred loading, caching and the SDK's tool runner.
// The shapes and schema rules are those of package [provider].
package anthropictool

import (
	"context"
	"encoding/json"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/toolgen/toolgen/runtime/internal/sdkjson"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tools returns defs for [anthropic.MessageNewParams.Tools]. Each has OfTool
// set, where the caller may add fields.
func Tools(defs []tool.Definition) ([]anthropic.ToolUnionParam, error) {
	return tools(provider.Definitions(provider.Anthropic, defs))
}

// StrictTools is [Tools] in strict mode, in which the API holds the model to
// the schema. It fails on what that mode cannot express, such as a map or a
// recursive type, and on more tools than it takes in one request.
func StrictTools(defs []tool.Definition) ([]anthropic.ToolUnionParam, error) {
	return tools(provider.Definitions(provider.AnthropicStrict, defs))
}

func tools(shaped []json.RawMessage, err error) ([]anthropic.ToolUnionParam, error) {
	if err != nil {
		return nil, err
	}
	var params []anthropic.ToolUnionParam
	for _, data := range shaped {
		// The SDK's own decoding would lose the order of properties, and round large numbers.
		var def struct {
			Name        string                               `json:"name"`
			Description param.Opt[string]                    `json:"description"`
			Schema      json.RawMessage                      `json:"input_schema"`
			Examples    []map[string]json.RawMessage         `json:"input_examples"`
			Strict      param.Opt[bool]                      `json:"strict"`
			Deferred    param.Opt[bool]                      `json:"defer_loading"`
			Callers     []string                             `json:"allowed_callers"`
			Cache       anthropic.CacheControlEphemeralParam `json:"cache_control"`
		}
		if err := json.Unmarshal(data, &def); err != nil {
			return nil, err
		}
		t := anthropic.ToolParam{
			Name:           def.Name,
			Description:    def.Description,
			InputSchema:    param.Override[anthropic.ToolInputSchemaParam](def.Schema),
			Strict:         def.Strict,
			DeferLoading:   def.Deferred,
			AllowedCallers: def.Callers,
			CacheControl:   def.Cache,
		}
		for _, example := range def.Examples {
			t.InputExamples = append(t.InputExamples, sdkjson.Members(example))
		}
		params = append(params, anthropic.ToolUnionParam{OfTool: &t})
	}
	return params, nil
}

// ResponseFormat returns the Format of [anthropic.MessageNewParams.OutputConfig] that makes
// the model answer in the schema of def, as [provider.ResponseFormat] describes.
func ResponseFormat(def tool.Definition) (anthropic.JSONOutputFormatParam, error) {
	data, err := provider.ResponseFormat(provider.Anthropic, def)
	if err != nil {
		return anthropic.JSONOutputFormatParam{}, err
	}
	var format struct{ Schema map[string]json.RawMessage }
	err = json.Unmarshal(data, &format)
	return anthropic.JSONOutputFormatParam{Schema: sdkjson.Members(format.Schema)}, err
}

// Dispatch runs the calls in reply with [tool.Dispatcher.DispatchAll]. It returns
// what to append to the conversation after [Turn], and the results that this was
// made from, in the order of the calls.
//
// Both are empty if the model called no tool, or if the reply is a refusal.
// [provider.Calls] says which calls do not run, and which are left to the caller.
// Gather a streamed reply with [Accumulate].
func Dispatch(ctx context.Context, d *tool.Dispatcher, reply *anthropic.Message) ([]anthropic.MessageParam, []tool.Result) {
	results := d.DispatchAll(ctx, calls(reply))
	return Messages(results), results
}

// Messages returns the one user message that answers a reply's calls, or nothing
// for no results. Use it after replacing a result of [Dispatch] with that of
// [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func Messages(results []tool.Result) []anthropic.MessageParam {
	shaped, _ := provider.Results(provider.Anthropic, results) // Only a wrong format fails.
	return messages(shaped)
}

func messages(shaped []json.RawMessage) []anthropic.MessageParam {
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
