package tool

// The files named speed*.go exist only to make calls fast. Each stands in for something plain,
// and behaves as that would. docs/performance.md has the figures, and bench measures them.
//
//	speed.go          a map lookup, an allocation for each struct, and a call of run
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

// middlewareMemory is all that a call with middleware allocates for itself. It just fills one of Go's size classes,
// and the next would make a small call take 5% longer.
type middlewareMemory struct {
	state     callState
	tries     tries
	outermost Invocation
	info      callInfo
}

// needsNoSetup reports whether run would only call the tool, given a context that cannot end. execute then does that itself.
func (c *callState) needsNoSetup() bool {
	return !c.tool.needsGoroutine && c.batch == nil && !c.hasListener
}
