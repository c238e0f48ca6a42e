// Package turn tells an adapter that schedules a turn's calls itself what a
// dispatcher knows of a write, and middleware may have kept out of its result.
package turn

import (
	"context"
	"sync/atomic"
)

// Writes is what has become of the writes of a turn.
type Writes struct {
	Abandoned atomic.Bool // one may still be running
	Failed    atomic.Bool // one did not succeed; set only under HaltOnFailure
}

type key struct{}

// Watch returns a context for one call, and where a dispatcher with middleware will report on it.
func Watch(ctx context.Context) (context.Context, *Writes) {
	writes, watch := new(Writes), new(atomic.Pointer[Writes])
	watch.Store(writes)
	return context.WithValue(ctx, key{}, watch), writes
}

// Take returns where to report, or nil. Only the first to ask gets it, and not a dispatcher that the tool itself uses.
func Take(ctx context.Context) *Writes {
	if watch, ok := ctx.Value(key{}).(*atomic.Pointer[Writes]); ok {
		return watch.Swap(nil)
	}
	return nil
}
