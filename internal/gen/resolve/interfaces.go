package resolve

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// An interface that the application's own code fills lists no variants. This file finds the guarded types that it may hold.

// quietly returns a resolver for types that no tool is known to reach, whose mistakes must not stop this package.
func (r *typeResolver) quietly() *typeResolver {
	if r.quiet == nil {
		r.quiet = newTypeResolver(r.Package, new(diag.List))
		r.quiet.overrides = r.overrides
	}
	r.quiet.start(arguments, r.at, "")
	return r.quiet
}

// directiveIn returns one of the named directives that is on t, or on a field or type inside it, or nil.
func (r *typeResolver) directiveIn(t types.Type, names ...directive.Name) *directive.Directive {
	for _, d := range r.directivesInside(types.NewPointer(t)) {
		if slices.Contains(names, d.Name) {
			return d.Directive
		}
	}
	return nil
}

// implementers returns the types that implement an interface, by value or by pointer. It looks in
// the tool's package, in those of the user's own that this imports, and in the interface's.
func (r *typeResolver) implementers(iface types.Type) (found []types.Type) {
	if known, ok := r.implementersOf.At(iface).([]types.Type); ok {
		return known
	}
	packages := slices.DeleteFunc(slices.Clone(r.Types.Imports()), func(pkg *types.Package) bool { return !r.IsOwn(pkg) })
	if name := declaredName(types.Unalias(iface)); name != nil && name.Pkg() != nil && (r.IsOwn(name.Pkg()) || r.HasDirectives(name.Pkg())) {
		packages = append(packages, name.Pkg())
	}
	packages = append(packages, r.Types)
	slices.SortFunc(packages, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	for _, pkg := range slices.Compact(packages) {
		for _, name := range pkg.Scope().Names() {
			object, ok := pkg.Scope().Lookup(name).(*types.TypeName)
			if ok && !object.IsAlias() && !r.isGenerated(object) && mayImplement(object, iface) {
				found = append(found, object.Type())
			}
		}
	}
	r.implementersOf.Set(iface, found)
	return found
}

func mayImplement(name *types.TypeName, iface types.Type) bool {
	t := name.Type()
	if types.IsInterface(t) || isInvalid(t) || embedsInfinite(t, new(typeutil.Map)) {
		return false
	}
	if !isGeneric(name) {
		return types.AssignableTo(t, iface) || types.AssignableTo(types.NewPointer(t), iface)
	}
	return model.HasMethodsOf(t, iface.Underlying().(*types.Interface)) // Their signatures depend on the instance.
}

func isEmptyInterface(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

// eachInterface visits the interfaces with no oneOf in t, by their paths. It follows a library's fields only if they are exported.
func (r *typeResolver) eachInterface(t types.Type, path string, seen *typeutil.Map, visit func(iface types.Type, path string)) {
	if _, isParam := t.(*types.TypeParam); isParam || isInfinite(t) {
		return
	}
	if types.IsInterface(t) && !r.quietly().ownDirectives(t).Has(directive.OneOf) {
		visit(t, path)
		return
	}
	if _, named := types.Unalias(t).(*types.Named); r.isPlainStandard(t) || named && seen.Set(t, true) != nil {
		return
	}
	switch under := t.Underlying().(type) {
	case *types.Struct:
		for field := range under.Fields() {
			if field.Exported() || r.IsOwn(field.Pkg()) {
				r.eachInterface(field.Type(), path+"."+field.Name(), seen, visit)
			}
		}
	case *types.Interface:
		for _, variant := range r.quietly().variantTypes(t) {
			r.eachInterface(variant, path, seen, visit)
		}
	case *types.Pointer, *types.Slice, *types.Array, *types.Map:
		for _, component := range model.Components(under) {
			r.eachInterface(component, path, seen, visit)
		}
	}
}

// behindInterfaces visits each interface in an injected type that may hold a type with a directive on or in it.
// An any in a field does not count, since most services have one.
func (r *typeResolver) behindInterfaces(t types.Type, name directive.Name, visit func(path string, holder types.Type, d *directive.Directive)) {
	r.eachInterface(t, "", new(typeutil.Map), func(iface types.Type, path string) {
		if path != "" && isEmptyInterface(iface) {
			return
		}
		for _, holder := range r.implementers(iface) {
			if d := r.quietly().directiveIn(holder, name); d != nil {
				visit(path, holder, d)
				return
			}
		}
	})
}
