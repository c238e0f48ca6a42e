package openaitool

import (
	"context"
	"encoding/json"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ResponsesToolbox does the work of [ResponsesTools], [ResponsesDispatch] and [ResponsesInput], with more
// of the API's features. Use one for all three, since what a request offers decides how its results are sent.
//
// Under [tool.OnDemand], the request has a tool_search that the client runs, in place of the hidden
// tools. Its result loads those that it finds. The definitions stay the same from turn to turn.
type ResponsesToolbox struct {
	Dispatcher *tool.Dispatcher

	Strict bool // as [ResponsesStrictTools]

	// AllowedCallers tells the API what may call a tool: "direct", "programmatic" or both. An empty
	// list keeps the API's default. The dispatcher does not enforce it; see [tool.Call.Caller].
	AllowedCallers func(tool.Definition) []string

	// OutputSchemas sends the schema of each result that is not a string.
	// An error, and a result that was cut, still go as text that does not fit it.
	OutputSchemas bool

	// Namespace puts the tools in a namespace. Only calls in it are then run.
	Namespace, NamespaceDescription string
}

func (b ResponsesToolbox) rules() dialect.Toolbox {
	box := dialect.Toolbox{
		Dialect: dialect.Responses, Dispatcher: b.Dispatcher, AllowedCallers: b.AllowedCallers, OutputSchemas: b.OutputSchemas,
		Namespace: b.Namespace, NamespaceDescription: b.NamespaceDescription,
	}
	if b.Strict {
		box.Dialect = dialect.ResponsesStrict
	}
	return box
}

// Tools returns the tools that the caller of ctx may use, for [responses.ResponseNewParams.Tools].
// They are ready to send: the SDK's fields are not filled in.
func (b ResponsesToolbox) Tools(ctx context.Context) ([]responses.ToolUnionParam, error) {
	shaped, err := provider.Toolbox{
		Format: provider.Format(b.rules().Dialect.Name), Dispatcher: b.Dispatcher, AllowedCallers: b.AllowedCallers,
		OutputSchemas: b.OutputSchemas, Namespace: b.Namespace, NamespaceDescription: b.NamespaceDescription,
	}.Definitions(ctx)
	return dialect.Map(shaped, func(t json.RawMessage) responses.ToolUnionParam { return param.Override[responses.ToolUnionParam](t) }), err
}

func (b ResponsesToolbox) inNamespace(functions []responses.ToolUnionParam) []responses.ToolUnionParam {
	if b.Namespace == "" || len(functions) == 0 {
		return functions
	}
	return []responses.ToolUnionParam{responses.ToolParamOfNamespace(b.NamespaceDescription, b.Namespace, retype[responses.NamespaceToolToolUnionParam](functions))}
}

// retype gives tools another of the SDK's types for the same JSON. It never returns nil, which would leave the list out.
func retype[T param.ParamStruct, Ptr param.InferPtr[T]](tools []responses.ToolUnionParam) []T {
	retyped := make([]T, len(tools))
	for i, t := range tools {
		retyped[i] = param.Override[T, Ptr](t)
	}
	return retyped
}

// Dispatch runs the calls in reply, as [ResponsesDispatch] does.
// It fails only where [ResponsesToolbox.Tools] does, and returns any results even then.
func (b ResponsesToolbox) Dispatch(ctx context.Context, reply *responses.Response) (responses.ResponseInputParam, []tool.Result, error) {
	sent, results, err := b.rules().Dispatch(ctx, readResponses(reply))
	return dialect.Map(sent, b.inputItem), results, err
}

// Input returns the items that hold the results of the calls of reply, as [ResponsesInput] does.
func (b ResponsesToolbox) Input(ctx context.Context, reply *responses.Response, results []tool.Result) (responses.ResponseInputParam, error) {
	sent, err := b.rules().Results(ctx, readResponses(reply), results)
	return dialect.Map(sent, b.inputItem), err
}

func (b ResponsesToolbox) inputItem(r dialect.Result) responses.ResponseInputItemUnionParam {
	if !r.IsSearch {
		return functionOutput(r)
	}
	return responses.ResponseInputItemUnionParam{OfToolSearchOutput: &responses.ResponseToolSearchOutputItemParam{
		CallID: param.NewOpt(r.ID), Execution: "client", Status: "completed",
		Tools: retype[responses.ResponseToolSearchOutputItemParamToolUnion](b.inNamespace(dialect.Map(r.Found, responsesTool))),
	}}
}
