package tool

import (
	"context"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMiddlewareMemoryFitsItsSizeClass(t *testing.T) {
	const sizeClass, header = 768, 8
	assert.LessOrEqual(t, int(unsafe.Sizeof(middlewareMemory{})), sizeClass-header)
}

// Calls in a bubble get no runner from the pool, so this takes one through several calls by hand.
func TestATimerThatRunsOnEndsEachCallAtItsOwnDeadline(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	durations := []time.Duration{0, 3 * time.Millisecond, 70 * time.Millisecond, 1100 * time.Millisecond, time.Minute}
	pick := func() time.Duration { return durations[random.IntN(len(durations))] }
	synctest.Test(t, func(t *testing.T) {
		r := newRunner(false)
		for range 2000 {
			time.Sleep(pick())
			timeout, takes, start := 2*pick(), pick(), time.Now()
			if r.job = (job{}); timeout > 0 {
				r.startTimer(t.Context(), start, timeout)
			}
			tool := time.AfterFunc(takes, func() { r.wake <- true })
			if inTime := timeout == 0 || takes < timeout; inTime {
				require.True(t, r.await(nil))
				require.Equal(t, takes, time.Since(start))
			} else {
				require.False(t, r.await(nil))
				require.Equal(t, timeout, time.Since(start))
				require.ErrorIs(t, r.timed.Err(), context.DeadlineExceeded)
				tool.Stop()
			}
		}
		r.release()
	})
}
