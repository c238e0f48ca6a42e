// Package claims is the process's record of the approvals that have been answered.
package claims

import (
	"context"
	"sync"
	"time"
)

var process record

// InProcess records id until it expires, and reports whether it was new. It is a claim function for tool.SingleUse.
func InProcess(_ context.Context, id string, expires time.Time) (first bool, err error) {
	return process.claim(id, expires), nil
}

type record struct {
	mu      sync.Mutex
	expires map[string]time.Time
	sweepAt int // the size at which the expired are dropped
}

func (r *record) claim(id string, expires time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, taken := r.expires[id]; taken {
		return false
	}
	if len(r.expires) >= r.sweepAt {
		r.sweep()
	}
	r.expires[id] = expires
	return true
}

// sweep runs each time the record has doubled, so a claim takes constant time on average.
func (r *record) sweep() {
	const least = 64
	live, now := map[string]time.Time{}, time.Now() // A new map, since one never shrinks.
	for id, expires := range r.expires {
		if now.Before(expires) {
			live[id] = expires
		}
	}
	r.expires, r.sweepAt = live, max(2*len(live), least)
}
