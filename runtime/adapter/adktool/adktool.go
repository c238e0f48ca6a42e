// Package adktool gives the tools of a [tool.Dispatcher] to an agent of Google's Agent Development Kit for Go.
//
// An error is a response for the model, and does not end the run. A call that needs
// approval pauses the run with ADK's request for confirmation, whose hint is what
// to show the person. The [tool.Pending] waits in the session's state, and is what runs.
// An answer that leaves it waiting gets a new request, and a repeated one changes nothing.
//
// ADK runs the calls of one reply at the same time. To run them in order, give
// the run's context a task runner, as the example does.
package adktool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/agent/llmagent"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Option configures [AddTools].
type Option func(*toolset)

// WithContext sets how each call gets its scopes, its principal and the values that
// tools inject, and who answers an approval. derive returns a context made from ctx, with [tool.WithScopes],
// [tool.WithPrincipal] and [tool.WithReviewer], say. Its error ends the run when tools are listed, and denies a call.
//
// By default they are those of the context that the runner was given.
func WithContext(derive func(ctx agent.ReadonlyContext) (context.Context, error)) Option {
	return func(s *toolset) { s.derive = derive }
}

// formats leaves out the strict ones, since ADK has no place for that flag.
var formats = []provider.Format{provider.Anthropic, provider.OpenAI, provider.Responses, provider.Gemini, provider.Local}

// AddTools adds the tools of d to config, beside its others. Each run lists and calls only what its scopes allow.
//
// format is the API behind the agent's model, whose rules for schemas apply: [provider.Gemini],
// [provider.Responses], [provider.OpenAI], [provider.Anthropic] or [provider.Local]. Only Gemini is
// sent media. ADK's own OpenAI model speaks Responses, and is recognized as config.Model if you say OpenAI.
//
// It adds to Toolsets, BeforeModelCallbacks, AfterModelCallbacks and OnToolErrorCallbacks, to see how a reply
// ended, to ask again, and to dispatch calls of names that are not listed. Call it after setting those fields, Model and Tools.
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
	if !slices.Contains(formats, format) {
		return fmt.Errorf("adktool: the format must be one of %v, not %q", formats, format)
	}
	if format == provider.OpenAI && strings.HasPrefix(fmt.Sprintf("%T", config.Model), "*openaimodel.") {
		s.format = provider.Responses
	}
	if d.Settings().HaltOnFailure {
		return errors.New("adktool: tool.HaltOnFailure cannot hold, since ADK starts each call of a reply on its own; use a dispatcher without it")
	}
	// ADK appends each run's tools to config.Tools, so spare capacity there would be shared between runs.
	config.Tools = slices.Clip(config.Tools)
	// ADK stops at the first callback that returns something, so these go first.
	config.BeforeModelCallbacks = slices.Concat([]llmagent.BeforeModelCallback{sendQuestions, noteRequest}, config.BeforeModelCallbacks)
	config.AfterModelCallbacks = slices.Concat([]llmagent.AfterModelCallback{noteReply, s.admitCalledNames}, config.AfterModelCallbacks)
	config.OnToolErrorCallbacks = slices.Concat([]llmagent.OnToolErrorCallback{s.unlisted}, config.OnToolErrorCallbacks)
	config.Toolsets = s.addTo(config.Toolsets, config.Tools)
	return nil
}
