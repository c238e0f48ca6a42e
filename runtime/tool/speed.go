package tool

import (
	"context"
	"time"
)

// The files named speed*.go exist only to make calls fast. Each stands in for something plain,
// and behaves as that would. docs/performance.md has the figures, and bench measures them.
//
//	speed.go          a map lookup, and an allocation for each struct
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

// copyToHeap returns the state for middleware, which may keep it after Dispatch returns, and the outermost one's Invocation.
// Because this is a copy, the original stays on the stack, and a call without middleware allocates none.
func (c *callState) copyToHeap() (*callState, *Invocation) {
	all := new(struct { // one allocation
		state     callState
		tries     tries
		outermost invocationMemory
		contexts  contextMemory
	})
	c.ensureKey()
	all.tries.args, c.args = c.args, nil
	all.state = *c
	all.state.tries = &all.tries
	if c.large == nil { // Otherwise a context that the tool keeps would keep a large input in memory.
		all.state.contexts = &all.contexts
	}
	if c.tool != nil && c.tool.listSecrets != nil {
		all.state.injected = new(injectedSecrets)
	}
	return &all.state, all.state.invocationIn(&all.outermost, nil)
}

// invocationMemory makes one allocation serve for an Invocation and its arguments.
type invocationMemory struct {
	call  Invocation
	valid arguments
}

// contextMemory does the same for the two contexts that a tool may be given.
type contextMemory struct {
	call  callContext
	timed timedContext
}

// newTimedContext returns the context of the tool's timeout.
func (c *callState) newTimedContext(parent context.Context, start time.Time) (timed *timedContext) {
	if c.contexts != nil {
		timed = &c.contexts.timed
	} else {
		timed = new(timedContext)
	}
	timed.parent, timed.deadline = parent, start.Add(c.tool.timeout)
	return timed
}
