package tool

import (
	"context"
	"sync/atomic"
	"time"
)

// timedContext behaves as the result of context.WithDeadline, and calls that only once somebody needs
// its Done channel or its error. Making and canceling one takes longer than the whole of a small call.
//
// Its owner must call Done when the deadline passes or the parent ends, and cancel when the call is over.
// One that has no timer for that sets hasNoTimer, and calls end.
type timedContext struct {
	parent   context.Context
	deadline time.Time
	made     atomic.Pointer[standardContext] // nil at first

	hasNoTimer bool // so Err must look at the clock
}

type standardContext struct {
	context.Context
	cancel context.CancelFunc
}

// canceledUnmade marks a context that was canceled before anybody needed it.
var canceledUnmade = new(standardContext)

func (c *timedContext) Deadline() (time.Time, bool) {
	if sooner, ok := c.parent.Deadline(); ok && sooner.Before(c.deadline) {
		return sooner, true
	}
	return c.deadline, true
}

func (c *timedContext) Done() <-chan struct{} { return c.standard().Done() }

func (c *timedContext) Err() error {
	if c.made.Load() == nil && c.parent.Err() == nil && (!c.hasNoTimer || time.Until(c.deadline) > 0) {
		return nil
	}
	return c.standard().Err()
}

// Value is also how package context finds the standard context, for Cause and to attach a child without a goroutine.
func (c *timedContext) Value(key any) any {
	if c.made.Load() == nil {
		return c.parent.Value(key)
	}
	return c.standard().Value(key)
}

// String keeps fmt from reading the fields, which would be a data race.
func (c *timedContext) String() string {
	if named, ok := c.standard().(interface{ String() string }); ok {
		return named.String()
	}
	return "context.WithDeadline"
}

func (c *timedContext) standard() context.Context {
	for {
		old := c.made.Load()
		if old != nil && old != canceledUnmade {
			return old.Context
		}
		s := new(standardContext)
		if old == nil {
			s.Context, s.cancel = context.WithDeadline(c.parent, c.deadline)
		} else { // Neither the parent nor the deadline can change why it ended.
			s.Context, s.cancel = context.WithCancel(context.WithoutCancel(c.parent))
			s.cancel()
		}
		if c.made.CompareAndSwap(old, s) {
			return s.Context
		}
		s.cancel()
	}
}

func (c *timedContext) cancel() {
	if c.Err() == nil {
		c.end()
	}
}

// end is cancel without a look at the clock. A context that nobody has asked counts as canceled, even past its deadline.
func (c *timedContext) end() {
	if !c.made.CompareAndSwap(nil, canceledUnmade) {
		c.made.Load().cancel()
	}
}
