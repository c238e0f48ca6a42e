package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
)

// isOptionList reports whether a variadic parameter is for options, such as ...grpc.CallOption, which a model cannot give.
// An empty interface, a union and a type with a codec all have a JSON representation, so they are lists like any other.
func (r *toolResolver) isOptionList(param *types.Var, about directive.Set) bool {
	list, ok := param.Type().(*types.Slice)
	if !ok || about.Has(directive.Inject) || r.typeInjection(list.Elem()) != nil || r.codecFor(list.Elem()) != nil || r.codecFor(list) != nil {
		return false
	}
	switch under := list.Elem().Underlying().(type) {
	case *types.Signature:
	case *types.Interface:
		if under.Empty() || slices.ContainsFunc(r.layers(list.Elem()), func(l layer) bool { return l.directives.Has(directive.OneOf) }) {
			return false
		}
	default:
		return false
	}
	if d := about.Get(directive.Param); d != nil {
		r.report.Addf(d.Pos, diag.MisplacedDirective, "%s is given nothing, so it is not a property", param.Name()).
			Hintf("remove this, or list the types of %s with //tool:oneOf", r.spell(list.Elem()))
	}
	return true
}
