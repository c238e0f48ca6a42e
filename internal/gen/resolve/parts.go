package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// partFinder finds the values in arguments that Validate and ApproveWhen apply to: each
// parameter, what it holds as a pointer, wrapper, list, map or union, and what any of those embeds.
type partFinder struct {
	*typeResolver
	open  []types.Type
	param *model.Field // the one being searched
}

func (r *toolResolver) partsOfArguments(args *model.Type) (parts []*model.Part) {
	f := partFinder{typeResolver: r.typeResolver}
	if args.Go != nil {
		parts = f.embedded(args.Go, args.Go)
		args.Validates = model.HasValidate(args.Go) || anyValidates(parts)
		if handDownValidate(parts) {
			parts = slices.Insert(parts, 0, &model.Part{Go: args.Go, Promoted: true})
		}
	}
	for _, param := range args.Def.Params {
		var t *model.Type
		if i := slices.IndexFunc(args.Def.Fields, func(field *model.Field) bool { return field.Selector == param.Field }); i >= 0 {
			t, f.param = args.Def.Fields[i].Type, args.Def.Fields[i]
		}
		for _, part := range f.value(param.Go, t) {
			part.Selector, part.Property, part.Injected = param.Field, param.Property, t == nil
			parts = append(parts, part)
		}
	}
	return parts
}

func anyValidates(parts []*model.Part) bool {
	return slices.ContainsFunc(parts, func(p *model.Part) bool {
		return !p.Injected && (p.Form == model.PartValue && model.HasValidate(p.Go) || anyValidates(p.Inner))
	})
}

// value returns the parts of a parameter, or of what one holds. t is nil where the model sends no value of that type.
func (f *partFinder) value(goType types.Type, t *model.Type) (parts []*model.Part) {
	if slices.ContainsFunc(f.open, func(outer types.Type) bool { return types.Identical(outer, goType) }) || !model.Nameable(goType, f.Types) {
		return []*model.Part{{Go: goType}}
	}
	f.open = append(f.open, goType)
	defer func() { f.open = f.open[:len(f.open)-1] }()

	if _, unnamedPointer := types.Unalias(goType).(*types.Pointer); !unnamedPointer {
		parts = []*model.Part{{Go: goType, Inner: f.embedded(goType, goType)}}
		parts[0].Promoted = handDownValidate(parts[0].Inner)
	}
	if t != nil {
		t.Validates = anyValidates(parts)
		if t.Kind == model.Recursive {
			t = t.Def.Body
		}
	}
	if t != nil && (t.Kind == model.Wrapper || t.Kind == model.Nullable) && len(parts) > 0 {
		parts[0].Inner = append(parts[0].Inner, f.held(t)...)
		return parts
	}
	holds := func(form model.PartForm, elem types.Type, t *model.Type) {
		if model.Nameable(elem, f.Types) && (form == model.PartPointer || namesAType(elem)) {
			parts = append(parts, &model.Part{Form: form, Go: elem, Inner: f.value(elem, t)})
		}
	}
	var elem *model.Type
	if t != nil && t.Kind != model.Codec {
		elem = t.Elem
	}
	switch under := goType.Underlying().(type) {
	case *types.Pointer:
		holds(model.PartPointer, under.Elem(), elem)
	case *types.Slice:
		holds(model.PartItems, under.Elem(), elem)
	case *types.Array:
		holds(model.PartArrayItems, under.Elem(), elem)
	case *types.Map:
		if key, ok := under.Key().Underlying().(*types.Basic); ok && key.Kind() == types.String {
			holds(model.PartEntries, under.Elem(), elem)
		} else {
			holds(model.PartValues, under.Elem(), elem)
		}
	case *types.Interface:
		if t != nil && t.Kind == model.Union {
			for _, variant := range t.Def.Variants {
				holds(model.PartVariant, variant.Type.Go, variant.Type)
			}
		}
	}
	return parts
}

// namesAType reports whether t is or holds a declared type. The items of a list of strings have no guards of their own.
func namesAType(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	return named || slices.ContainsFunc(parts(t), namesAType)
}

// embedded returns the parts for the embedded fields of t, as they are selected from owner.
func (f *partFinder) embedded(t, owner types.Type) (parts []*model.Part) {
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
				parts = append(parts, f.embedded(field.Type(), owner)...)
			}
			continue
		}
		m := f.member(t, nil, field, s.Tag(i), f.at)
		injected := m.directives.Has(directive.Inject)
		if !injected && (m.name == "" || m.isHidden()) {
			continue
		}
		part := &model.Part{Go: field.Type()}
		if isPointer {
			part.Go = pointer.Elem()
		}
		if slices.ContainsFunc(f.open, func(outer types.Type) bool { return types.Identical(outer, part.Go) }) {
			continue
		}
		f.open = append(f.open, part.Go)
		part.Inner = f.embedded(part.Go, part.Go)
		f.open = f.open[:len(f.open)-1]
		part.Promoted = validate != nil && len(validateIndex) > len(index) && slices.Equal(validateIndex[:len(index)], index)
		if isPointer {
			if !model.Nameable(part.Go, f.Types) {
				continue
			}
			part = &model.Part{Form: model.PartEmbeddedPointer, Go: part.Go, Inner: []*model.Part{part}}
		}
		part.Selector, part.Injected = field.Name(), injected
		if !injected && embeddedStruct(m) == nil {
			part.Property = m.name
		}
		parts = append(parts, part)
	}
	return parts
}

// handDownValidate moves a promoted Validate method to the embedded struct that it comes from, if that may be
// nil or has a path of its own. It reports whether it did, so that the struct around the parts must not run it.
func handDownValidate(embedded []*model.Part) (moved bool) {
	for _, part := range embedded {
		value := part
		if part.Form == model.PartEmbeddedPointer {
			value = part.Inner[0]
		}
		if part.Injected {
			continue
		}
		promoted, deeper := value.Promoted, handDownValidate(value.Inner)
		here := promoted && (value != part || part.Property != "")
		value.Promoted, moved = deeper || promoted && !here, moved || promoted && (deeper || here)
	}
	return moved
}
