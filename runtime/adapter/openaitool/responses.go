package openaitool

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared/constant"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ResponsesTools returns defs for [responses.ResponseNewParams.Tools]. Each has
// OfFunction set, where the caller may add fields.
func ResponsesTools(defs []tool.Definition) ([]responses.ToolUnionParam, error) {
	declared, err := dialect.Responses.Declare(defs)
	return dialect.Map(declared, responsesTool), err
}

// ResponsesStrictTools is [ResponsesTools] in strict mode, in which the API holds
// the model to the schema. It fails on what that mode cannot express, such as a map.
func ResponsesStrictTools(defs []tool.Definition) ([]responses.ToolUnionParam, error) {
	declared, err := dialect.ResponsesStrict.Declare(defs)
	return dialect.Map(declared, responsesTool), err
}

func responsesTool(t dialect.Declaration) responses.ToolUnionParam {
	return responses.ToolUnionParam{OfFunction: &responses.FunctionToolParam{
		Name: t.Name, Description: unlessZero(t.Description), Parameters: dialect.Members(t.Schema), Strict: param.NewOpt(t.Strict),
		AllowedCallers: t.Callers, DeferLoading: unlessZero(t.Deferred), OutputSchema: dialect.Members(t.Output),
	}}
}

// ResponsesResponseFormat returns the Format of [responses.ResponseNewParams.Text] that makes the model
// reply in the schema of def. format is [provider.ResponsesStrict] or [provider.Responses];
// see [provider.ResponseFormat].
func ResponsesResponseFormat(format provider.Format, def tool.Definition) (responses.ResponseFormatTextConfigUnionParam, error) {
	t, err := responseFormat(def, format, dialect.Responses, dialect.ResponsesStrict)
	if err != nil {
		return responses.ResponseFormatTextConfigUnionParam{}, err
	}
	return responses.ResponseFormatTextConfigUnionParam{OfJSONSchema: &responses.ResponseFormatTextJSONSchemaConfigParam{
		Name: t.Name, Description: unlessZero(t.Description), Schema: dialect.Members(t.Schema), Strict: param.NewOpt(t.Strict),
	}}, nil
}

// ResponsesTurn returns the output of reply as the next request must have it, ahead of the results, where
// the application keeps the history; see [provider.Reply]. Reasoning items are among it.
func ResponsesTurn(reply *responses.Response) responses.ResponseInputParam {
	output := dialect.Map(reply.Output, func(item responses.ResponseOutputItemUnion) *jsontree.Value { return current(item, itemFields) })
	return dialect.Map(dialect.ResponsesTurn(output, readResponses(reply)), func(item json.RawMessage) responses.ResponseInputItemUnionParam {
		return param.Override[responses.ResponseInputItemUnionParam](item)
	})
}

// ResponsesDispatch runs the function calls in reply with [tool.Dispatcher.DispatchAll].
// It returns an input item for each, and the results that those were
// made from, in the order of the calls. Send the items with reply.ID as
// PreviousResponseID, or after [ResponsesTurn].
//
// Both are empty if the model called no function. [provider.Calls] says which
// calls do not run, and which are left to the caller. A reply with no status
// counts as completed, unless it has an error, incomplete details or an unfinished call.
func ResponsesDispatch(ctx context.Context, d *tool.Dispatcher, reply *responses.Response) (responses.ResponseInputParam, []tool.Result) {
	results := d.DispatchAll(ctx, dialect.Responses.Calls(readResponses(reply)))
	return ResponsesInput(results), results
}

// readResponses goes by the SDK's fields, since a reply that was gathered from a stream has no raw JSON.
func readResponses(reply *responses.Response) dialect.Reply {
	status := reply.Status
	if status == "" && reply.IncompleteDetails.Reason == "" && reply.Error.Code == "" && reply.Error.Message == "" {
		status = responses.ResponseStatusCompleted // An application may have gathered only the items of a stream.
	}
	return dialect.Reply{StopReason: string(status), Blocks: dialect.Map(reply.Output, func(item responses.ResponseOutputItemUnion) dialect.Block {
		call := tool.Call{ID: item.CallID, Name: item.Name, Arguments: []byte(item.Arguments.OfString), Caller: item.Caller.Type}
		switch decoded := item.Arguments.OfResponseToolSearchCallArguments; {
		case item.Type == "tool_search_call" && decoded != nil:
			call.Arguments, _ = json.Marshal(decoded) // The SDK has read it from JSON.
		case item.Arguments.OfString == "" && strings.HasPrefix(item.JSON.Arguments.Raw(), "{"):
			call.Arguments = []byte(item.JSON.Arguments.Raw()) // Some compatible servers send them bare.
		}
		return dialect.Block{Type: item.Type, Call: call, Namespace: item.Namespace, CallerID: item.Caller.CallerID, Status: item.Status, Execution: item.Execution}
	})}
}

// ResponsesInput returns an input item for each result. Use it after replacing a result
// of [ResponsesDispatch] with that of [tool.Dispatcher.Resume] or [tool.Dispatcher.Decline].
func ResponsesInput(results []tool.Result) responses.ResponseInputParam {
	return dialect.Map(dialect.Responses.Results(results), functionOutput)
}

func functionOutput(r dialect.Result) responses.ResponseInputItemUnionParam {
	item := &responses.ResponseInputItemFunctionCallOutputParam{CallID: param.NewOpt(r.ID)}
	if r.IsText() {
		item.Output.OfString = param.NewOpt(r.Parts[0].Text)
	} else {
		item.Output.OfResponseFunctionCallOutputItemArray = dialect.Map(r.Parts, outputPart)
	}
	if r.Caller != "" {
		item.Caller.OfProgram = &responses.ResponseInputItemFunctionCallOutputCallerProgramParam{Type: constant.Program(r.Caller), CallerID: r.CallerID}
	}
	return responses.ResponseInputItemUnionParam{OfFunctionCallOutput: item}
}

// ResponsesTrimMedia keeps a conversation that the application holds within the API's
// limit on the size of a request, as [provider.TrimMedia] describes. It changes input in place.
func ResponsesTrimMedia(input responses.ResponseInputParam) {
	var attachments []dialect.Attachment
	for _, item := range input {
		var own responses.ResponseInputMessageContentListParam
		switch {
		case item.OfMessage != nil:
			own = item.OfMessage.Content.OfInputItemContentList
		case item.OfInputMessage != nil:
			own = item.OfInputMessage.Content
		case item.OfFunctionCallOutput != nil:
			parts := item.OfFunctionCallOutput.Output.OfResponseFunctionCallOutputItemArray
			for i, part := range parts {
				replace := func(text string) { parts[i] = outputPart(tool.Text(text)) }
				if part.OfInputImage != nil {
					attachments = append(attachments, dialect.Attachment{Part: dialect.FromDataURL(part.OfInputImage.ImageURL.Value), Replace: replace})
				} else if part.OfInputFile != nil {
					attachments = append(attachments, dialect.Attachment{Part: dialect.FromDataURL(part.OfInputFile.FileData.Value), Replace: replace})
				}
			}
		}
		for _, part := range own {
			if part.OfInputImage != nil {
				attachments = append(attachments, dialect.Attachment{Part: dialect.FromDataURL(part.OfInputImage.ImageURL.Value)})
			} else if part.OfInputFile != nil {
				attachments = append(attachments, dialect.Attachment{Part: dialect.FromDataURL(part.OfInputFile.FileData.Value)})
			}
		}
	}
	dialect.Responses.TrimMedia(attachments)
}

func outputPart(part tool.Part) (p responses.ResponseFunctionCallOutputItemUnionParam) {
	switch part.Kind {
	case tool.PartImage:
		p.OfInputImage = &responses.ResponseInputImageContentParam{ImageURL: param.NewOpt(dialect.DataURL(part))}
	case tool.PartFile:
		p.OfInputFile = &responses.ResponseInputFileContentParam{Filename: param.NewOpt(part.Name), FileData: param.NewOpt(dialect.DataURL(part))}
	default:
		p.OfInputText = &responses.ResponseInputTextContentParam{Text: part.Text}
	}
	return p
}
