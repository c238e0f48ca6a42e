package resolve

import (
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// addInjection checks that the function which word names can fill a target.
func (r *typeResolver) addInjection(def *model.Def, word directive.Word, from origin, selector string, target types.Type) {
	if isInvalid(target) {
		r.doesNotCompile(target)
		return
	}
	fn := r.lookup(word, from)
	if fn == nil {
		return
	}
	params, results := signatureOf(fn).Params(), signatureOf(fn).Results()
	fails := results.Len() == 2 && isError(results.At(1).Type())
	if params.Len() != 1 || !isContext(params.At(0).Type()) || results.Len() != 1 && !fails || !types.AssignableTo(results.At(0).Type(), target) {
		r.report.Addf(word.Pos, diag.BadSignature, "%s cannot fill a %s: it is a %s", word.Text, r.spell(target), r.spell(fn.Type())).
			Hintf("name a func(context.Context) %[1]s, or a func(context.Context) (%[1]s, error); wrap one that is not yours to change", r.spell(target))
		return
	}
	def.Injections = append(def.Injections, model.Injection{Selector: selector, Func: fn, Fails: fails, Pos: word.Pos})
}

// collectInjections gives a tool the injections of a struct, and of those that it holds by value.
func (r *typeResolver) collectInjections(tool *model.Tool, t *model.Type, prefix string) {
	if !injects(t) {
		return
	}
	for _, injection := range t.Def.Injections {
		injection.Selector = prefix + injection.Selector
		tool.Injections = append(tool.Injections, injection)
	}
	for _, field := range t.Def.Fields {
		if field.Type.Kind == model.Struct && len(field.Embedded) == 0 {
			r.collectInjections(tool, field.Type, prefix+field.Selector+".")
			continue
		}
		field.Type.Walk(map[*model.Def]bool{}, func(inner *model.Type) {
			if inner.Def != nil {
				for _, injection := range inner.Def.Injections {
					r.unsafeInjection(injection.Pos, "the field "+field.Selector+" "+r.spell(field.Type.Go))
				}
			}
		})
	}
}

func injects(t *model.Type) (found bool) {
	t.Walk(map[*model.Def]bool{}, func(inner *model.Type) { found = found || inner.Def != nil && len(inner.Def.Injections) > 0 })
	return found
}

// hidingIn returns the directives with one of the names on the fields somewhere in t.
// Unless deep, it stays within the structs that t holds by value.
func (r *typeResolver) hidingIn(t types.Type, deep bool, names ...directive.Name) (found directive.Set) {
	var home *types.Package
	if name := declaredName(types.Unalias(t)); name != nil {
		home = name.Pkg()
	}
	// Reading all that another module's type reaches would parse its whole module.
	isNear := func(object types.Object) bool { return object.Pkg() == home || r.IsOwn(object.Pkg()) }
	var seen typeutil.Map
	var search func(t types.Type)
	search = func(t types.Type) {
		name := declaredName(types.Unalias(t))
		if r.stopsAt(t) || name != nil && seen.Set(t, true) != nil {
			return
		}
		switch under := t.Underlying().(type) {
		case *types.Struct:
			for field := range under.Fields() {
				if isNear(field) {
					found = append(found, r.everyDirectiveOf(field).Only(names...)...)
					search(field.Type())
				}
			}
		case *types.Interface:
			if deep && name != nil && isNear(name) {
				for _, variant := range r.variantTypes(name) {
					search(variant)
				}
			}
		case interface{ Elem() types.Type }:
			if deep {
				search(under.Elem())
			}
		}
	}
	search(t)
	return found
}
