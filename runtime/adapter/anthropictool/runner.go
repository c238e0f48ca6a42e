package anthropictool

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
)

// NewToolRunner returns the SDK's tool runner with the tools that the caller of ctx may use, after
// the others, which may be nil. Run it with a context that has the same principal and scopes.
//
// The runner starts all of a reply's calls at once, with their numbers rounded. Here they
// run from the reply's own text, with [tool.Dispatcher.DispatchAll]. The runner cannot
// pause, so a call that needs approval needs [tool.ApproveWith]. It answers a call of an
// unknown tool itself, and ends the run at a reply that did not end normally.
func (b Toolbox) NewToolRunner(ctx context.Context, service *anthropic.BetaMessageService, others []anthropic.BetaTool,
	params anthropic.BetaToolRunnerParams, opts ...option.RequestOption,
) (*anthropic.BetaToolRunner, error) {
	runner := service.NewToolRunner(others, params, opts...)
	tools, offered, err := b.forRunner(ctx, runner.Params.Tools, func() *anthropic.BetaMessage { return runner.LastMessage() })
	if err != nil {
		return nil, err
	}
	runner = service.NewToolRunner(slices.Concat(others, tools), params, opts...)
	runner.Params.Tools = offered
	return runner, nil
}

// NewToolRunnerStreaming is [Toolbox.NewToolRunner] for the runner that streams.
func (b Toolbox) NewToolRunnerStreaming(ctx context.Context, service *anthropic.BetaMessageService, others []anthropic.BetaTool,
	params anthropic.BetaToolRunnerParams, opts ...option.RequestOption,
) (*anthropic.BetaToolRunnerStreaming, error) {
	runner := service.NewToolRunnerStreaming(others, params, opts...)
	tools, offered, err := b.forRunner(ctx, runner.Params.Tools, func() *anthropic.BetaMessage { return runner.LastMessage() })
	if err != nil {
		return nil, err
	}
	runner = service.NewToolRunnerStreaming(slices.Concat(others, tools), params, opts...)
	runner.Params.Tools = offered
	return runner, nil
}

// forRunner takes the definitions of a runner that has only the other tools. It returns a tool for every
// name that the dispatcher answers to, and the definitions to send, in which some of those must not be.
func (b Toolbox) forRunner(ctx context.Context, others []anthropic.BetaToolUnionParam, lastReply func() *anthropic.BetaMessage) (
	tools []anthropic.BetaTool, offered []anthropic.BetaToolUnionParam, err error,
) {
	shaped, err := b.provider().Definitions(ctx)
	if err != nil {
		return nil, nil, err
	}
	offered = slices.Clone(others)
	for _, data := range shaped {
		offered = append(offered, anthropic.BetaToolUnionParam{OfTool: new(param.Override[anthropic.BetaToolParam](data))})
	}

	turns := &turns{box: b, lastReply: lastReply, names: map[string]bool{}}
	for _, def := range slices.Concat(b.Dispatcher.Definitions(ctx), b.Dispatcher.Set().Definitions()) {
		for _, name := range append([]string{def.Name}, def.Aliases...) {
			if !turns.names[name] {
				turns.names[name] = true
				tools = append(tools, runnerTool{turns, name, def.Description, def.InputSchema})
			}
		}
	}
	for _, other := range others {
		if name := other.GetName(); name != nil && turns.names[*name] {
			return nil, nil, fmt.Errorf("the dispatcher and another tool of the runner both have the name %q", *name)
		}
	}
	return tools, offered, nil
}

// runnerTool is one of the dispatcher's names, as the runner knows it.
type runnerTool struct {
	turns                     *turns
	name, description, schema string
}

func (t runnerTool) Name() string        { return t.name }
func (t runnerTool) Description() string { return t.description }

func (t runnerTool) InputSchema() anthropic.BetaToolInputSchemaParam {
	return param.Override[anthropic.BetaToolInputSchemaParam](json.RawMessage(t.schema))
}

func (t runnerTool) Execute(ctx context.Context, input json.RawMessage) ([]anthropic.BetaToolResultBlockParamContentUnion, error) {
	return t.turns.current().execute(ctx, t.name, input)
}
