package temporaltool

import (
	"context"
	"math"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/tool"
)

// heartbeat tells Temporal that an activity's worker is alive, whether or not the
// tool reports progress. Its details are the last [tool.Progress], then ended.
type heartbeat struct {
	ctx     context.Context
	done    chan struct{}
	ticking sync.WaitGroup

	mu       sync.Mutex
	progress tool.Progress
	ended    int32 // how many attempts are known to have stopped running
}

func startHeartbeat(ctx context.Context) *heartbeat {
	h := &heartbeat{ctx: ctx, done: make(chan struct{})}
	if activity.HasHeartbeatDetails(ctx) {
		_ = activity.GetHeartbeatDetails(ctx, new(tool.Progress), &h.ended) // If unreadable, none is known to have stopped.
	}
	ticks := time.Tick(activity.GetInfo(ctx).HeartbeatTimeout / 4)
	h.ticking.Go(func() {
		for {
			select {
			case <-ticks:
				h.send(func() {})
			case <-h.done:
				return
			}
		}
	})
	return h
}

func (h *heartbeat) stop() {
	close(h.done)
	h.ticking.Wait()
}

func (h *heartbeat) report(p tool.Progress) {
	// A heartbeat that cannot be encoded, or is too large, fails the activity.
	p.Done, p.Total, p.Message = finite(p.Done), finite(p.Total), wire.Cut(p.Message, messageBytes)
	h.send(func() { h.progress = p })
}

// attemptEnded tells the next attempt that this one is over.
func (h *heartbeat) attemptEnded() { h.send(func() { h.ended++ }) }

func (h *heartbeat) send(update func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	update()
	activity.RecordHeartbeat(h.ctx, h.progress, h.ended)
}

func finite(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return x
}
