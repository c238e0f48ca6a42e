package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

// container resolves a pointer, slice, array or map. If narrowed, its use adds keywords to its own.
func (r *typeResolver) container(written types.Type, u use, narrowed bool) *model.Type {
	goType := types.Unalias(written)
	if !isRecursive(goType) {
		return r.elements(goType, u)
	}
	if _, isPointer := goType.Underlying().(*types.Pointer); isPointer {
		return r.unsupported(written, "is a recursive pointer type", "make it a slice, a map or a struct")
	}
	if !narrowed {
		return &model.Type{Kind: model.Recursive, Def: r.define(written, nil, func(def *model.Def) {
			r.expanding = append(r.expanding, goType)
			u.secret = false // Other uses share the body.
			def.Body = r.elements(goType, u)
		})}
	}
	if r.isExpanding(goType) {
		// The type holds only itself, so there is no innermost element for the keywords to apply to.
		return r.constrain(&model.Type{Kind: model.Recursive, Go: written, Def: &model.Def{Body: &model.Type{}}}, u.keywords.Only(elementKeywords...))
	}
	defer r.expand(goType)()
	return r.elements(goType, u)
}

func (r *typeResolver) isExpanding(t types.Type) bool {
	return model.IsAmong(t, r.expanding)
}

func (r *typeResolver) expand(t types.Type) (done func()) {
	r.expanding = append(r.expanding, t)
	return func() { r.expanding = r.expanding[:len(r.expanding)-1] }
}

// isRecursive reports whether t is reached again through elements alone, as in `type Tree map[string]Tree`.
func isRecursive(t types.Type) bool {
	if declaredName(t) == nil {
		return false
	}
	for seen := []types.Type{t}; ; {
		container, ok := seen[len(seen)-1].Underlying().(interface{ Elem() types.Type })
		if !ok || isInfinite(container.Elem()) {
			return false
		}
		if i := slices.IndexFunc(seen, func(outer types.Type) bool { return types.Identical(outer, container.Elem()) }); i >= 0 {
			return i == 0
		}
		seen = append(seen, container.Elem())
	}
}

func (r *typeResolver) elements(goType types.Type, u use) *model.Type {
	t := &model.Type{Go: goType}
	switch under := goType.Underlying().(type) {
	case *types.Pointer:
		t.Kind, t.Elem = model.Pointer, r.typeOf(under.Elem(), u)
		return t
	case *types.Slice:
		if r.isBytes(under.Elem(), u.keywords) {
			t.Kind = model.Bytes
			return r.constrain(t, u.keywords)
		}
		t.Kind = model.Slice
	case *types.Array:
		t.Kind, t.Len = model.Array, int(under.Len())
	case *types.Map:
		t.Kind, t.Key = model.Map, r.mapKey(under.Key())
		if !model.Nameable(under, r.Types) {
			if isInvalid(under) {
				return r.doesNotCompile(under)
			}
			return r.unsupported(goType, "has keys or values of a type that this package cannot name", "export that type, or "+hideHint)
		}
	}
	keywords := withoutOwnType(t, u.keywords)
	container, _ := goType.Underlying().(interface{ Elem() types.Type })
	t.Elem = r.typeOf(container.Elem(), use{keywords: keywords.Only(elementKeywords...), selected: u.selected, secret: u.secret})
	return r.constrain(t, keywords.Without(elementKeywords...))
}

// isBytes reports whether a slice of elem is base64, as encoding/json has it, and as no enum overrules.
func (r *typeResolver) isBytes(elem types.Type, keywords directive.Set) bool {
	basic, ok := elem.Underlying().(*types.Basic)
	if !ok || basic.Kind() != types.Uint8 || r.codecFor(elem) != nil || r.marshalerKind(elem, r.direction, false) != model.Invalid {
		return false
	}
	constrained := func(l layer) bool {
		return len(l.directives.Only(elementKeywords...)) > 0 || l.directives.Has(directive.Secret) || l.directives.Has(directive.Inject)
	}
	return !slices.ContainsFunc(r.layers(elem), constrained) && !r.isEncodedByName(types.Unalias(elem), keywords.Get(directive.Enum))
}

func (r *typeResolver) mapKey(goType types.Type) *model.Type {
	key := r.typeOf(goType, use{key: true})
	switch {
	case key.Kind == model.Int:
		return r.quoted(key)
	case key.Scalar == wellknown.Number:
		key.Kind, key.Scalar = model.String, nil
	case key.Kind != model.Invalid && (key.MayBeNull() || key.Def != nil || !key.Is("string")):
		return r.unsupported(goType, "cannot be the key of a JSON object", "use a string, an integer, or a type with text methods")
	}
	return key
}
