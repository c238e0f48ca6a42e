// Package turn is only for the adapters of commit 36626b7. Today's use [tool.Batch].
package turn

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/registry"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Writes is what the calls of a turn share.
type Writes struct {
	registry.WatchedWrites            // for Watch
	Batch                  tool.Batch // for toolaccess.DispatchInTurn
}

// Watch returns a context for one call, and where a dispatcher with middleware will report on it.
func Watch(ctx context.Context) (context.Context, *Writes) {
	writes := new(Writes)
	return registry.WatchWrites(ctx, &writes.WatchedWrites), writes
}
