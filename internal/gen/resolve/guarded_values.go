package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// guardFinder finds the values in arguments that Validate and ApproveWhen apply to: each
// parameter, what it holds as a pointer, wrapper, list, map or union, and what any of those embeds.
type guardFinder struct {
	*typeResolver
	open  []types.Type
	param *model.Field // the one being searched
}

func (r *toolResolver) guardedValues(args *model.Type) (guarded []*model.Guarded) {
	f := guardFinder{typeResolver: r.typeResolver}
	if args.Go != nil {
		guarded = f.embedded(args.Go, args.Go)
		args.Validates = model.HasValidate(args.Go) || anyValidates(guarded)
		if handDownValidate(guarded) {
			guarded = slices.Insert(guarded, 0, &model.Guarded{Go: args.Go, Promoted: true})
		}
	}
	for _, param := range args.Def.Params {
		var t *model.Type
		if i := slices.IndexFunc(args.Def.Fields, func(field *model.Field) bool { return field.Selector == param.Field }); i >= 0 {
			t, f.param = args.Def.Fields[i].Type, args.Def.Fields[i]
		}
		for _, g := range f.value(param.Go, t) {
			g.Selector, g.Property, g.Injected = param.Field, param.Property, t == nil
			guarded = append(guarded, g)
		}
	}
	return guarded
}

func anyValidates(guarded []*model.Guarded) bool {
	return slices.ContainsFunc(guarded, func(p *model.Guarded) bool {
		return !p.Injected && (p.Form == model.Itself && model.HasValidate(p.Go) || anyValidates(p.Inner))
	})
}

// value returns the guarded values of a parameter, or of what one holds. t is nil where the model sends no value of that type.
func (f *guardFinder) value(goType types.Type, t *model.Type) (guarded []*model.Guarded) {
	if slices.ContainsFunc(f.open, func(outer types.Type) bool { return types.Identical(outer, goType) }) || !model.Nameable(goType, f.Types) {
		return []*model.Guarded{{Go: goType}}
	}
	f.open = append(f.open, goType)
	defer func() { f.open = f.open[:len(f.open)-1] }()

	if _, unnamedPointer := types.Unalias(goType).(*types.Pointer); !unnamedPointer {
		guarded = []*model.Guarded{{Go: goType, Inner: f.embedded(goType, goType)}}
		guarded[0].Promoted = handDownValidate(guarded[0].Inner)
	}
	if t != nil {
		t.Validates = anyValidates(guarded)
		if t.Kind == model.Recursive {
			t = t.Def.Body
		}
	}
	if t != nil && (t.Kind == model.Wrapper || t.Kind == model.Nullable) && len(guarded) > 0 {
		guarded[0].Inner = append(guarded[0].Inner, f.held(t)...)
		return guarded
	}
	holds := func(form model.Step, elem types.Type, t *model.Type) {
		if model.Nameable(elem, f.Types) && (form == model.ThroughPointer || namesAType(elem)) {
			guarded = append(guarded, &model.Guarded{Form: form, Go: elem, Inner: f.value(elem, t)})
		}
	}
	var elem *model.Type
	if t != nil && t.Kind != model.Codec {
		elem = t.Elem
	}
	switch under := goType.Underlying().(type) {
	case *types.Pointer:
		holds(model.ThroughPointer, under.Elem(), elem)
	case *types.Slice:
		holds(model.EachItem, under.Elem(), elem)
	case *types.Array:
		holds(model.EachArrayItem, under.Elem(), elem)
	case *types.Map:
		if key, ok := under.Key().Underlying().(*types.Basic); ok && key.Kind() == types.String {
			holds(model.EachEntry, under.Elem(), elem)
		} else {
			holds(model.EachValue, under.Elem(), elem)
		}
	case *types.Interface:
		if t != nil && t.Kind == model.Union {
			for _, variant := range t.Def.Variants {
				holds(model.IfVariant, variant.Type.Go, variant.Type)
			}
		}
	}
	return guarded
}

// namesAType reports whether t is or holds a declared type. The items of a list of strings have no guards of their own.
func namesAType(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	return named || slices.ContainsFunc(components(t), namesAType)
}

// embedded returns the guarded values for the embedded fields of t, as they are selected from owner.
func (f *guardFinder) embedded(t, owner types.Type) (guarded []*model.Guarded) {
	s, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	validate, validateIndex, _ := types.LookupFieldOrMethod(owner, true, nil, "Validate")
	for i := range s.NumFields() {
		field := s.Field(i)
		if !field.Embedded() || f.IsStandard(field.Pkg()) {
			continue
		}
		found, index, _ := types.LookupFieldOrMethod(owner, true, f.Types, field.Name())
		pointer, isPointer := types.Unalias(field.Type()).(*types.Pointer)
		if !model.Visible(field, f.Types) || found != field {
			if !isPointer { // What it embeds in turn may be promoted.
				guarded = append(guarded, f.embedded(field.Type(), owner)...)
			}
			continue
		}
		m := f.member(t, nil, field, s.Tag(i), f.at)
		injected := m.directives.Has(directive.Inject)
		if !injected && (m.name == "" || m.isHidden()) {
			continue
		}
		g := &model.Guarded{Go: field.Type()}
		if isPointer {
			g.Go = pointer.Elem()
		}
		if slices.ContainsFunc(f.open, func(outer types.Type) bool { return types.Identical(outer, g.Go) }) {
			continue
		}
		f.open = append(f.open, g.Go)
		g.Inner = f.embedded(g.Go, g.Go)
		f.open = f.open[:len(f.open)-1]
		g.Promoted = validate != nil && len(validateIndex) > len(index) && slices.Equal(validateIndex[:len(index)], index)
		if isPointer {
			if !model.Nameable(g.Go, f.Types) {
				continue
			}
			g = &model.Guarded{Form: model.ThroughEmbeddedPointer, Go: g.Go, Inner: []*model.Guarded{g}}
		}
		g.Selector, g.Injected = field.Name(), injected
		if !injected && embeddedStruct(m) == nil {
			g.Property = m.name
		}
		guarded = append(guarded, g)
	}
	return guarded
}

// handDownValidate moves a promoted Validate method to the embedded struct that it comes from, if that may be
// nil or has a path of its own. It reports whether it did, so that the struct around the guarded values must not run it.
func handDownValidate(embedded []*model.Guarded) (moved bool) {
	for _, g := range embedded {
		value := g
		if g.Form == model.ThroughEmbeddedPointer {
			value = g.Inner[0]
		}
		if g.Injected {
			continue
		}
		promoted, deeper := value.Promoted, handDownValidate(value.Inner)
		here := promoted && (value != g || g.Property != "")
		value.Promoted, moved = deeper || promoted && !here, moved || promoted && (deeper || here)
	}
	return moved
}
