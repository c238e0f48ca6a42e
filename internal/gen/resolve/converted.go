package resolve

import (
	"cmp"
	"go/types"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

// Types that are not encoded as their structure: well-known ones, those with methods, and those with a codec.

func isContent(t types.Type) bool {
	return isNamed(t, ToolPackage, "Content") || isNamed(t, ToolPackage, "Part")
}

func (r *typeResolver) wellKnown(row *wellknown.Type, goType types.Type, u use) *model.Type {
	if row.Field == "" {
		return r.wellKnownScalar(row.Scalar, goType, u)
	}
	field, _, _ := types.LookupFieldOrMethod(goType, true, nil, row.Field)
	t := &model.Type{Kind: model.Nullable, Go: goType, ValueField: row.Field}
	if row.Scalar != nil {
		t.Elem = r.wellKnownScalar(row.Scalar, field.Type(), u)
	} else {
		t.Elem = r.typeOf(field.Type(), u)
	}
	return t
}

func (r *typeResolver) wellKnownScalar(scalar *wellknown.Scalar, goType types.Type, u use) *model.Type {
	scalar = cmp.Or(scalar.Formats[u.keywords.Get(directive.Of(keyword.Format)).Text()], scalar)
	t := &model.Type{Kind: model.WellKnown, Go: goType, Scalar: scalar}
	t.Rules.Set(keyword.Format, scalar.Format)
	t.Rules.Set(keyword.Pattern, scalar.Pattern)
	return r.constrain(t, u.keywords)
}

var methods = [2]struct{ json, text, signature string }{
	arguments: {"UnmarshalJSON", "UnmarshalText", "([]byte) error"},
	results:   {"MarshalJSON", "MarshalText", "() []byte, error"},
}

// marshalerKind returns JSON or Text for a type that converts itself in that direction, and else Invalid.
func marshalerKind(t types.Type, way direction, key bool) model.Kind {
	basic, _ := t.Underlying().(*types.Basic)
	switch m := methods[way]; {
	case model.IsPointerLike(t):
	case key && way == results && basic != nil && basic.Kind() == types.String: // As in encoding/json.
	case !key && model.HasMethod(t, m.json, m.signature):
		return model.JSON
	case model.HasMethod(t, m.text, m.signature):
		return model.Text
	}
	return model.Invalid
}

// keywordsOneWay drops the keywords that are about the other direction, for a type that is not read as it is written.
func (r *typeResolver) keywordsOneWay(t types.Type, u use) directive.Set {
	in, out := marshalerKind(t, arguments, u.key), marshalerKind(t, results, u.key)
	switch {
	case in == out:
	case r.direction == arguments && out == model.JSON:
		return u.keywords.Without(directive.Type)
	case r.direction == results && out == model.JSON:
		return u.keywords.Only(directive.Type)
	case r.direction == results:
		return nil
	}
	return u.keywords
}

func (r *typeResolver) marshaler(kind model.Kind, goType types.Type, u use) *model.Type {
	// Its JSON methods take and give only a bare number, so as a string it could never pass through them.
	if isNamed(goType, "math/big", "Int") && !u.keywords.Has(directive.Type) {
		kind = model.Text
	}
	t := &model.Type{Kind: kind, Go: goType}
	if m := methods[r.direction]; kind == model.JSON && model.HasMethod(goType, m.text, m.signature) {
		t.Types = []string{"string"}
	}
	if u.key {
		u.keywords = u.keywords.Without(directive.Type)
	}
	for _, d := range r.hidingIn(goType, true, directive.Inject, directive.Omit) {
		r.report.Addf(d.Pos, diag.UnsafeHiding, "//tool:%s has no effect here: %s converts itself with its own methods", d.Name, r.spell(goType)).
			Hintf("use a type without those methods, or move the field out of it")
	}
	return r.constrain(t, u.keywords)
}

// quoted makes a scalar be encoded inside a string, for the ",string" option and for integer map keys.
func (r *typeResolver) quoted(inner *model.Type) *model.Type {
	elem := &model.Type{Kind: inner.Kind, Go: inner.Go, Scalar: inner.Scalar}
	t := &model.Type{Kind: model.Quoted, Go: inner.Go, Elem: elem, Description: inner.Description, Commented: inner.Commented, Nolint: inner.Nolint}
	if r.direction == arguments && (inner.Rules.Has(keyword.Numbers) || inner.Kind == model.String && inner.Rules.OnString()) {
		r.report.Addf(r.at, diag.KeywordMisfit, "%s: this %s is encoded inside a string, where a schema cannot state its constraints",
			strings.Join(r.path, " → "), r.spell(inner.Go)).
			Hintf("check it in a Validate method, or do without the \",string\" option or integer key")
	}
	switch {
	case inner.Rules.Enum != nil:
		t.Rules.Enum = inner.Rules.Enum
	case inner.Kind == model.Bool:
		t.Rules.Enum = []model.EnumValue{{Text: "true"}, {Text: "false"}}
	case inner.Kind == model.Int:
		t.Rules.Set(keyword.Pattern, `^(0|-?[1-9][0-9]*)$`)
		if least, _, _ := model.IntegerRange(inner.Go); least.Sign() == 0 {
			t.Rules.Set(keyword.Pattern, `^(0|[1-9][0-9]*)$`)
		}
	case inner.Kind != model.String:
		t.Rules.Set(keyword.Pattern, `^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)
	}
	return t
}
