package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// isOptional reports whether t is a pointer, or is like one.
func isOptional(t *model.Type) bool {
	if t.Kind == model.Codec {
		_, isPointer := t.Go.Underlying().(*types.Pointer)
		return isPointer || isOptional(t.Elem)
	}
	return t.Kind == model.Pointer || t.Kind == model.Nullable && !t.NeverNull || t.Kind == model.Wrapper && !t.NeverAbsent
}

// makeNullable applies a nullable directive to the type of its field.
func (r *typeResolver) makeNullable(t *model.Type, d *directive.Directive) {
	switch {
	case t.Kind == model.JSON:
		t.OrNull = t.Types != nil && !slices.Contains(t.Types, "null")
	case t.RefusesNull:
		r.report.Addf(d.Pos, diag.KeywordMisfit, "nullable does not fit %s, which has no method SetToNull", r.spell(t.Go)).Hintf("use a wrapper that can hold null")
	case t.Kind == model.Invalid, t.Kind == model.Wrapper, model.CanBeNil(t.Go), isOptional(t):
	case r.direction == results && r.marshalerKind(t.Go, arguments, false) == model.JSON: // The directive is for its UnmarshalJSON.
	default:
		r.report.Addf(d.Pos, diag.KeywordMisfit, "nullable does not fit %s, which cannot be nil", r.spell(t.Go)).Hintf("make the field a pointer")
	}
}

// readsNull reports whether the property's type is given null, and so can tell it from absent.
func readsNull(f *model.Field) bool {
	switch t := f.Type; {
	case t.Kind == model.Wrapper && !t.RefusesNull, t.Kind == model.JSON && (t.OrNull || t.Types == nil):
		return true
	case t.EncodedAs().Kind == model.WellKnown && (t.JSONTypes() == nil || t.Is("null")): // Protobuf's Value and NullValue.
		return true
	case f.Nullable && t.Kind != model.JSON:
		return false
	}
	return f.Type.IsWrapped() || f.Type.EncodedAs().Kind == model.JSON && slices.Contains(f.Type.EncodedAs().Types, "null")
}
