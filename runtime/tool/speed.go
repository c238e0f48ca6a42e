package tool

import (
	"context"
	"time"
)

// The files named speed*.go exist only to make calls fast. Each stands in for something plain,
// and behaves as that would. docs/performance.md has the figures, and bench measures them.
//
//	speed.go          a map lookup, and a copy of a struct
//	speed_context.go  context.WithDeadline
//	speed_runner.go   a new goroutine, channel and timer for each call
//	speed_stack.go    letting that goroutine's stack grow as it is used
//	speed_input.go    a copy of the arguments' JSON
//
// For the same reason the steps take a *Call and fill in a *Result: both are large, and slow to pass by value.

// find returns the tool of that name or alias, or nil. Comparing a few names is quicker than hashing one.
func (d *Dispatcher) find(name string) *preparedTool {
	const few = 8
	if tools := d.tools; len(tools) <= few {
		for i := range tools {
			if t := &tools[i]; t.Name == name {
				return t
			}
		}
	}
	return d.byName[name]
}

// copyToHeap returns the state for middleware, which may keep it after Dispatch returns. Because this is
// a copy, the original stays on the stack, and a call without middleware allocates none.
func (c *callState) copyToHeap() *callState {
	both := new(struct { // one allocation
		state callState
		tries tries
	})
	c.ensureKey()
	both.state = *c
	both.state.tries = &both.tries
	if c.tool != nil && (c.tool.hasBoundValues() || c.store != nil && (c.resumed != nil || c.key.given != "")) {
		both.state.later = new(laterFacts)
	}
	if c.tool != nil && c.tool.listSecrets != nil {
		both.state.injected = new(injectedSecrets)
	}
	return &both.state
}

// newCallContext makes one allocation serve for the context of the timeout too.
func (c *callState) newCallContext() *callContext {
	if c.tool.timeout == 0 {
		return new(callContext)
	}
	both := new(struct {
		call  callContext
		timed timedContext
	})
	c.timed = &both.timed
	return &both.call
}

// newTimedContext returns the context of the tool's timeout, in the memory from newCallContext if there is any.
func (c *callState) newTimedContext(parent context.Context, start time.Time) *timedContext {
	timed := c.timed
	if timed == nil {
		timed = new(timedContext)
	}
	timed.parent, timed.deadline = parent, start.Add(c.tool.timeout)
	return timed
}
