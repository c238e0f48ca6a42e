package anthropictool

import (
	"context"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Toolbox does the work of [Tools], [Dispatch] and [Messages], with more of the API's features.
// Use one Toolbox for all three, since what a request offers decides how its results are sent.
//
// Under [tool.OnDemand], the hidden tools are sent with defer_loading, and search_tools
// loads them with tool references. The definitions stay the same from turn to turn.
type Toolbox struct {
	Dispatcher *tool.Dispatcher

	Strict   bool          // as [StrictTools]
	CacheTTL time.Duration // 5 minutes or an hour, to have the definitions cached

	// AllowedCallers tells the API what may call a tool, such as "direct" or a version of the code execution
	// tool. An empty list keeps the API's default. The dispatcher does not enforce it; see [tool.Call.Caller].
	AllowedCallers func(tool.Definition) []string

	// AssumeComplete is for a server that never gives a stop reason; see provider.Toolbox. The tool runner ignores it.
	AssumeComplete bool
}

func (b Toolbox) rules() dialect.Toolbox {
	box := dialect.Toolbox{
		Dialect: dialect.Anthropic, Dispatcher: b.Dispatcher, CacheTTL: b.CacheTTL, AllowedCallers: b.AllowedCallers, AssumeComplete: b.AssumeComplete,
	}
	if b.Strict {
		box.Dialect = dialect.AnthropicStrict
	}
	return box
}

// Tools returns the tools that the caller of ctx may use, for [anthropic.MessageNewParams.Tools].
func (b Toolbox) Tools(ctx context.Context) ([]anthropic.ToolUnionParam, error) {
	return tools(b.rules().Declare(ctx))
}

// Dispatch runs the calls in reply, as the function [Dispatch] does.
// It fails only where [Toolbox.Tools] does, and returns any results even then.
func (b Toolbox) Dispatch(ctx context.Context, reply *anthropic.Message) ([]anthropic.MessageParam, []tool.Result, error) {
	sent, results, err := b.rules().Dispatch(ctx, read(reply))
	return messages(sent), results, err
}

// Messages returns the user message that holds the results of a reply's calls, as the function [Messages] does.
func (b Toolbox) Messages(ctx context.Context, results []tool.Result) ([]anthropic.MessageParam, error) {
	sent, err := b.rules().Results(ctx, dialect.Reply{}, results)
	return messages(sent), err
}
