package anthropictool

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
)

// NewToolRunner returns the SDK's tool runner with the tools that the caller of ctx may use, after
// the others, which may be nil. Run it with a context that has the same principal and scopes.
//
// A reply's calls go through [tool.Dispatcher.DispatchAll] as one batch, with their exact
// arguments. The runner cannot pause, so a call that needs approval needs [tool.ApproveWith].
// It ends the run at a reply that did not end normally, and middleware does not see that reply's calls.
func (b Toolbox) NewToolRunner(ctx context.Context, service *anthropic.BetaMessageService, others []anthropic.BetaTool,
	params anthropic.BetaToolRunnerParams, opts ...option.RequestOption,
) (*anthropic.BetaToolRunner, error) {
	r, err := b.newRun(ctx, others, service.NewToolRunner(others, params, opts...).Params.Tools)
	if err != nil {
		return nil, err
	}
	runner := service.NewToolRunner(r.tools, params, append(slices.Clip(opts), option.WithMiddleware(r.beforeRequest))...)
	r.attach(&runner.Params, runner.LastMessage)
	return runner, nil
}

// NewToolRunnerStreaming is [Toolbox.NewToolRunner] for the runner that streams.
func (b Toolbox) NewToolRunnerStreaming(ctx context.Context, service *anthropic.BetaMessageService, others []anthropic.BetaTool,
	params anthropic.BetaToolRunnerParams, opts ...option.RequestOption,
) (*anthropic.BetaToolRunnerStreaming, error) {
	r, err := b.newRun(ctx, others, service.NewToolRunner(others, params, opts...).Params.Tools)
	if err != nil {
		return nil, err
	}
	runner := service.NewToolRunnerStreaming(r.tools, params, append(slices.Clip(opts), option.WithMiddleware(r.beforeRequest, r.stream.record))...)
	r.attach(&runner.Params, runner.LastMessage)
	return runner, nil
}

// run follows one runner from reply to reply.
type run struct {
	box     Toolbox
	tools   []anthropic.BetaTool           // the others, and one for every name that the dispatcher knows
	offered []anthropic.BetaToolUnionParam // the definitions to send, which leave some of those names out

	params    *anthropic.BetaToolRunnerParams
	lastReply func() *anthropic.BetaMessage
	stream    recording

	// Sets of names. They change between turns, when a search that timed out may still call serves.
	namesMu               sync.Mutex
	ours, others, removed map[string]bool

	mu    sync.Mutex
	reply *anthropic.BetaMessage
	turn  *turn
}

// newRun takes the other tools, and the definitions that a runner with only those would send.
func (b Toolbox) newRun(ctx context.Context, others []anthropic.BetaTool, offered []anthropic.BetaToolUnionParam) (*run, error) {
	listed, err := b.Tools(ctx)
	if err != nil {
		return nil, err
	}
	r := &run{box: b, tools: slices.Clone(others), offered: offered, ours: map[string]bool{}, others: map[string]bool{}, removed: map[string]bool{}}
	for _, def := range slices.Concat(b.Dispatcher.Definitions(ctx), b.Dispatcher.Set().Definitions()) {
		for _, name := range append([]string{def.Name}, def.Aliases...) {
			if !r.ours[name] {
				r.ours[name] = true
				r.tools = append(r.tools, runnerTool{r, name, def.Description, def.InputSchema})
			}
		}
	}
	for _, other := range offered {
		if name := other.GetName(); name != nil && r.ours[*name] {
			return nil, fmt.Errorf("the dispatcher and another tool of the runner both have the name %q", *name)
		}
	}
	for _, other := range others {
		r.others[other.Name()] = true
	}
	for _, t := range listed {
		data, err := json.Marshal(t) // The beta API has types of its own for the same JSON.
		if err != nil {
			return nil, err
		}
		r.offered = append(r.offered, anthropic.BetaToolUnionParam{OfTool: new(param.Override[anthropic.BetaToolParam](json.RawMessage(data)))})
	}
	return r, nil
}

func (r *run) attach(params *anthropic.BetaToolRunnerParams, lastReply func() *anthropic.BetaMessage) {
	r.params, r.lastReply, params.Tools = params, lastReply, r.offered
}

// current returns the turn of the runner's last reply.
func (r *run) current() *turn {
	r.mu.Lock()
	defer r.mu.Unlock()
	if reply := r.lastReply(); reply != r.reply || r.turn == nil {
		r.reply, r.turn = reply, newTurn(r, reply)
	}
	return r.turn
}

// beforeRequest is the only hook that the runner has between turns.
func (r *run) beforeRequest(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	r.current().finish(req.Context()) // If the runner had none of the reply's tools, it has asked for nothing.
	for _, message := range r.params.Messages {
		if message.OfSystem != nil {
			for _, block := range message.OfSystem.Content {
				r.noteChange(block)
			}
		}
	}
	return next(req)
}

// noteChange follows the runner's AddTools and RemoveTools, which it tells only the model of.
func (r *run) noteChange(block anthropic.BetaSystemMessageParamContentUnion) {
	r.namesMu.Lock()
	defer r.namesMu.Unlock()
	switch added, removed := block.OfToolAddition, block.OfToolRemoval; {
	case removed != nil && removed.Tool.OfToolReference != nil:
		r.removed[removed.Tool.OfToolReference.Name] = true
	case added != nil && added.Tool.OfToolReference != nil:
		delete(r.removed, added.Tool.OfToolReference.Name)
	case added != nil && added.Tool.OfToolDefinition != nil:
		if name := added.Tool.OfToolDefinition.Definition.GetName(); name != nil {
			r.others[*name] = true
		}
	}
}

// serves reports whether the runner still has the dispatcher's tool of that name.
func (r *run) serves(name string) bool {
	r.namesMu.Lock()
	defer r.namesMu.Unlock()
	return r.ours[name] && !r.removed[name] && !r.others[name]
}

// runnerTool is one of the dispatcher's names, as the runner knows it.
type runnerTool struct {
	run                       *run
	name, description, schema string
}

func (t runnerTool) Name() string        { return t.name }
func (t runnerTool) Description() string { return t.description }

func (t runnerTool) InputSchema() anthropic.BetaToolInputSchemaParam {
	return param.Override[anthropic.BetaToolInputSchemaParam](json.RawMessage(t.schema))
}

func (t runnerTool) Execute(ctx context.Context, input json.RawMessage) ([]anthropic.BetaToolResultBlockParamContentUnion, error) {
	return t.run.current().execute(ctx, t.name, input)
}
