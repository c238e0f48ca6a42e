package dialect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Toolbox adds the features that only some APIs have. provider.Toolbox documents its fields.
type Toolbox struct {
	Dialect    *Dialect
	Dispatcher *tool.Dispatcher

	CacheTTL                        time.Duration
	AllowedCallers                  func(tool.Definition) []string
	OutputSchemas                   bool
	Namespace, NamespaceDescription string
	AssumeComplete                  bool
}

// Declare returns the tools of a request for the caller of ctx.
func (b Toolbox) Declare(ctx context.Context) ([]Declaration, error) {
	if err := b.validate(); err != nil {
		return nil, err
	}
	if b.Dialect.offer == nil {
		return b.Dialect.Declare(b.Dispatcher.Definitions(ctx))
	}
	listed, deferred := b.Dispatcher.DeferredDefinitions(ctx)
	tools, err := b.declare(listed, deferred)
	if err != nil {
		return nil, err
	}
	return b.Dialect.offer(b, tools[:len(listed)], tools[len(listed):])
}

// Calls is [Dialect.Calls] for the reply to a request that has the tools of b.
func (b Toolbox) Calls(r Reply) ([]tool.Call, error) {
	if err := b.validate(); err != nil {
		return nil, err
	}
	r.toolbox = b
	return b.Dialect.Calls(r), nil
}

// Dispatch runs the calls of reply, and returns what to send and the results that this was made from.
func (b Toolbox) Dispatch(ctx context.Context, reply Reply) ([]Result, []tool.Result, error) {
	calls, err := b.Calls(reply)
	if err != nil {
		return nil, nil, err
	}
	results := b.Dispatcher.DispatchAll(ctx, calls)
	sent, err := b.Results(ctx, reply, results)
	return sent, results, err
}

// Results is [Dialect.Results] for the calls of reply, which only Responses needs.
func (b Toolbox) Results(ctx context.Context, reply Reply, results []tool.Result) ([]Result, error) {
	if err := b.validate(); err != nil {
		return nil, err
	}
	sent := b.Dialect.Results(results)
	for i := range sent {
		r := &sent[i]
		var err error
		if r.Found, err = b.declare(nil, b.found(ctx, results[i])); err != nil {
			return nil, err
		}
		if j := slices.IndexFunc(reply.Blocks, func(call Block) bool { return call.ID == r.ID }); j >= 0 {
			call := reply.Blocks[j]
			r.IsSearch = call.Type == "tool_search_call"
			if call.Caller != directCaller {
				r.Caller, r.CallerID = call.Caller, call.CallerID
			}
		}
	}
	return sent, nil
}

// found returns the deferred tools that a result of search_tools names, best first.
func (b Toolbox) found(ctx context.Context, r tool.Result) (found []tool.Definition) {
	names := r.Found()
	if len(names) == 0 || b.Dialect.offer == nil {
		return nil
	}
	_, deferred := b.Dispatcher.DeferredDefinitions(ctx)
	for _, name := range names {
		if i := slices.IndexFunc(deferred, func(def tool.Definition) bool { return def.Name == name }); i >= 0 {
			found = append(found, deferred[i])
		}
	}
	return found
}

func (b Toolbox) isOnDemand() bool { return b.Dispatcher != nil && b.Dispatcher.Settings().OnDemand }

func (b Toolbox) validate() error {
	if b.Dispatcher == nil {
		return errors.New("the Toolbox has no Dispatcher")
	}
	for _, field := range []struct {
		name  string
		isSet bool
	}{
		{"CacheTTL", b.CacheTTL != 0}, {"AllowedCallers", b.AllowedCallers != nil}, {"OutputSchemas", b.OutputSchemas},
		{"Namespace", b.Namespace != "" || b.NamespaceDescription != ""},
	} {
		if field.isSet && !slices.Contains(b.Dialect.toolboxFields, field.name) {
			return fmt.Errorf("the format %s does not have %s", b.Dialect.Name, field.name)
		}
	}
	return nil
}

// declare returns the listed tools and then the deferred ones, with what the fields of b add to each.
func (b Toolbox) declare(listed, deferred []tool.Definition) ([]Declaration, error) {
	defs := slices.Concat(listed, deferred)
	tools, err := b.Dialect.Declare(defs)
	for i := range tools {
		t := &tools[i]
		t.Deferred = i >= len(listed)
		if b.AllowedCallers != nil {
			t.Callers = append(t.Callers, b.AllowedCallers(defs[i])...) // An empty list stays nil.
		}
		if b.OutputSchemas && structured.FormOf(t.OutputSchema) != structured.None {
			t.Output, _ = jsontree.Parse(t.OutputSchema) // FormOf has parsed it.
		}
	}
	return tools, err
}
