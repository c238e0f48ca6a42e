// Package adktool gives the tools of a [tool.Dispatcher] to an agent of Google's Agent Development Kit for Go.
//
// An error is a response for the model, and does not end the run. A call that needs
// approval pauses the run with ADK's request for confirmation, whose hint is what
// to show the person. The [tool.Pending] waits in the session's state, and is what runs.
//
// ADK runs the calls of one reply at the same time. To run them in order, give
// the run's context a task runner, as the example does.
package adktool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/agent/llmagent"
	"google.golang.org/adk/v2/model"
	adk "google.golang.org/adk/v2/tool"
	"google.golang.org/adk/v2/tool/toolutils"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/internal/framework"
	"github.com/toolgen/toolgen/runtime/internal/toolaccess"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Option configures [AddTools].
type Option func(*toolset)

// WithContext sets how each call gets its scopes, its principal and the values that
// tools inject. derive returns a context made from ctx, with [tool.WithScopes] and
// [tool.WithPrincipal], say. Its error ends the run when tools are listed, and denies a call.
//
// By default they are those of the context that the runner was given.
func WithContext(derive func(ctx agent.ReadonlyContext) (context.Context, error)) Option {
	return func(s *toolset) { s.derive = derive }
}

// AddTools adds the tools of d to config, beside its others. Each run lists and calls only what its scopes allow.
//
// format is the API behind the agent's model, whose rules for schemas apply: [provider.Gemini],
// [provider.OpenAI], [provider.Anthropic] or [provider.Local]. Only Gemini is sent media.
//
// It adds a toolset, an AfterModelCallback that notes a reply that was cut off, and an
// OnToolErrorCallback that answers calls of names that are not listed. Call it after setting those three fields.
// It fails for a dispatcher with [tool.HaltOnFailure], since ADK starts each call on its own.
//
// ADK reads every number as a float64. A call with a number that may be a rounded
// integer is refused, and the model is asked to send the digits as a string.
func AddTools(config *llmagent.Config, d *tool.Dispatcher, format provider.Format, opts ...Option) error {
	s := &toolset{dispatcher: d, format: format, derive: func(ctx agent.ReadonlyContext) (context.Context, error) { return ctx, nil }}
	for _, opt := range opts {
		opt(s)
	}
	if s.derive == nil {
		return errors.New("adktool: WithContext needs a function")
	}
	if err := framework.CheckFormat(format); err != nil {
		return fmt.Errorf("adktool: %w", err)
	}
	if _, halts := toolaccess.BatchRules(d); halts {
		return errors.New("adktool: tool.HaltOnFailure cannot hold, since ADK starts each call of a reply on its own; use a dispatcher without it")
	}
	// ADK stops at the first callback that answers, so these go first.
	config.AfterModelCallbacks = slices.Concat([]llmagent.AfterModelCallback{noteReply}, config.AfterModelCallbacks)
	config.OnToolErrorCallbacks = slices.Concat([]llmagent.OnToolErrorCallback{s.unlisted}, config.OnToolErrorCallbacks)
	config.Toolsets = append(slices.Clip(config.Toolsets), s)
	return nil
}

// toolset is one dispatcher on one agent.
type toolset struct {
	dispatcher *tool.Dispatcher
	format     provider.Format
	derive     func(agent.ReadonlyContext) (context.Context, error)
}

func (*toolset) Name() string { return "toolgen" }

func (s *toolset) Tools(ctx agent.ReadonlyContext) ([]adk.Tool, error) {
	caller, err := s.derive(ctx)
	if err != nil {
		return nil, err
	}
	declarations, err := framework.Declarations(s.format, s.dispatcher.Definitions(caller))
	if err != nil {
		return nil, err
	}
	tools := make([]adk.Tool, len(declarations))
	for i, declaration := range declarations {
		f := &function{s, genai.FunctionDeclaration{Name: declaration.Name, Description: declaration.Description}}
		if err := json.Unmarshal([]byte(declaration.Schema.String()), &f.declaration.ParametersJsonSchema); err != nil {
			return nil, err
		}
		tools[i] = f
	}
	return tools, nil
}

// unlisted answers a call of an alias, or of a tool that is forbidden or hidden. A name that
// the dispatcher does not know keeps ADK's own answer, which lists the agent's other tools too.
func (s *toolset) unlisted(ctx agent.Context, t adk.Tool, args map[string]any, _ error) (map[string]any, error) {
	if t.Description() != "Tool not found" { // That is all that marks ADK's stand-in.
		return nil, nil
	}
	result, err := s.run(ctx, t.Name(), args)
	if err != nil || isUnknown(result) {
		return nil, err
	}
	return s.response(result), nil
}

// function has the methods by which ADK knows a function tool.
type function struct {
	set         *toolset
	declaration genai.FunctionDeclaration
}

func (f *function) Name() string                            { return f.declaration.Name }
func (f *function) Description() string                     { return f.declaration.Description }
func (f *function) IsLongRunning() bool                     { return false }
func (f *function) Declaration() *genai.FunctionDeclaration { return &f.declaration }

func (f *function) ProcessRequest(_ agent.Context, req *model.LLMRequest) error {
	return toolutils.PackTool(req, f)
}

func (f *function) Run(ctx agent.Context, args any) (map[string]any, error) {
	arguments, ok := args.(map[string]any)
	if !ok {
		return nil, fmt.Errorf("adktool: the arguments are a %T, not a map", args)
	}
	result, err := f.set.run(ctx, f.Name(), arguments)
	if err != nil {
		return nil, err
	}
	return f.set.response(result), nil
}
