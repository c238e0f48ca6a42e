// Package toolaccess gives this project's adapters what they need of package tool, and programs do not.
//
// Released adapter modules compile against this package, so what it exports may only grow.
package toolaccess

import (
	"context"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/registry"
	"github.com/toolgen/toolgen/runtime/internal/turn"
	"github.com/toolgen/toolgen/runtime/tool"
)

var access = registry.Access.(interface { //nolint:errcheck // Every test of an adapter would panic.
	Lookup(*tool.Dispatcher, tool.Call) (tool.Definition, bool)
	BatchRules(*tool.Dispatcher) (int, bool)
	DispatchInTurn(context.Context, *tool.Dispatcher, *turn.Writes, tool.Call) tool.Result
	Deferred(context.Context, *tool.Dispatcher) []tool.Definition
	PendingArguments(context.Context, *tool.Dispatcher, string, []byte) string
	WithText(tool.Result, string) tool.Result
	WithServed(context.Context, *tool.Dispatcher, func(string) bool) context.Context
})

// Lookup returns the tool that call would run, with the timeout that it would have. An alias and
// call_tool lead to the real tool. It runs no hook and checks no scope, so do not show its answer to a model.
func Lookup(d *tool.Dispatcher, call tool.Call) (tool.Definition, bool) {
	return access.Lookup(d, call)
}

// BatchRules returns what [tool.Concurrency] and [tool.HaltOnFailure] set.
func BatchRules(d *tool.Dispatcher) (concurrency int, haltOnFailure bool) {
	return access.BatchRules(d)
}

// DispatchInTurn is [tool.Dispatcher.DispatchAll] for one call of a turn, whose calls share writes.
// It is for a framework that hands over one call at a time. The adapter must keep a write from overlapping other calls.
func DispatchInTurn(ctx context.Context, d *tool.Dispatcher, writes *turn.Writes, call tool.Call) tool.Result {
	return access.DispatchInTurn(ctx, d, writes, call)
}

// Deferred returns the tools that the caller of ctx may use and [tool.OnDemand] hides, always in the same order.
func Deferred(ctx context.Context, d *tool.Dispatcher) []tool.Definition {
	return access.Deferred(ctx, d)
}

// PendingArguments returns the Arguments that a [tool.Pending] for this call would have,
// or "" if the call is refused. No middleware, approver or tool runs.
func PendingArguments(ctx context.Context, d *tool.Dispatcher, name string, arguments []byte) string {
	return access.PendingArguments(ctx, d, name, arguments)
}

// WithText returns r with text as what to tell the model. Its JSON, content and error stay as they are.
func WithText(r tool.Result, text string) tool.Result { return access.WithText(r, text) }

// WithServed returns a context under which d neither finds with search_tools, nor suggests, a tool that
// the server no longer has. serves is asked only about the best matches. It does not stop a call.
func WithServed(ctx context.Context, d *tool.Dispatcher, serves func(name string) bool) context.Context {
	return access.WithServed(ctx, d, serves)
}

// Found returns the names of the tools that a result of search_tools lists, and nil for any other result.
func Found(r tool.Result) (names []string) {
	if r.Name != "search_tools" {
		return nil
	}
	reply, _ := jsontree.Parse(string(r.JSON()))
	if tools := reply.Get("tools"); tools != nil {
		for _, found := range tools.Items {
			if name := found.GetText("name"); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}
