package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/gen/internal/load"
	"github.com/toolgen/toolgen/gen/internal/model"
	"github.com/toolgen/toolgen/internal/diag"
	"github.com/toolgen/toolgen/internal/directive"
)

// addInjection checks that the function which word names can fill a target.
func (r *resolver) addInjection(def *model.Def, word directive.Word, pkg *types.Package, file *load.File, selector string, target types.Type) {
	if isInvalid(target) {
		r.doesNotCompile(target)
		return
	}
	fn := r.lookup(word, pkg, file)
	if fn == nil {
		return
	}
	params, results := signatureOf(fn).Params(), signatureOf(fn).Results()
	fails := results.Len() == 2 && isError(results.At(1).Type())
	if params.Len() != 1 || !isContext(params.At(0).Type()) || results.Len() != 1 && !fails || !types.AssignableTo(results.At(0).Type(), target) {
		r.report.Addf(word.Pos, diag.BadSignature, "%s cannot fill a %s: it is a %s", word.Text, r.spell(target), r.spell(fn.Type())).
			Hintf("make it a func(context.Context) %[1]s, or a func(context.Context) (%[1]s, error)", r.spell(target))
		return
	}
	def.Injections = append(def.Injections, model.Injection{Selector: selector, Func: fn, Fails: fails, Pos: word.Pos})
}

// collectInjections gives a tool the injections of a struct, and of those that it holds by value.
func (r *resolver) collectInjections(tool *model.Tool, t *model.Type, prefix string) {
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

// hidingIn returns a directive with one of the names on a field somewhere in t, or nil.
// Unless deep, it stays within the structs that t holds by value.
func (r *resolver) hidingIn(t types.Type, deep bool, names ...string) *directive.Directive {
	var home *types.Package
	if name := declaredName(types.Unalias(t)); name != nil {
		home = name.Pkg()
	}
	var seen []*types.Struct
	var search func(t types.Type, budget int) *directive.Directive
	search = func(t types.Type, budget int) *directive.Directive {
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok && deep && budget > 0 {
			return search(container.Elem(), budget-1)
		}
		s, ok := t.Underlying().(*types.Struct)
		if !ok || budget == 0 || slices.Contains(seen, s) {
			return nil
		}
		seen = append(seen, s)
		for field := range s.Fields() {
			// Reading all that a stranger's type reaches would parse its whole module.
			if field.Pkg() != home && !r.IsOwn(field.Pkg()) {
				continue
			}
			if found := r.directivesOf(r.Decl(field), directive.OnField).Only(names...); len(found) > 0 {
				return found[0]
			}
			if found := search(field.Type(), budget-1); found != nil {
				return found
			}
		}
		return nil
	}
	return search(t, deepest)
}
