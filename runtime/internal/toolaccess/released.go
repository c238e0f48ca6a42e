// Package toolaccess is only for the adapters of commit 36626b7. Each function forwards to package tool.
package toolaccess

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/turn"
	"github.com/toolgen/toolgen/runtime/tool"
)

// These are methods now.
var (
	Lookup   = (*tool.Dispatcher).Lookup
	Found    = tool.Result.Found
	WithText = tool.Result.WithText
)

// BatchRules forwards to [tool.Dispatcher.Settings].
func BatchRules(d *tool.Dispatcher) (concurrency int, haltOnFailure bool) {
	return d.Settings().Concurrency, d.Settings().HaltOnFailure
}

// DispatchInTurn forwards to [tool.Batch.Dispatch].
func DispatchInTurn(ctx context.Context, d *tool.Dispatcher, writes *turn.Writes, call tool.Call) tool.Result {
	return writes.Batch.Dispatch(ctx, d, call)
}

// WithServed forwards to [tool.Dispatcher.WithOffered].
func WithServed(ctx context.Context, d *tool.Dispatcher, serves func(name string) bool) context.Context {
	return d.WithOffered(ctx, serves)
}
