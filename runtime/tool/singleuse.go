package tool

import (
	"context"
	"sync"
	"time"

	"github.com/toolgen/toolgen/runtime/codec"
)

// SingleUse lets each [Pending] be answered once: [Dispatcher.Resume] and [Dispatcher.Decline]
// both spend it, and a later answer is denied.
//
// claim records an ID, and reports whether it was the first to do so. It must be atomic, as an
// insert with a unique key is, and may forget the ID once it expires. An error denies the call.
// With nil, the record is in memory: all dispatchers of the process share it, and a restart loses it.
//
// A Pending that was changed or has expired is never spent. Nor is one that Resume refuses for another
// principal, a missing scope, a changed tool or arguments that its schema now refuses. Any principal may Decline.
func SingleUse(claim func(ctx context.Context, id string, expires time.Time) (first bool, err error)) Option {
	if claim == nil {
		claim = spentHere.claim
	}
	return func(c *config) { c.claim = claim }
}

// spend claims the Pending, and returns nil if this is its first answer.
func (a *attempt) spend(ctx context.Context) (refusal *Error) {
	defer func() {
		if value := recover(); value != nil {
			refusal = crashed(value, false)
		}
	}()
	switch first, err := a.claim(ctx, a.answer.ID, a.answer.Expires); {
	case codec.Failed(err):
		return denied(a.name, "the answer could not be recorded.", err)
	case !first:
		return &Error{Kind: KindDenied, Message: "This call of " + a.name + " was already answered, and the first answer stands."}
	case a.answer.expired(): // By now the store may have forgotten an earlier answer.
		return denied(a.name, a.answer.lapsed(ctx), nil)
	}
	return nil
}

var spentHere spentIDs

// spentIDs remembers IDs until they expire.
type spentIDs struct {
	mu      sync.Mutex
	expires map[string]time.Time
	sweepAt int // the size at which the expired are dropped
}

func (s *spentIDs) claim(_ context.Context, id string, expires time.Time) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, spent := s.expires[id]; spent {
		return false, nil
	}
	if len(s.expires) >= s.sweepAt {
		s.sweep()
	}
	s.expires[id] = expires
	return true, nil
}

// sweep runs each time the record has doubled, so a claim takes constant time on average.
func (s *spentIDs) sweep() {
	const least = 64
	live, now := map[string]time.Time{}, time.Now() // A new map, since one never shrinks.
	for id, expires := range s.expires {
		if now.Before(expires) {
			live[id] = expires
		}
	}
	s.expires, s.sweepAt = live, max(2*len(live), least)
}
