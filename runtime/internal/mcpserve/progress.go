package mcpserve

import (
	"context"
	"sync"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	mostQueued = 64
	// How long a result waits for the reports that should precede it.
	flushTimeout = time.Second
)

// relay sends one call's progress reports from a goroutine of its own, since a
// write to a client that has stopped reading blocks, whatever its context says.
type relay struct {
	send func(tool.Progress)

	mu      sync.Mutex
	latest  *tool.Progress // the last that was queued
	queue   []tool.Progress
	drained chan struct{} // nil unless the goroutine is running
}

func (r *relay) add(p tool.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest != nil && p.Done <= r.latest.Done {
		return // The protocol wants each higher than the last, and a retry starts again.
	}
	r.latest = &p
	if len(r.queue) == mostQueued {
		r.queue = r.queue[1:] // A later report says more.
	}
	r.queue = append(r.queue, p)
	if r.drained == nil {
		r.drained = make(chan struct{})
		go func() {
			for p, ok := r.next(); ok; p, ok = r.next() {
				r.send(p)
			}
		}()
	}
}

func (r *relay) next() (p tool.Progress, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.queue) == 0 {
		close(r.drained)
		r.drained = nil
		return p, false
	}
	p, r.queue = r.queue[0], r.queue[1:]
	return p, true
}

// finish lets the queued reports go out, unless the call is late already, and drops those that do not.
func (r *relay) finish(ctx context.Context, result tool.Result) {
	r.mu.Lock()
	drained := r.drained
	r.mu.Unlock()
	if drained == nil {
		return
	}
	if result.Err == nil || result.Err.Kind != tool.KindTimeout {
		select {
		case <-drained:
		case <-ctx.Done():
		case <-time.After(flushTimeout):
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = nil
}
