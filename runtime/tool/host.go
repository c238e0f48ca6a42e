package tool

import (
	"context"
)

// What an adapter needs to know of a dispatcher, beyond Definitions. See also Batch and Call.Refuse.

// Settings is what an adapter must know of a dispatcher to serve it.
type Settings struct {
	Concurrency    int  // see [Concurrency]
	HaltOnFailure  bool // see [HaltOnFailure]; an adapter that cannot use a [Batch] must refuse such a dispatcher
	OnDemand       bool // see [OnDemand]
	MaxResultBytes int  // see [MaxResultBytes]; 0 for no limit
	FitResults     int  // see [FitResults]; 0 for no limit

	// Store is that of [KeepApprovals], or nil. With one, the dispatcher judges repeated answers, and an adapter keeps no record of its own.
	Store Store

	// PerCaller says that scopes or enumFrom functions may give each caller other
	// definitions, so that one caller's list must not be cached for another.
	PerCaller bool
}

// Settings returns the dispatcher's settings, which never change.
func (d *Dispatcher) Settings() Settings {
	return Settings{
		Concurrency: d.concurrency, HaltOnFailure: d.haltOnFailure, OnDemand: d.hide != nil,
		MaxResultBytes: d.maxResultBytes, FitResults: d.fitBytes, Store: d.store, PerCaller: d.perCaller,
	}
}

// Lookup returns the tool that call would run, with the timeout that it would have. An alias and call_tool
// lead to the real tool. Lookup checks no scope, so do not show what it returns to a model.
func (d *Dispatcher) Lookup(call Call) (Definition, bool) {
	c := callState{Dispatcher: d}
	c.findTool(&call)
	if c.tool == nil {
		return Definition{}, false
	}
	definition := c.tool.clone()
	definition.Timeout = c.tool.timeout
	return definition, true
}

// CanonicalArguments returns the Arguments that a [Pending] for call would have. It reports false if
// the caller of ctx may not use the tool, or the schema refuses the arguments. It only decodes: no inject function, Validate
// method, middleware or tool runs. The result holds the call's secrets.
//
// It is for an adapter that must pass repaired arguments on, or that cannot store large ones with a Pending.
func (d *Dispatcher) CanonicalArguments(ctx context.Context, call Call) (string, bool) {
	c := callState{Dispatcher: d}
	c.findTool(&call)
	c.checkCall(ctx, &call)
	if !c.decoded {
		return "", false
	}
	return c.canonical(d.maxArgumentBytes), true
}

// WithOffered is for a server from which tools can be removed. Under the context that it returns, d neither
// finds with a search, nor suggests for an unknown name, a tool for which offered reports false. offered is asked
// only about the best matches. It does not stop a call: use [Dispatcher.Lookup] and [Call.Refuse] for that.
func (d *Dispatcher) WithOffered(ctx context.Context, offered func(name string) bool) context.Context {
	return context.WithValue(ctx, offeredKey{d}, offered)
}

// offeredKey names its dispatcher, since a tool may pass its context to another.
type offeredKey struct{ dispatcher *Dispatcher }

func (d *Dispatcher) isOffered(ctx context.Context, name string) bool {
	offered, _ := ctx.Value(offeredKey{d}).(func(string) bool)
	return offered == nil || offered(name)
}
