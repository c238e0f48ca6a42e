package tags

import (
	"go/token"
	"go/types"
	"slices"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// Why a rule is not enforced. Each follows "not enforced: ".
const (
	whyOtherField = "it depends on another field"
	whyNoKeyword  = "no keyword says it of this type"
	whyBadParam   = "the validator cannot read its value either"
	whyChoices    = "one schema cannot hold its choices"
	whyOnePattern = "a string has one pattern and one format, and it does not combine with the others"
	whyGap        = "a schema cannot leave out one value among others"
	whyConverted  = "it is about the Go value, which has another JSON representation"
)

// Translation is what a Chain says of one field.
type Translation struct {
	Values     []Value // innermost first
	Unenforced []model.Unenforced

	Optional    bool // it has omitempty or the like
	RefusesZero bool // the field fails if it is left out
}

// Value is the keywords that the rules add at one depth of a field's type.
type Value struct {
	Type       **model.Type // where the type is held
	Keywords   directive.Set
	AdmitsZero bool // the validator takes "" or 0, whatever the keywords say
	Impossible bool // it takes nothing else
}

// constraint gathers the rules for one kind of value.
type constraint interface {
	// add takes in a rule, or returns why it cannot.
	add(rule) (why string)
	admitsZero() bool
	// write states what it has taken in, together with the keywords that the type has.
	write(*output)
}

// Translate states the rules as keywords for the type at *t. Those that the field's own directives give are left out.
func (c *Chain) Translate(t **model.Type, own directive.Set, pos token.Position) Translation {
	x := &translator{key: c.key, own: own, pos: pos}
	x.RefusesZero = x.value(c, t, false)
	x.Optional = c.omit != "" && (c.omit != "omitnil" || model.CanBeNil((*t).Go))
	return x.Translation
}

type translator struct {
	Translation
	key string
	own directive.Set
	pos token.Position
}

func (x *translator) unenforced(r rule, why string) {
	x.Unenforced = append(x.Unenforced, model.Unenforced{Tag: x.key, Rule: r.text, Why: why})
}

// value translates the rules at one depth, and reports whether the type's zero value fails them.
func (x *translator) value(c *Chain, at **model.Type, behindPointer bool) (refusesZero bool) {
	t := *at
	switch t.Kind {
	case model.Invalid:
		return false
	case model.Pointer:
		x.value(c, &t.Elem, true)
		return c.refusesNil()
	case model.Nullable, model.Wrapper: // The validator sees its value, once it is told how.
		return x.value(c, &t.Elem, false) || slices.ContainsFunc(c.rules, func(r rule) bool { return r.is("required") && r.omit == "" })
	}
	refusesZero = x.dive(c, t) && t.Len > 0 && (c.omit == "" || c.omit == "omitnil") // An array that is left out has elements.
	switch t.Go.Underlying().(type) {
	case *types.Pointer, *types.Interface:
		behindPointer, refusesZero = true, c.refusesNil()
	}
	all, onZero := constraintFor(t), constraintFor(t)
	for _, r := range c.rules {
		if r.is("required") && r.omit == "" {
			refusesZero = true
		}
		if r.is("required") && (behindPointer || r.omit != "" && r.omit != "omitnil" || model.CanBeNil(t.Go)) {
			continue // Any value that is present will do.
		}
		r, orZero := withoutZeroChoice(r, t)
		var why string
		switch {
		case slices.ContainsFunc(r.choices, check.readsOtherField):
			why = whyOtherField
		case !utf8.ValidString(r.text):
			why = "it is not UTF-8"
		default:
			why = all.add(r)
		}
		skipsZero := r.omit == "omitzero" || r.omit == "omitempty" && !behindPointer || r.omit == "omitnil" && model.CanBeNil(t.Go)
		if why != "" {
			x.unenforced(r, why)
		} else if !skipsZero && !orZero {
			onZero.add(r)
		}
	}
	out := &output{translator: x, t: t, Value: Value{Type: at, AdmitsZero: onZero.admitsZero()}}
	if all.write(out); out.Keywords != nil || out.Impossible || t.Rules.OrZero {
		x.Values = append(x.Values, out.Value)
	}
	return refusesZero || !out.AdmitsZero
}

// dive translates the rules for keys and elements, and reports whether a zero element fails them.
func (x *translator) dive(c *Chain, t *model.Type) (refusesZero bool) {
	switch {
	case c.elements == nil:
	case t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map:
		if c.keys != nil && t.Kind == model.Map {
			x.value(c.keys, &t.Key, false)
		}
		refusesZero = x.value(c.elements, &t.Elem, false)
		if t.Elem.EncodedAs().JSONTypes() == nil && c.elements.refusesNil() {
			x.unenforced(rule{text: "dive"}, "an element may be null")
		}
	case c.keys != nil || c.elements.rules != nil || c.elements.elements != nil:
		x.unenforced(rule{text: "dive"}, whyNoKeyword)
	}
	return refusesZero
}

func constraintFor(t *model.Type) constraint {
	switch t.Kind {
	case model.String:
		return &text{size: anySize}
	case model.Int, model.Float, model.NamedInt:
		return newNumber(t)
	case model.Slice, model.Array, model.Map:
		return &collection{t: t, size: anySize}
	}
	return &other{t: t}
}

// withoutZeroChoice reads len=0|email as omitzero,email.
func withoutZeroChoice(r rule, t *model.Type) (rest rule, found bool) {
	zero := []check{{"len", "0"}, {"max", "0"}, {"eq", ""}}
	if t.Kind == model.Int || t.Kind == model.Float {
		zero = []check{{"len", "0"}, {"eq", "0"}}
	} else if t.Kind != model.String {
		return r, false
	}
	rest = r
	rest.choices = slices.DeleteFunc(slices.Clone(r.choices), func(c check) bool { return slices.Contains(zero, c) })
	if len(rest.choices) == 0 {
		return r, false
	}
	return rest, len(rest.choices) < len(r.choices)
}

// output collects the keywords of one value.
type output struct {
	*translator
	Value
	t *model.Type
}

// isOwn reports whether a directive on the field has given this value one of the keywords.
func (o *output) isOwn(keywords ...*keyword.Keyword) bool {
	return slices.ContainsFunc(keywords, func(k *keyword.Keyword) bool { return o.own.Has(directive.Of(k)) && o.t.Rules.Get(k) != "" })
}

func (o *output) set(k *keyword.Keyword, values ...string) {
	if !o.isOwn(k) && (len(values) == 0 || values[0] != o.t.Rules.Get(k)) {
		o.Keywords = append(o.Keywords, directive.Tagged(directive.Of(k), o.pos, values...))
	}
}

// hasOwnEnum reports whether a directive on the field lists this value's choices, in place of oneof and eq.
func (o *output) hasOwnEnum() bool {
	return o.own.Get(directive.Enum).Texts() != nil && o.t.Rules.Enum != nil
}

func (o *output) setEnum(values []string) {
	if o.Impossible = len(values) == 0; !o.Impossible && !slices.Equal(values, o.t.Rules.EnumTexts()) {
		o.Keywords = append(o.Keywords, directive.Tagged(directive.Enum, o.pos, values...))
	}
}
