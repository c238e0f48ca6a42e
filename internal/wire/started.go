package wire

// StartedKey is a context key for a func(callID, tool string), which the dispatcher calls just before it starts a tool.
// Package tooltest needs it, since a result does not say whether its error is the tool's or a guard's.
// It is looked up only under tool.WithProgress, so that other calls do not pay for it.
type StartedKey struct{}
