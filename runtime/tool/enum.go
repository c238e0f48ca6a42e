package tool

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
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

// define returns the definition of t as this caller sees it.
func (v *callerValues) define(t *registered) Definition {
	definition := t.clone()
	if t.enums == nil {
		return definition
	}
	root, err := jsontree.Parse(t.InputSchema)
	if err != nil {
		return definition
	}
	for _, site := range t.enums.sites {
		if s := schemas.Resolve(root, "#"+strings.ReplaceAll(site.Pointer, "%", "%25")); s != nil {
			v.list(s, enumSource{t.enums.provider, site.Source})
		}
	}
	definition.InputSchema = root.String()
	return definition
}

// list puts the values of source in the schema of a string. If the function fails or panics, the tool
// stays usable where the string is optional, and a call that needs the values reports the failure.
func (v *callerValues) list(s *jsontree.Value, source enumSource) {
	defer func() { _ = recover() }()
	values, err := v.of(source)
	if err != nil {
		return
	}
	if len(values) == 0 { // Providers refuse an empty enum, and with it the whole request.
		s.Set("description", jsontree.NewString(strings.TrimSpace(s.GetText("description")+" No value is available now.")))
		return
	}
	enum := jsontree.NewArray()
	for _, value := range values {
		enum.Items = append(enum.Items, jsontree.NewString(value))
	}
	if types := s.Get("type"); types != nil && slices.ContainsFunc(types.Items, func(t *jsontree.Value) bool { return t.Text == "null" }) {
		enum.Items = append(enum.Items, &jsontree.Value{Kind: jsontree.Null})
	}
	s.Set("enum", enum)
}
