package resolve

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// isInfinite reports whether t is an instance of a generic type that expands without end, as `type T[X any] []T[[]X]`
// does. The compiler refuses such a type, but the type checker hands it over, and each stage may double the work.
func isInfinite(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.TypeArgs().Len() == 0 {
		return false
	}
	flows := flowsFrom(named.Origin())
	return slices.ContainsFunc(flows, func(f flow) bool { return f.grows && leadsTo(flows, f.to, f.from, map[*types.TypeParam]bool{}) })
}

// flow says that the declaration of a generic type passes one of its type parameters on to another.
type flow struct {
	from, to *types.TypeParam
	grows    bool // it is passed inside a larger type
}

// flowsFrom returns the flows in the declaration of a generic type, and in those of the generic types that it uses.
func flowsFrom(generic *types.Named) (flows []flow) {
	seen := map[*types.Named]bool{}
	var visit func(t types.Type)
	declare := func(origin *types.Named) {
		if !seen[origin] {
			seen[origin] = true
			visit(origin.Underlying())
		}
	}
	visit = func(t types.Type) {
		if named, ok := types.Unalias(t).(*types.Named); ok && named.TypeArgs().Len() > 0 {
			origin := named.Origin()
			for i := range min(named.TypeArgs().Len(), origin.TypeParams().Len()) {
				arg := types.Unalias(named.TypeArgs().At(i))
				for _, param := range paramsIn(arg) {
					flows = append(flows, flow{from: param, to: origin.TypeParams().At(i), grows: arg != param})
				}
			}
			declare(origin)
		}
		for _, component := range model.Components(t) {
			visit(component)
		}
	}
	declare(generic)
	return flows
}

func paramsIn(t types.Type) (params []*types.TypeParam) {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		return []*types.TypeParam{param}
	}
	for _, component := range model.Components(t) {
		params = append(params, paramsIn(component)...)
	}
	return params
}

func leadsTo(flows []flow, from, to *types.TypeParam, seen map[*types.TypeParam]bool) bool {
	seen[from] = true
	return from == to || slices.ContainsFunc(flows, func(f flow) bool { return f.from == from && !seen[f.to] && leadsTo(flows, f.to, to, seen) })
}

// embedsInfinite is isInfinite for t and all that it embeds, in which a search for a method would never return.
func embedsInfinite(t types.Type, seen *typeutil.Map) bool {
	t = model.Pointee(t)
	return isInfinite(t) || slices.ContainsFunc(model.StructFields(t), func(field *types.Var) bool {
		return field.Embedded() && seen.Set(field.Type(), true) == nil && embedsInfinite(field.Type(), seen)
	})
}

// stopsAt reports whether the walk must not enter t, because it or an earlier type of this tool has no end.
func (r *walk) stopsAt(t types.Type) bool {
	if !r.stopped && embedsInfinite(t, new(typeutil.Map)) {
		r.stopped = true
		r.report.Addf(r.at, diag.UnsupportedType, "%s reaches a generic type whose type arguments grow without end", r.path[0]).
			Hintf("where the generic type refers to itself, give it its own type parameters unchanged")
	}
	if !r.stopped && countEmbedded(t, map[*types.Struct]int{}) > mostEmbedded {
		r.stopped = true
		r.report.Addf(r.at, diag.UnsupportedType, "%s reaches %s, which embeds structs along more than %d paths", r.path[0], r.spell(t), mostEmbedded).
			Hintf("where two embedded structs embed the same one, make one of them a named field")
	}
	return r.stopped
}

// mostEmbedded bounds diamonds of embedding. Each path leads to a value of its own, which may have guards, so none can be skipped.
const mostEmbedded = 50_000

// countEmbedded returns the number of paths from t to a type that it embeds, or some number above mostEmbedded.
func countEmbedded(t types.Type, counted map[*types.Struct]int) (paths int) {
	s := structBeneath(t)
	if known, seen := counted[s]; seen || s == nil {
		return known
	}
	counted[s] = 0 // A cycle ends here.
	for field := range s.Fields() {
		if field.Embedded() {
			paths = min(paths+1+countEmbedded(field.Type(), counted), mostEmbedded+1)
		}
	}
	counted[s] = paths
	return paths
}
