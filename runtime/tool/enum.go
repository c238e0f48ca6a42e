package tool

import (
	"context"
	"slices"
	"sync"

	"github.com/toolgen/toolgen/runtime/codec"
)

// runtimeEnums is where a tool's input schema has values that a function gives: an enumFrom's, or an added property's.
type runtimeEnums struct {
	generated codec.EnumProvider // nil if the sites are all of added properties
	sites     []enumSite
}

type enumSite struct {
	pointer string // into the input schema
	source  enumSource
}

type enumSource struct {
	provider interface {
		EnumValues(ctx context.Context, source string) ([]string, error)
	}
	name string
}

// enumsOf returns nil for a tool that has none.
func enumsOf(e *entry, caseName string) *runtimeEnums {
	var sites []enumSite
	generated, ok := e.Handler.(codec.EnumProvider)
	if ok {
		for _, site := range generated.EnumSites(caseName) {
			sites = append(sites, enumSite{site.Pointer, enumSource{generated, site.Source}})
		}
	}
	if e.Properties != nil {
		for _, p := range e.Properties.Added {
			if p.Values != nil {
				sites = append(sites, enumSite{"/properties/" + p.Name, enumSource{p, p.Source()}})
			}
		}
	}
	if sites == nil {
		return nil
	}
	return &runtimeEnums{generated, sites}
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
	return func(source string) ([]string, error) {
		if i := slices.IndexFunc(e.sites, func(site enumSite) bool { return site.source.name == source }); i >= 0 {
			return values.of(e.sites[i].source)
		}
		return values.of(enumSource{e.generated, source})
	}
}
