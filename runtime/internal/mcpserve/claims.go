package mcpserve

import (
	"context"
	"maps"
	"sync"
	"time"
)

// claims remembers the approvals that were answered, until they expire.
type claims struct {
	mu      sync.Mutex
	expiry  map[string]time.Time
	sweepAt int
}

func (c *claims) claim(_ context.Context, id string, expires time.Time) (bool, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, taken := c.expiry[id]; taken {
		return false, nil
	}
	if c.expiry == nil {
		c.expiry = map[string]time.Time{}
	}
	// Sweeping each time the map doubles keeps the average cost constant.
	if len(c.expiry) >= c.sweepAt {
		now := time.Now()
		maps.DeleteFunc(c.expiry, func(_ string, at time.Time) bool { return at.Before(now) })
		c.sweepAt = 2 * len(c.expiry)
	}
	c.expiry[id] = expires
	return true, nil
}
