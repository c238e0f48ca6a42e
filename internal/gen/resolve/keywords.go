package resolve

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// constraints gives resolved types their keywords, enums, examples and defaults.
type constraints struct{ *dependencies }

var (
	stringKeywords      = append([]directive.Name{directive.Enum}, directive.OfFamilies(keyword.Strings)...)
	numberKeywords      = append([]directive.Name{directive.Enum}, directive.OfFamilies(keyword.Numbers)...)
	plainStringKeywords = append(slices.Clone(stringKeywords), directive.EnumFrom)
	arrayKeywords       = directive.OfFamilies(keyword.Arrays)
	objectKeywords      = directive.OfFamilies(keyword.Objects)
	typeKeyword         = []directive.Name{directive.Type}

	// On a slice or map, these apply to the elements.
	elementKeywords = slices.Concat(plainStringKeywords, numberKeywords, typeKeyword)
	keywords        = slices.Concat(elementKeywords, arrayKeywords, objectKeywords)
)

// fitting returns the keywords that a type takes.
func fitting(t *model.Type) []directive.Name {
	without := func(names []directive.Name, drop func(*keyword.Keyword) bool) []directive.Name {
		return slices.DeleteFunc(slices.Clone(names), func(name directive.Name) bool { return name.Keyword() != nil && drop(name.Keyword()) })
	}
	switch t.Kind {
	case model.String:
		return plainStringKeywords
	case model.Text, model.Bytes, model.Int, model.Float:
		return scalarKeywords(t)
	case model.WellKnown:
		return without(scalarKeywords(t), func(k *keyword.Keyword) bool {
			return t.Scalar.Pattern != "" && (k == keyword.Pattern || k == keyword.Format)
		})
	case model.NamedInt:
		return []directive.Name{directive.Enum}
	case model.Slice:
		return arrayKeywords
	case model.Array:
		return without(arrayKeywords, (*keyword.Keyword).IsCount)
	case model.Map, model.Struct:
		return objectKeywords
	case model.Any:
		return typeKeyword
	case model.JSON:
		return slices.Concat(typeKeyword, scalarKeywords(t))
	}
	return nil
}

func scalarKeywords(t *model.Type) []directive.Name {
	switch {
	case t.Is("string"):
		return stringKeywords
	case t.Is("number") || t.Is("integer"):
		return numberKeywords
	}
	return nil
}

// withoutOwnType drops a tag's type where it only restates the Go type.
func withoutOwnType(t *model.Type, set directive.Set) directive.Set {
	if d := set.Get(directive.Type); d != nil && d.FromTag && t.Kind != model.Union && t.Kind != model.Recursive &&
		(t.Is(d.Text()) || t.Kind == model.Int && d.Text() == "number") {
		return set.Without(directive.Type)
	}
	return set
}

// constrain gives t the keywords that have reached it, and reports those that do not fit.
func (r *constraints) constrain(t *model.Type, set directive.Set) *model.Type {
	if t.Kind == model.Invalid || len(set) == 0 {
		return t
	}
	set = withoutOwnType(t, set)
	if d := set.Get(directive.Type); d != nil && (t.Kind == model.Any || t.Kind == model.JSON) {
		t.Types = r.distinct(d)
	}
	errors := r.report.Errors()
	for _, d := range set {
		if slices.Contains(fitting(t), d.Name) {
			r.apply(t, d)
		} else {
			r.misfit(t, d)
		}
	}
	if r.report.Errors() == errors {
		r.checkSatisfiable(t, set)
	}
	return t
}

func (r *constraints) distinct(d *directive.Directive) (texts []string) {
	for _, word := range d.Words {
		if slices.Contains(texts, word.Text) {
			r.report.Addf(word.Pos, diag.BadArgument, "%s lists %q twice", d.Name, word.Text).Hintf("remove one")
		} else {
			texts = append(texts, word.Text)
		}
	}
	return texts
}

func (r *constraints) misfit(t *model.Type, d *directive.Directive) {
	f := r.report.Addf(d.Pos, diag.KeywordMisfit, "%s does not fit %s", d.Name, r.spell(t.Go))
	switch {
	case t.Kind == model.JSON:
		f.Hintf("first say that it is one string, number or integer, with //tool:type")
	case t.Kind == model.Any:
		f.Hintf("use a concrete type, or a union with //tool:oneOf")
	case fitting(t) == nil:
		f.Hintf("remove it: this type takes no keywords")
	default:
		names := lists.Map(fitting(t), directive.Name.String)
		f.Hintf("this type takes %s", strings.Join(names, ", "))
	}
}

func (r *constraints) apply(t *model.Type, d *directive.Directive) {
	switch k := d.Name.Keyword(); {
	case d.Name == directive.Enum:
		t.Rules.Enum = r.enum(t, d)
	case d.Name == directive.EnumFrom && r.direction == arguments:
		t.Rules.EnumFrom = r.enumSource(d)
	case k == nil:
	case k.IsCount():
		t.Rules.Set(k, strconv.Itoa(d.Count()))
	case k.Value == keyword.Flag:
		t.Rules.Set(k, "true")
	case k == keyword.Format:
		if own := t.Rules.Get(k); own != "" && own != d.Text() {
			formats := append([]string{own}, slices.Sorted(maps.Keys(t.Scalar.Formats))...)
			r.report.Addf(d.Pos, diag.KeywordMisfit, "the format %s does not fit %s", d.Text(), r.spell(t.Go)).
				Hintf("this type takes %s; for another format use a string", strings.Join(formats, " or "))
		}
		t.Rules.FormatPos = d.Pos
		fallthrough
	default:
		t.Rules.Set(k, d.Text())
	}
}
