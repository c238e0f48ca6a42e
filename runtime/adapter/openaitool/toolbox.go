package openaitool

import (
	"context"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ResponsesToolbox does the work of [ResponsesTools], [ResponsesDispatch] and [ResponsesInput], with more
// of the API's features. Use one for all three, since what a request offers decides how to answer.
// What it returns is ready to send: the SDK's fields are not filled in.
//
// Under [tool.OnDemand], the request has a tool_search that the client runs, in place of the hidden
// tools. Its answer loads those that it finds. The definitions stay the same from turn to turn.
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

func (b ResponsesToolbox) provider() provider.Toolbox {
	format := provider.Responses
	if b.Strict {
		format = provider.ResponsesStrict
	}
	return provider.Toolbox{
		Format: format, Dispatcher: b.Dispatcher, AllowedCallers: b.AllowedCallers, OutputSchemas: b.OutputSchemas,
		Namespace: b.Namespace, NamespaceDescription: b.NamespaceDescription,
	}
}

// Tools returns the tools that the caller of ctx may use, for [responses.ResponseNewParams.Tools].
func (b ResponsesToolbox) Tools(ctx context.Context) ([]responses.ToolUnionParam, error) {
	shaped, err := b.provider().Definitions(ctx)
	var tools []responses.ToolUnionParam
	for _, data := range shaped {
		tools = append(tools, param.Override[responses.ToolUnionParam](data))
	}
	return tools, err
}

// Dispatch runs the calls in reply and answers them, as [ResponsesDispatch] does.
// It fails only where [ResponsesToolbox.Tools] does, and returns any results even then.
func (b ResponsesToolbox) Dispatch(ctx context.Context, reply *responses.Response) (responses.ResponseInputParam, []tool.Result, error) {
	parsed, err := b.provider().ParseReply(encodeCalls(reply))
	if err != nil {
		return nil, nil, err
	}
	results := b.Dispatcher.DispatchAll(ctx, parsed.Calls)
	answers, err := b.Input(ctx, reply, results)
	return answers, results, err
}

// Input returns the items that answer the calls of reply, as [ResponsesInput] does.
func (b ResponsesToolbox) Input(ctx context.Context, reply *responses.Response, results []tool.Result) (responses.ResponseInputParam, error) {
	shaped, err := b.provider().Results(ctx, encodeCalls(reply), results)
	return verbatimInput(shaped), err
}
