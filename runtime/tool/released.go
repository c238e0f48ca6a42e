package tool

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/registry"
)

// batchOfReleasedAdapter is only for the temporaltool of commit 36626b7, which has no [Batch], and
// learns through the context of a failure that middleware has hidden. For any other caller it returns nil.
func batchOfReleasedAdapter(ctx context.Context) *batchState {
	return (*batchState)(registry.TakeWatchedWrites(ctx))
}
