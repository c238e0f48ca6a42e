package resolve

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/gen/internal/model"
	"github.com/toolgen/toolgen/internal/diag"
	"github.com/toolgen/toolgen/internal/directive"
	"github.com/toolgen/toolgen/internal/naming"
	"github.com/toolgen/toolgen/internal/wire"
)

func (r *resolver) union(spelt types.Type, iface *types.Interface, l layer) *model.Type {
	def := r.define(spelt, func(def *model.Def) {
		def.Discriminator, def.Nolint = l.directives.Get("discriminator").Text(), nolintOf(l.directives)
		var words []directive.Word
		for _, word := range l.directives.Get("oneOf").Words {
			if variant := r.variant(def, iface, word, l); variant != nil {
				def.Variants, words = append(def.Variants, variant), append(words, word)
			}
		}
		r.later = append(r.later, func() { r.checkVariants(def, words) })
	})
	return &model.Type{Kind: model.Union, Go: spelt, Def: def}
}

func (r *resolver) variant(def *model.Def, iface *types.Interface, word directive.Word, l layer) *model.Variant {
	var starred bool
	word.Text, starred = strings.CutPrefix(word.Text, "*")
	object := r.lookup(word, l.name.Pkg(), l.decl.File)
	if object == nil {
		return nil
	}
	goType := object.Type()
	generic, _ := goType.(interface{ TypeParams() *types.TypeParamList })
	if _, isType := object.(*types.TypeName); !isType || model.IsPointerLike(goType) ||
		generic != nil && generic.TypeParams().Len() > 0 {
		r.report.Addf(word.Pos, diag.BadArgument, "%s cannot be a variant", word.Text).
			Hintf("name a concrete type; list the variants of an inner union here, and give an instance of a generic type an alias")
		return nil
	}
	variant := &model.Variant{Name: naming.Snake(object.Name()), Pointer: starred || !types.Implements(goType, iface)}
	if variant.Pointer && !types.Implements(types.NewPointer(goType), iface) {
		missing, _ := types.MissingMethod(types.NewPointer(goType), iface, true)
		f := r.report.Addf(word.Pos, diag.BadArgument, "%s does not implement %s", word.Text, l.name.Name()).Hintf("remove it from the list")
		if missing != nil {
			f.Hintf("give it the method %s", missing.Name())
		}
		return nil
	}
	if slices.ContainsFunc(def.Variants, func(v *model.Variant) bool { return v.Name == variant.Name || types.Identical(v.Type.Go, goType) }) {
		r.report.Addf(word.Pos, diag.DuplicateName, "the union already has the variant %s", variant.Name).
			Hintf("remove it, or list an alias with another name")
		return nil
	}
	defer r.enter(object.Name(), r.at)()
	variant.Type = r.typeOf(goType, use{})
	if variant.Type.Wire().Kind == model.Union {
		r.report.Addf(word.Pos, diag.AmbiguousUnion, "%s travels as another union", word.Text).Hintf("list that union's variants here")
		return nil
	}
	return variant
}

func (r *resolver) checkVariants(def *model.Def, words []directive.Word) {
	for i, v := range def.Variants {
		ambiguous := func(format string, args ...any) *diag.Finding {
			return r.report.Addf(words[i].Pos, diag.AmbiguousUnion, format, args...)
		}
		switch t := v.Type.Wire(); {
		case t.Kind == model.Invalid:
		case def.Discriminator != "" && t.Kind != model.Struct:
			ambiguous("%s is no struct, so it cannot hold the discriminator", words[i].Text).Hintf("wrap it in a struct, or drop //tool:discriminator")
		case def.Discriminator != "":
			for _, field := range t.Def.Fields {
				if wire.SameName(field.Name, def.Discriminator) {
					ambiguous("%s has a property %q of its own, which clashes with the discriminator", words[i].Text, field.Name).
						Hintf("hide that field with //tool:omit, or choose another key")
				}
			}
		case t.JSONTypes() == nil || slices.Contains(t.JSONTypes(), "null"):
			ambiguous("%s may be any JSON, or null, so it cannot be told from the other variants", words[i].Text).
				Hintf("say what it holds with //tool:type")
		default:
			for j, earlier := range def.Variants[:i] {
				if shared := overlap(earlier.Type.Wire(), t); shared != "" {
					f := ambiguous("%s and %s cannot be told apart: one %s could be either", words[j].Text, words[i].Text, shared)
					if f.Hintf("merge them, or make them structs and add //tool:discriminator"); shared == "object" {
						f.Hintf("give one a required property that the other lacks, or add //tool:discriminator")
					}
				}
			}
		}
	}
}

// overlap returns a JSON type in which some value fits both variants, or "".
func overlap(a, b *model.Type) string {
	widen := func(name string) string { return strings.Replace(name, "integer", "number", 1) }
	for _, name := range a.JSONTypes() {
		if !slices.ContainsFunc(b.JSONTypes(), func(other string) bool { return widen(other) == widen(name) }) {
			continue
		}
		if a.Kind != model.Struct || b.Kind != model.Struct || !requiresMore(a.Def, b.Def) && !requiresMore(b.Def, a.Def) {
			return widen(name)
		}
	}
	return ""
}

// requiresMore reports whether a requires a property that b does not have.
func requiresMore(a, b *model.Def) bool {
	return slices.ContainsFunc(a.Fields, func(need *model.Field) bool {
		return need.Required && !slices.ContainsFunc(b.Fields, func(f *model.Field) bool { return f.Name == need.Name })
	})
}
