package tool

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/registry"
	"github.com/toolgen/toolgen/runtime/internal/turn"
)

// access implements package toolaccess, which documents each method.
type access struct{}

func init() { registry.Access = access{} }

func (access) Lookup(d *Dispatcher, call Call) (Definition, bool) {
	a := attempt{Dispatcher: d}
	if a.identify(&call); a.tool == nil {
		return Definition{}, false
	}
	definition := a.tool.clone()
	definition.Timeout = a.tool.timeout
	return definition, true
}

func (access) BatchRules(d *Dispatcher) (concurrency int, haltOnFailure bool) {
	return d.concurrency, d.haltOnFailure
}

func (access) DispatchInTurn(ctx context.Context, d *Dispatcher, writes *turn.Writes, call Call) Result {
	return d.dispatchBatch(ctx, (*batch)(writes), []Call{call})[0]
}

func (access) Deferred(ctx context.Context, d *Dispatcher) []Definition {
	return d.usable(ctx, true, nil)
}

func (access) PendingArguments(ctx context.Context, d *Dispatcher, name string, arguments []byte) string {
	a, call := attempt{Dispatcher: d}, Call{Name: name, Arguments: arguments}
	a.identify(&call)
	if a.admit(ctx, &call); !a.decoded {
		return ""
	}
	return a.canonical(d.maxArgumentBytes)
}

func (access) WithText(r Result, text string) Result {
	r.own = &ownText{text, r.Err}
	return r
}

func (access) WithServed(ctx context.Context, d *Dispatcher, serves func(name string) bool) context.Context {
	return context.WithValue(ctx, servedKey{}, served{d, serves})
}

// served names its dispatcher, since a tool may pass its context to another.
type served struct {
	dispatcher *Dispatcher
	has        func(name string) bool
}

// isServed reports false for a tool that was taken off the server which the call came through.
func (d *Dispatcher) isServed(ctx context.Context, name string) bool {
	server, _ := ctx.Value(servedKey{}).(served)
	return server.dispatcher != d || server.has(name)
}
