package adktool

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync/atomic"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/session"
	adk "google.golang.org/adk/v2/tool"
	"google.golang.org/adk/v2/tool/toolutils"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// toolset is one dispatcher on one agent.
//
// ADK appends what Tools returns to a slice that overlapping runs may share. So Tools returns the same
// for every caller and shows the model nothing, and ProcessRequest puts each caller's own tools in their request.
type toolset struct {
	dispatcher *tool.Dispatcher
	format     provider.Format
	derive     func(agent.ReadonlyContext) (context.Context, error)
	resumable
}

// resumable is the tools among which ADK looks for a call that a person has answered.
type resumable []adk.Tool

func (resumable) Name() string                                      { return "toolgen" }
func (r resumable) Tools(agent.ReadonlyContext) ([]adk.Tool, error) { return r, nil }

// addTo returns toolsets with s among them. ADK resumes a call with the last tool of its name. So aliases
// come first, then dispatchers' tools, then other toolsets; and a name among the agent's own tools is left out.
func (s *toolset) addTo(toolsets []adk.Toolset, own []adk.Tool) []adk.Toolset {
	var aliases resumable
	add := func(to *resumable, names ...string) {
		for _, name := range names {
			if !slices.ContainsFunc(own, func(t adk.Tool) bool { return t.Name() == name }) {
				*to = append(*to, &function{set: s, name: name})
			}
		}
	}
	for _, def := range s.dispatcher.Set().Definitions() {
		add(&s.resumable, def.Name)
		add(&aliases, def.Aliases...)
	}
	if s.dispatcher.Settings().OnDemand {
		add(&s.resumable, tool.SearchToolsName, tool.CallToolName)
	}
	// Earlier dispatchers' aliases are at the front, and end where their tools start.
	at := max(0, slices.IndexFunc(toolsets, func(t adk.Toolset) bool { _, ours := t.(*toolset); return ours }))
	return slices.Concat([]adk.Toolset{aliases}, toolsets[:at], []adk.Toolset{s}, toolsets[at:])
}

// listing keeps a caller's tools in the session's temporary state, so that each request of an agent's run has the same.
type listing = atomic.Pointer[[]provider.Declaration]

func (s *toolset) listingOf(ctx agent.ReadonlyContext) (l *listing, key string) {
	key = fmt.Sprintf("%stoolgen:tools:%p:%s:%s:%s", session.KeyPrefixTemp, s, ctx.InvocationID(), ctx.Branch(), ctx.AgentName())
	value, _ := ctx.ReadonlyState().Get(key) // The error is that there is none.
	l, _ = value.(*listing)
	return l, key
}

// Tools is called whenever the agent starts. In a loop of agents, the caller's scopes may have changed since the last time.
func (s *toolset) Tools(ctx agent.ReadonlyContext) ([]adk.Tool, error) {
	if l, _ := s.listingOf(ctx); l != nil {
		l.Store(nil)
	}
	return s.resumable, nil
}

// ProcessRequest declares the caller's tools.
func (s *toolset) ProcessRequest(ctx agent.Context, req *model.LLMRequest) error {
	declared, err := s.declare(ctx)
	if err != nil {
		return err
	}
	for _, t := range declared {
		declaration := &genai.FunctionDeclaration{Name: t.Name, Description: t.Description}
		if err := json.Unmarshal(t.InputSchema, &declaration.ParametersJsonSchema); err != nil {
			return err
		}
		if err := toolutils.PackTool(req, &function{s, t.Name, declaration}); err != nil {
			return err
		}
	}
	return moveMedia(req)
}

func (s *toolset) declare(ctx agent.Context) ([]provider.Declaration, error) {
	l, key := s.listingOf(ctx)
	l = cmp.Or(l, new(listing))
	if declared := l.Load(); declared != nil {
		return *declared, nil
	}
	caller, err := s.derive(ctx)
	if err != nil {
		return nil, err
	}
	defs := s.dispatcher.Definitions(caller)
	declared, err := provider.Declarations(s.format, defs)
	if err != nil {
		return nil, err
	}
	if s.format == provider.Responses {
		keepOptional(declared, defs)
	}
	l.Store(&declared)
	return declared, ctx.State().Set(key, l)
}

// keepOptional is for a model that leaves "strict" out, as ADK's does. Responses then holds the model to each schema that strict
// mode can express, with every property required. In the strict form an optional one takes null, which the dispatcher reads as absent.
func keepOptional(declared []provider.Declaration, defs []tool.Definition) {
	for i := range defs {
		if strict, err := provider.Declarations(provider.ResponsesStrict, defs[i:i+1]); err == nil {
			declared[i] = strict[0]
		}
	}
}

// function has the methods by which ADK knows a function tool.
type function struct {
	set         *toolset
	name        string
	declaration *genai.FunctionDeclaration // nil if the model is not shown it
}

func (f *function) Name() string                                          { return f.name }
func (f *function) IsLongRunning() bool                                   { return false }
func (f *function) Declaration() *genai.FunctionDeclaration               { return f.declaration }
func (f *function) ProcessRequest(agent.Context, *model.LLMRequest) error { return nil }

func (f *function) Description() string {
	return cmp.Or(f.declaration, new(genai.FunctionDeclaration)).Description
}

func (f *function) Run(ctx agent.Context, args any) (map[string]any, error) {
	arguments, ok := args.(map[string]any)
	if !ok {
		return nil, fmt.Errorf("adktool: the arguments are a %T, not a map", args)
	}
	a := f.set.newAttempt(ctx, f.name, arguments)
	result, err := a.complete()
	if err != nil {
		return nil, err
	}
	return a.respond(result), nil
}
