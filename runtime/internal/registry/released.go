package registry

import (
	"context"
	"sync/atomic"
)

// This file is only for the adapters of commit 36626b7. See package turn.

// WatchedWrites is what has become of the writes of a batch. It converts to tool's batchState, so it has the same fields.
type WatchedWrites struct {
	Started, Abandoned, Failed atomic.Bool
}

type watchKey struct{}

// WatchWrites returns a context under which a dispatcher with middleware reports to writes.
func WatchWrites(ctx context.Context, writes *WatchedWrites) context.Context {
	watch := new(atomic.Pointer[WatchedWrites])
	watch.Store(writes)
	return context.WithValue(ctx, watchKey{}, watch)
}

// TakeWatchedWrites returns where to report, or nil. Only the first to ask gets it, and not a dispatcher that the tool itself uses.
func TakeWatchedWrites(ctx context.Context) *WatchedWrites {
	if watch, ok := ctx.Value(watchKey{}).(*atomic.Pointer[WatchedWrites]); ok {
		return watch.Swap(nil)
	}
	return nil
}
