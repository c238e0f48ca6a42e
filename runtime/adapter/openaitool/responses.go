package openaitool

import (
	"context"
	"encoding/json"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/internal/sdkjson"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ResponsesTools returns defs for [responses.ResponseNewParams.Tools]. Each has
// OfFunction set, where the caller may add fields.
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
		Name: f.Name, Description: f.Description, Parameters: sdkjson.Members(f.Parameters), Strict: f.Strict,
	}}
}

// ResponsesResponseFormat returns the Format of [responses.ResponseNewParams.Text] that makes the model
// answer in the schema of def. format is [provider.ResponsesStrict] or [provider.Responses];
// see [provider.ResponseFormat].
func ResponsesResponseFormat(format provider.Format, def tool.Definition) (responses.ResponseFormatTextConfigUnionParam, error) {
	var a answerFormat
	if err := readResponseFormat(&a, def, format, provider.Responses, provider.ResponsesStrict); err != nil {
		return responses.ResponseFormatTextConfigUnionParam{}, err
	}
	return responses.ResponseFormatTextConfigUnionParam{OfJSONSchema: &responses.ResponseFormatTextJSONSchemaConfigParam{
		Name: a.Name, Description: a.Description, Schema: sdkjson.Members(a.Schema), Strict: a.Strict,
	}}, nil
}

// ResponsesTurn returns the output of reply as the next request must have it, ahead of the answers, where
// the application keeps the history; see [provider.Reply]. Reasoning items are among it.
func ResponsesTurn(reply *responses.Response) responses.ResponseInputParam {
	data, _ := json.Marshal(map[string]any{"output": eachCurrent(reply.Output, itemFields)}) // Neither step fails on what the SDK has read.
	parsed, _ := provider.ParseReply(provider.Responses, data)
	return verbatimInput(parsed.Turn)
}

// ResponsesDispatch runs the function calls in reply with [tool.Dispatcher.DispatchAll].
// It returns the input items that answer them, and the results that those were
// made from, in the order of the calls. Send the items with reply.ID as
// PreviousResponseID, or after [ResponsesTurn].
//
// Both are empty if the model called no function. [provider.Calls] says which
// calls do not run, and which are left to the caller. A reply with no status
// counts as completed, unless it has an error, incomplete details or an unfinished call.
func ResponsesDispatch(ctx context.Context, d *tool.Dispatcher, reply *responses.Response) (responses.ResponseInputParam, []tool.Result) {
	calls, _ := provider.Calls(provider.Responses, encodeCalls(reply)) // It has the shape of a reply.
	results := d.DispatchAll(ctx, calls)
	return ResponsesInput(results), results
}

// call is what package provider needs of an output item to find the calls.
type call struct {
	Type      string `json:"type"`
	CallID    string `json:"call_id,omitempty"`
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Arguments any    `json:"arguments,omitempty"`
	Status    string `json:"status,omitempty"`
	Execution string `json:"execution,omitempty"`
	Caller    caller `json:"caller,omitzero"`
}

type caller struct {
	Type string `json:"type"`
	ID   string `json:"caller_id,omitempty"`
}

func callOf(item responses.ResponseOutputItemUnion) call {
	arguments := item.Arguments.OfResponseToolSearchCallArguments
	if item.Type == "function_call" {
		arguments = item.Arguments.OfString
	}
	return call{item.Type, item.CallID, item.Name, item.Namespace, arguments, item.Status, item.Execution, caller{item.Caller.Type, item.Caller.CallerID}}
}

// encodeCalls goes by the SDK's fields, since a reply that was gathered from a stream has no raw JSON.
func encodeCalls(reply *responses.Response) []byte {
	output := make([]call, len(reply.Output))
	for i, item := range reply.Output {
		output[i] = callOf(item)
	}
	status := reply.Status
	if status == "" && reply.IncompleteDetails.Reason == "" && reply.Error.Code == "" && reply.Error.Message == "" {
		status = responses.ResponseStatusCompleted // An application may have gathered only the items of a stream.
	}
	data, _ := json.Marshal(map[string]any{"status": status, "output": output}) // The SDK has read it from JSON.
	return data
}

func verbatimInput(shaped []json.RawMessage) responses.ResponseInputParam {
	var input responses.ResponseInputParam
	for _, data := range shaped {
		input = append(input, param.Override[responses.ResponseInputItemUnionParam](data))
	}
	return input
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
