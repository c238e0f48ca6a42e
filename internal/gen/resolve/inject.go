package resolve

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// addInjection checks that the function which word names can fill a field.
func (r *typeResolver) addInjection(def *model.Def, word directive.Word, from origin, injection model.Injection) {
	target := injection.Go
	if injection.Allocates {
		target = model.Pointee(target)
	}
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
	injection.Func, injection.Fails, injection.Secret = fn, fails, injection.Secret || r.isMadeOf(target, directive.Secret)
	injection.Nolint = slices.Concat(injection.Nolint, def.Nolint, nolintOf(r.ownDirectives(model.Pointee(target))))
	injection.Secrets = r.injectedSecrets(injection)
	def.Injections = append(def.Injections, injection)
}

// collectInjections gives a tool the injections of a struct, and of those that it holds by value.
func (r *typeResolver) collectInjections(tool *model.Tool, t *model.Type, selectorPrefix, namePrefix string, inSecret bool) {
	if !injects(t) {
		return
	}
	for _, injection := range t.Def.Injections {
		injection.Selector, injection.Name = selectorPrefix+injection.Selector, namePrefix+injection.Name
		if inSecret {
			injection.Secret = true
			injection.Secrets = r.injectedSecrets(injection)
		}
		tool.Injections = append(tool.Injections, injection)
	}
	for _, field := range t.Def.Fields {
		if field.Type.Kind == model.Struct && len(field.Embedded) == 0 {
			r.collectInjections(tool, field.Type, selectorPrefix+field.Selector+".", namePrefix+field.Name+".", inSecret || field.Type.Secret)
			continue
		}
		field.Type.Walk(map[*model.Def]bool{}, func(inner *model.Type) {
			if inner.Def != nil {
				for _, injection := range inner.Def.Injections {
					if !injection.Optional {
						r.unsafeInjection(injection.Pos, "the field "+field.Selector+" "+r.spell(field.Type.Go))
					}
				}
			}
		})
	}
}

func injects(t *model.Type) bool {
	return t.Contains(func(inner *model.Type) bool { return inner.Def != nil && len(inner.Def.Injections) > 0 })
}

// injectedFieldsIn returns the inject directives on the fields of t, and of the structs that it holds by value.
func (r *typeResolver) injectedFieldsIn(t types.Type) (found directive.Set) {
	s, ok := t.Underlying().(*types.Struct)
	if !ok || r.stopsAt(t) {
		return nil
	}
	for field := range s.Fields() {
		if !r.IsStandard(field.Pkg()) {
			found = slices.Concat(found, r.everyDirectiveOf(field).Only(directive.Inject), r.injectedFieldsIn(field.Type()))
		}
	}
	return found
}

func (r *typeResolver) unsafeInjection(pos token.Position, beneath string) {
	r.report.Addf(pos, diag.UnsafeHiding, "//tool:inject lies beneath %s, which a model could leave out", beneath).
		Hintf("move the field to the argument struct, or to a struct that it holds by value")
}

// typeInjection returns the inject directive of t, or of what t points to, or nil.
func (r *typeResolver) typeInjection(t types.Type) *directive.Directive {
	for _, candidate := range []types.Type{t, model.Pointee(t)} {
		if d := r.ownDirectives(candidate).Get(directive.Inject); d != nil {
			return d
		}
	}
	return nil
}

// injectByType fills a field whose type has an inject directive.
func (r *typeResolver) injectByType(def *model.Def, owner types.Type, m *member) {
	if m.isHiddenAnyway() && (r.shortestSelector(owner, append(slices.Clone(m.via), m.Var), m.index) == "" || slices.ContainsFunc(m.via, isPointerField)) {
		def.Hidden = append(def.Hidden, model.Hidden{Name: cmp.Or(m.name, m.Name()), Pos: m.pos})
		return
	}
	selector, pointers := r.selector(owner, m)
	if len(pointers) > 0 {
		r.unsafeInjection(m.pos, "the embedded pointer "+pointers[0].Selector)
	}
	def.Hidden = append(def.Hidden, model.Hidden{Name: cmp.Or(m.name, m.Name()), Inject: m.typeInjection.Text(), Pos: m.pos})
	r.addTypeInjection(def, m.typeInjection, m.injection(selector, m.pos))
}

// injection starts the description of how m is filled.
func (m *member) injection(selector string, pos token.Position) model.Injection {
	return model.Injection{
		Selector: selector, Name: cmp.Or(m.name, m.Name()), Go: m.Type(), Pos: pos, Nolint: append(nolintOf(m.directives), m.nolint...),
		Optional: m.typeInjection != nil && m.isHiddenAnyway(), Bound: m.directives.Has(directive.Bound), Secret: m.secret,
	}
}

// isHiddenAnyway reports whether the model would not see m even if its type had no inject directive.
func (m *member) isHiddenAnyway() bool {
	return m.name == "" && !m.Embedded() || m.directives.Has(directive.Omit)
}

func isPointerField(field *types.Var) bool { return model.Pointee(field.Type()) != field.Type() }

// addTypeInjection is addInjection for the directive of a type. Its function may fill a pointer to that type too.
func (r *typeResolver) addTypeInjection(def *model.Def, d *directive.Directive, injection model.Injection) {
	target := injection.Go
	r.layers(model.Pointee(target)) // The generated code depends on its declaration.
	if fn := r.Lookup(r.origins[d].pkg, r.origins[d].file, d.Text()); fn != nil && signatureOf(fn).Results().Len() > 0 {
		injection.Allocates = target != model.Pointee(target) && !types.AssignableTo(signatureOf(fn).Results().At(0).Type(), target)
	}
	injection.OfType = true
	r.addInjection(def, d.Words[0], r.origins[d], injection)
}

// cannotInject refuses a type with an inject directive in a place that is not a parameter or a field.
func (r *typeResolver) cannotInject(t types.Type) *model.Type {
	r.report.Addf(r.at, diag.UnsafeHiding, "%s: %s has //tool:inject, and cannot be filled here, so a model would choose it", strings.Join(r.path, " → "), r.spell(t)).
		Hintf("only a parameter or a field can be injected; for a value that the model sends, use another type")
	return &model.Type{Go: t}
}
