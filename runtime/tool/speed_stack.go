package tool

import (
	"math/rand/v2"
	"sync/atomic"
)

// stackHint is whether a tool outgrows the stack that a new goroutine has. Go grows a stack by copying it frame
// by frame, which takes several microseconds from within an encoder, and a fraction of that when it is empty.
type stackHint struct{ outgrows atomic.Bool }

// growFirst reports whether to grow the stack before a run. Some runs go without, to see if it is still needed.
func (h *stackHint) growFirst() bool { return h.outgrows.Load() && rand.Uint32()%16 != 0 }

// note records a run that did not grow its stack first.
func (h *stackHint) note(outgrew bool) {
	if h.outgrows.Load() != outgrew { // A store would slow the other cores.
		h.outgrows.Store(outgrew)
	}
}

// growStack takes a stack to 8 KiB, by the size of its frame. Call it with 0.
//
//go:noinline
func growStack(i int) byte {
	if i == 0 {
		return 0
	}
	var frame [4 << 10]byte
	return frame[i]
}
