package tool

import (
	"context"
	"slices"
	"sync"

	"github.com/toolgen/toolgen/runtime/codec"
)

// runtimeEnums is where a tool's input schema has values that an enumFrom function gives.
type runtimeEnums struct {
	provider codec.EnumProvider
	sites    []codec.EnumSite
}

// enumsOf returns nil for a tool that has none.
func enumsOf(handler any, caseName string) *runtimeEnums {
	if provider, ok := handler.(codec.EnumProvider); ok {
		if sites := provider.EnumSites(caseName); len(sites) > 0 {
			return &runtimeEnums{provider, sites}
		}
	}
	return nil
}

type enumSource struct {
	provider codec.EnumProvider
	name     string
}

// callerValues asks each enumFrom function at most once, for one call or one list of
// definitions. It is never kept longer, so that no caller can get another's values.
type callerValues struct {
	ctx   context.Context
	mu    sync.Mutex
	asked map[enumSource]func() ([]string, error)
}

// of returns the values in order and without repeats, so that they are the same bytes from turn to turn.
func (v *callerValues) of(source enumSource) ([]string, error) {
	v.mu.Lock()
	if v.asked == nil {
		v.asked = map[enumSource]func() ([]string, error){}
	}
	ask := v.asked[source]
	if ask == nil {
		ask = sync.OnceValues(func() ([]string, error) {
			if err := v.ctx.Err(); err != nil {
				return nil, err
			}
			values, err := source.provider.EnumValues(v.ctx, source.name)
			if err != nil {
				return nil, err
			}
			return slices.Compact(slices.Sorted(slices.Values(values))), nil
		})
		v.asked[source] = ask
	}
	v.mu.Unlock()
	return ask()
}

// lookup returns how one call's reader gets the values of the caller of ctx.
func (e *runtimeEnums) lookup(ctx context.Context) func(source string) ([]string, error) {
	values := &callerValues{ctx: ctx}
	return func(source string) ([]string, error) { return values.of(enumSource{e.provider, source}) }
}
