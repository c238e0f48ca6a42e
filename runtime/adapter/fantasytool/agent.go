package fantasytool

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"charm.land/fantasy"

	"github.com/toolgen/toolgen/runtime/provider"
)

// formats leaves out the strict ones, since fantasy has no place for that flag.
var formats = []provider.Format{provider.Anthropic, provider.OpenAI, provider.Responses, provider.Gemini, provider.Local}

// NewAgent is [fantasy.NewAgent] for an agent that has any of [Tools], beside its others. It sees each reply
// whole, which a tool does not. So no call runs from a reply that was cut off, fantasy does not
// complete broken JSON by guessing, and the rules of a batch hold.
//
// format is the API behind the model, whose rules for schemas and media apply: [provider.Anthropic],
// [provider.OpenAI], [provider.Responses], [provider.Gemini] or [provider.Local]. With another, each run fails.
//
// A call's PrepareStep and ModelProvider may choose another model of that API. If a function given
// to [fantasy.WithPrepareStep] does, the tools refuse that model's calls.
func NewAgent(model fantasy.LanguageModel, format provider.Format, opts ...fantasy.AgentOption) fantasy.Agent {
	return agent{fantasy.NewAgent(watch(model), opts...), format}
}

type agent struct {
	inner  fantasy.Agent
	format provider.Format
}

func (a agent) Generate(ctx context.Context, call fantasy.AgentCall) (*fantasy.AgentResult, error) {
	call.PrepareStep, call.ModelProvider = watchPrepared(call.PrepareStep), watchProvided(call.ModelProvider)
	return a.start(ctx, new(run), func(ctx context.Context) (*fantasy.AgentResult, error) { return a.inner.Generate(ctx, call) })
}

func (a agent) Stream(ctx context.Context, call fantasy.AgentStreamCall) (*fantasy.AgentResult, error) {
	call.PrepareStep, call.ModelProvider = watchPrepared(call.PrepareStep), watchProvided(call.ModelProvider)
	r, onResult := &run{overlaps: true}, call.OnToolResult
	call.OnToolResult = func(result fantasy.ToolResultContent) error {
		if !result.ProviderExecuted {
			defer r.latest().countResult()
		}
		if onResult == nil {
			return nil
		}
		return onResult(result)
	}
	return a.start(ctx, r, func(ctx context.Context) (*fantasy.AgentResult, error) { return a.inner.Stream(ctx, call) })
}

func (a agent) start(ctx context.Context, r *run, loop func(context.Context) (*fantasy.AgentResult, error)) (*fantasy.AgentResult, error) {
	if !slices.Contains(formats, a.format) {
		return nil, fmt.Errorf("fantasytool: the format must be one of %v, not %q", formats, a.format)
	}
	r.format = a.format
	ctx = context.WithValue(ctx, runKey{}, r)
	defer r.endStep(ctx)
	return loop(ctx)
}

func watchPrepared(prepare fantasy.PrepareStepFunction) fantasy.PrepareStepFunction {
	if prepare == nil {
		return nil
	}
	return func(ctx context.Context, options fantasy.PrepareStepFunctionOptions) (context.Context, fantasy.PrepareStepResult, error) {
		ctx, prepared, err := prepare(ctx, options)
		prepared.Model = watch(prepared.Model)
		return ctx, prepared, err
	}
}

func watchProvided(provide func() fantasy.LanguageModel) func() fantasy.LanguageModel {
	if provide == nil {
		return nil
	}
	return func() fantasy.LanguageModel { return watch(provide()) }
}

// run is what the model and the tools share during one Generate or Stream.
type run struct {
	format   provider.Format
	overlaps bool // fantasy starts a call without waiting for the parallel ones before it
	reply    atomic.Pointer[reply]
}

type runKey struct{}

// runOf returns nil outside a run.
func runOf(ctx context.Context) *run {
	r, _ := ctx.Value(runKey{}).(*run)
	return r
}

// withoutRun is for the dispatcher, since a tool may run an agent of its own.
func withoutRun(ctx context.Context) context.Context { return context.WithValue(ctx, runKey{}, nil) }

// latest returns the reply whose calls are being run, or nil.
func (r *run) latest() *reply {
	if r == nil {
		return nil
	}
	return r.reply.Load()
}

// endStep is for when every call of the latest reply has its result.
func (r *run) endStep(ctx context.Context) {
	if ended := r.reply.Swap(nil); ended != nil {
		ended.reportUnoffered(withoutRun(ctx), len(ended.calls))
	}
}
