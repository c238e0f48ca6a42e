package openaitool

import (
	"context"
	"encoding/json"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ResponsesTools returns defs for [responses.ResponseNewParams.Tools]. Each has
// OfFunction set, where the caller may add such fields as DeferLoading.
func ResponsesTools(defs []tool.Definition) ([]responses.ToolUnionParam, error) {
	return definitions(provider.Responses, defs, responsesTool)
}

// ResponsesStrictTools is [ResponsesTools] in strict mode, in which the API holds
// the model to the schema. It fails on what that mode cannot express, such as a map.
func ResponsesStrictTools(defs []tool.Definition) ([]responses.ToolUnionParam, error) {
	return definitions(provider.ResponsesStrict, defs, responsesTool)
}

func responsesTool(f function) responses.ToolUnionParam {
	return responses.ToolUnionParam{OfFunction: &responses.FunctionToolParam{
		Name: f.Name, Description: f.Description, Parameters: f.parameters(), Strict: f.Strict,
	}}
}

// ResponsesDispatch runs the function calls in reply with [tool.Dispatcher.DispatchAll].
// It returns the input items that answer them, and the results that those were
// made from, in the order of the calls. Send the items with reply.ID as
// PreviousResponseID, or after all of reply.Output.
//
// Both are empty if the model called no function. Calls of other kinds of tool are left to the caller.
func ResponsesDispatch(ctx context.Context, d *tool.Dispatcher, reply *responses.Response) (responses.ResponseInputParam, []tool.Result) {
	var calls []tool.Call
	for _, item := range reply.Output {
		if item.Type == "function_call" {
			cutOff := item.Status == "incomplete" || item.Status == "in_progress"
			calls = append(calls, tool.Call{ID: item.CallID, Name: item.Name, Arguments: arguments(item.Arguments.OfString, cutOff)})
		}
	}
	results := d.DispatchAll(ctx, calls)
	return ResponsesInput(results), results
}

// ResponsesInput returns an input item for each result. Use it after replacing a result
// of [ResponsesDispatch] with that of [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func ResponsesInput(results []tool.Result) responses.ResponseInputParam {
	shaped, _ := provider.Results(provider.Responses, results) // Only a wrong format fails.
	var input responses.ResponseInputParam
	for _, data := range shaped {
		var output responses.ResponseInputItemFunctionCallOutputParam
		if json.Unmarshal(data, &output) != nil {
			output = param.Override[responses.ResponseInputItemFunctionCallOutputParam](data)
		}
		input = append(input, responses.ResponseInputItemUnionParam{OfFunctionCallOutput: &output})
	}
	return input
}
