package mcpserve

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestClaimsForgetOnlyWhatExpired(t *testing.T) {
	var c claims
	claim := func(id string, ttl time.Duration) bool {
		first, _ := c.claim(t.Context(), id, time.Now().Add(ttl))
		return first
	}
	assert.True(t, claim("live", time.Hour))
	for i := range 1000 {
		claim(strconv.Itoa(i), -time.Second)
	}
	assert.Less(t, len(c.expiry), 10)
	assert.False(t, claim("live", time.Hour))
}
