package provider

import (
	"context"
	"encoding/json"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Toolbox does the work of [Definitions], [ParseReply] and [Results], with the features that only
// some APIs have. Use one Toolbox for all three, since what a request offers decides how its results are sent.
//
// Under [tool.OnDemand], it uses the API's own deferred loading in place of call_tool:
// tool references for Anthropic, and a tool search that the client runs for Responses.
// The definitions stay the same however many tools the model loads.
//
// Setting a field that the format does not have is an error.
type Toolbox struct {
	Format     Format
	Dispatcher *tool.Dispatcher

	// CacheTTL has Anthropic cache the definitions, for 5 minutes or for an hour.
	CacheTTL time.Duration

	// AllowedCallers tells Anthropic or Responses what may call a tool, such as "direct". An empty
	// list keeps the API's default. The dispatcher does not enforce it; see [tool.Call.Caller].
	AllowedCallers func(tool.Definition) []string

	// OutputSchemas gives Responses the schema of each result that is not a string.
	// An error, and a result that was cut, still go as text that does not fit it.
	OutputSchemas bool

	// Namespace puts the tools in a namespace of Responses. Only calls in it are then read.
	Namespace, NamespaceDescription string

	// AssumeComplete is for a server that never gives a stop reason, and whose calls would therefore never run. In a
	// reply with none, a call runs if its arguments are whole JSON; empty ones are not. A stream that broke off
	// between two calls then looks like a whole reply, so do not use a reply whose stream has failed.
	AssumeComplete bool
}

func (b Toolbox) rules(api format) dialect.Toolbox {
	return dialect.Toolbox{
		Dialect: api.rules, Dispatcher: b.Dispatcher, CacheTTL: b.CacheTTL, AllowedCallers: b.AllowedCallers,
		OutputSchemas: b.OutputSchemas, Namespace: b.Namespace, NamespaceDescription: b.NamespaceDescription, AssumeComplete: b.AssumeComplete,
	}
}

// Definitions returns the tools that the caller of ctx may use, each as an element of a request's "tools".
func (b Toolbox) Definitions(ctx context.Context) ([]json.RawMessage, error) {
	api, err := lookUp(b.Format)
	if err != nil {
		return nil, err
	}
	tools, err := b.rules(api).Declare(ctx)
	if err != nil {
		return nil, err
	}
	shaped := dialect.Map(tools, api.declare)
	if last := len(tools) - 1; last >= 0 && tools[last].IsSearch {
		return encode(append(b.inNamespace(shaped[:last:last]), shaped[last])), nil
	}
	return encode(b.inNamespace(shaped)), nil
}

// ParseReply reads a reply, as the function [ParseReply] does. For Responses under
// [tool.OnDemand], a tool search that the client is to run is a call of search_tools.
func (b Toolbox) ParseReply(reply []byte) (Reply, error) {
	api, parsed, err := read(b.Format, reply)
	if err != nil {
		return Reply{}, err
	}
	calls, err := b.rules(api).Calls(parsed.Reply)
	return parsed.withCalls(calls), err
}

// Results returns the results of the calls of reply, as the function [Results] does.
// Only Responses needs the reply; for another format it may be nil.
func (b Toolbox) Results(ctx context.Context, reply []byte, results []tool.Result) ([]json.RawMessage, error) {
	api, err := lookUpModelAPI(b.Format)
	var parsed parsedReply
	if api.jsonShapes == responses {
		_, parsed, err = read(b.Format, reply)
	}
	if err != nil {
		return nil, err
	}
	sent, err := b.rules(api).Results(ctx, parsed.Reply, results)
	return api.messages(sent, b), err
}
