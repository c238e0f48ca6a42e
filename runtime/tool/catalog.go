package tool

import (
	"context"

	"github.com/toolgen/toolgen/internal/rt/search"
)

// What a caller may know of a dispatcher's tools.

// Definitions returns the tools that the caller of ctx may use, always in the same order.
// Under [OnDemand] it leaves out the hidden ones, and ends with search_tools and call_tool.
//
// A string with an enumFrom directive lists this caller's values, sorted. If the function
// fails or gives none, or ctx has ended, the string has no enum; calls are checked all the same.
func (d *Dispatcher) Definitions(ctx context.Context) []Definition {
	values := &callerValues{ctx: ctx}
	if d.hide == nil {
		return d.usable(values, false, make([]Definition, 0, len(d.tools)))
	}
	return append(d.usable(values, false, nil), d.searchDefinition(ctx, useCallTool), d.callTool.clone())
}

// DeferredDefinitions is [Dispatcher.Definitions] for an API that loads tools itself, and so needs no call_tool.
// deferred has the tools that [OnDemand] hides; load those that [Result.Found] names. If the
// caller may use none of them, listed is what Definitions returns.
func (d *Dispatcher) DeferredDefinitions(ctx context.Context) (listed, deferred []Definition) {
	values := &callerValues{ctx: ctx}
	if deferred = d.usable(values, true, nil); deferred == nil {
		return d.Definitions(ctx), nil
	}
	return append(d.usable(values, false, nil), d.searchDefinition(ctx, "")), deferred
}

// usable appends the hidden tools, or the others, whose scopes the caller holds.
func (d *Dispatcher) usable(values *callerValues, hidden bool, definitions []Definition) []Definition {
	for i := range d.tools {
		if t := &d.tools[i]; t.hidden == hidden && holdsScopes(values.ctx, t.Scopes) {
			definitions = append(definitions, values.define(t))
		}
	}
	return definitions
}

// Search returns the n tools that match query best, of those that the caller of ctx may use, hidden
// or not. It returns fewer if fewer match. It looks for the query's words, in any script, in names,
// titles, descriptions, groups, properties and enum values. Values from enumFrom are not searched.
//
// It reads only the first 4 KiB of query. The first search builds the index.
func (d *Dispatcher) Search(ctx context.Context, query string, n int) []Definition {
	return d.search(ctx, query, n, false)
}

func (d *Dispatcher) search(ctx context.Context, query string, n int, onlyHidden bool) (found []Definition) {
	d.indexOnce.Do(func() {
		tools := make([]search.Tool, len(d.tools))
		for i := range tools {
			t := &d.tools[i]
			tools[i] = search.Tool{Name: t.Name, Title: t.Title, Description: t.Description, InputSchema: t.InputSchema, Groups: t.Groups}
		}
		d.index = search.New(tools)
	})
	allowed := func(i int) bool { return (d.tools[i].hidden || !onlyHidden) && holdsScopes(ctx, d.tools[i].Scopes) }
	values := callerValues{ctx: ctx}
	ranked := n
	if ctx.Value(offeredKey{d}) != nil { // It is slow to ask the server, so only the best are asked about.
		ranked = len(d.tools)
	}
	for _, i := range d.index.Search(query, ranked, allowed) {
		if t := &d.tools[i]; len(found) < n && d.isOffered(ctx, t.Name) {
			found = append(found, values.define(t))
		}
	}
	return found
}
