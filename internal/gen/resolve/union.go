package resolve

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/wire"
)

func (r *typeResolver) union(written types.Type, iface *types.Interface, l layer) *model.Type {
	var source any
	if l.name.IsAlias() { // Two aliases of one interface can list different types.
		source = [2]any{l.decl, written.Underlying().String()}
	}
	def := r.define(written, source, func(def *model.Def) {
		def.Discriminator, def.Nolint = l.directives.Get(directive.Discriminator).Text(), nolintOf(l.directives)
		var words []directive.Word
		for _, word := range l.directives.Get(directive.OneOf).Words {
			switch variant := r.variant(def, iface, word, l); {
			case variant == nil:
			case r.direction == results && isSecret(variant.Type):
				def.SecretVariants = append(def.SecretVariants, variant)
			default:
				def.Variants, words = append(def.Variants, variant), append(words, word)
			}
		}
		r.deferred = append(r.deferred, func() { r.checkVariants(def, words) })
	})
	allSecret := def.SecretVariants != nil && def.Variants == nil && !slices.Contains(r.building, def)
	return &model.Type{Kind: model.Union, Go: written, Def: def, Secret: allSecret}
}

func (r *typeResolver) variant(def *model.Def, iface *types.Interface, word directive.Word, l layer) *model.Variant {
	var starred bool
	word.Text, starred = strings.CutPrefix(word.Text, "*")
	named := word
	named.Text = strings.TrimPrefix(word.Text, "[]")
	object := r.lookup(named, origin{l.name.Pkg(), l.decl.File})
	if object == nil {
		return nil
	}
	goType := object.Type()
	name := naming.Snake(object.Name())
	if named.Text != word.Text {
		goType, name = types.NewSlice(goType), name+"_list"
	}
	if _, isType := object.(*types.TypeName); !isType || isGeneric(object) || model.IsPointerLike(goType) {
		r.report.Addf(word.Pos, diag.BadArgument, "%s cannot be a variant", word.Text).
			Hintf("name a concrete type; list the variants of an inner union here, and give an instance of a generic type an alias")
		return nil
	}
	if r.stopsAt(goType) {
		return nil
	}
	variant := &model.Variant{Name: name, Pointer: starred || !types.Implements(goType, iface) || r.protobuf && model.IsMessage(goType)}
	if variant.Pointer && !types.Implements(types.NewPointer(goType), iface) {
		missing, _ := types.MissingMethod(types.NewPointer(goType), iface, true)
		f := r.report.Addf(word.Pos, diag.BadArgument, "%s does not implement %s", word.Text, l.name.Name()).Hintf("remove it from the list")
		if missing != nil {
			f.Hintf("give it the method %s", missing.Name())
		}
		return nil
	}
	if slices.ContainsFunc(slices.Concat(def.Variants, def.SecretVariants), func(v *model.Variant) bool { return v.Name == variant.Name || types.Identical(v.Type.Go, goType) }) {
		r.report.Addf(word.Pos, diag.DuplicateName, "the union already has the variant %s", variant.Name).
			Hintf("remove it, or list an alias with another name")
		return nil
	}
	defer r.enter(object.Name(), r.at)()
	var u use
	if def.Discriminator != "" {
		u.label = variant.Name
	}
	variant.Type = r.typeOf(goType, u)
	if variant.Type.EncodedAs().Kind == model.Union {
		r.report.Addf(word.Pos, diag.AmbiguousUnion, "%s is encoded as another union", word.Text).Hintf("list that union's variants here")
		return nil
	}
	return variant
}

func (r *typeResolver) checkVariants(def *model.Def, words []directive.Word) {
	for i, v := range def.Variants {
		ambiguous := func(format string, args ...any) *diag.Finding {
			return r.report.Addf(words[i].Pos, diag.AmbiguousUnion, format, args...)
		}
		switch t := v.Type.EncodedAs(); {
		case t.Kind == model.Invalid:
		case def.Discriminator != "" && (t.Kind != model.Struct || v.Type.IsWrapped()):
			ambiguous("%s is not a struct, so it cannot hold the discriminator", words[i].Text).Hintf("wrap it in a struct, or drop //tool:discriminator")
		case def.Discriminator != "":
			for _, field := range t.Def.Fields {
				if wire.SameName(field.Name, def.Discriminator) {
					ambiguous("%s has a property %q of its own, which clashes with the discriminator", words[i].Text, field.Name).
						Hintf("hide that field with //tool:omit, or choose another key")
				}
			}
		case t.JSONTypes() == nil || v.Type.IsWrapped() || slices.Contains(t.JSONTypes(), "null"):
			ambiguous("%s may be any JSON, or null, so it cannot be told from the other variants", words[i].Text).
				Hintf("say what it holds with //tool:type")
		default:
			for j, earlier := range def.Variants[:i] {
				if shared := r.overlap(earlier.Type.EncodedAs(), t); shared != "" {
					f := ambiguous("%s and %s cannot be told apart: one %s could be either", words[j].Text, words[i].Text, shared).
						Hintf("merge them, or make them structs and add //tool:discriminator")
					if shared == "object" {
						f.Hintf("give one a required property that the other lacks, or add //tool:discriminator")
					}
				}
			}
		}
	}
}

// overlap returns a JSON type in which some value fits both variants, or "".
func (r *typeResolver) overlap(a, b *model.Type) string {
	widen := func(name string) string { return strings.Replace(name, "integer", "number", 1) }
	for _, name := range a.JSONTypes() {
		if !slices.ContainsFunc(b.JSONTypes(), func(other string) bool { return widen(other) == widen(name) }) {
			continue
		}
		if a.Kind != model.Struct || b.Kind != model.Struct || !r.requiresMore(a.Def, b.Def) && !r.requiresMore(b.Def, a.Def) {
			return widen(name)
		}
	}
	return ""
}

// requiresMore reports whether a requires a property that b does not have.
func (r *typeResolver) requiresMore(a, b *model.Def) bool {
	return slices.ContainsFunc(a.Fields, func(need *model.Field) bool {
		return (need.Required || r.declaredRequired[need]) && !slices.ContainsFunc(b.Fields, func(f *model.Field) bool { return f.Name == need.Name })
	})
}
