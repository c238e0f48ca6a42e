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

// Types that are not encoded as their structure: well-known ones, and those inside a string.

func isContent(t types.Type) bool {
	return isNamed(t, ToolPackage, "Content") || isNamed(t, ToolPackage, "Part")
}

func (r *typeResolver) wellKnown(row *wellknown.Type, goType types.Type, u use) *model.Type {
	if row.Field == "" {
		return r.wellKnownScalar(row.Scalar, goType, u)
	}
	held := goType
	if field, _, _ := types.LookupFieldOrMethod(goType, true, nil, row.Field); field != nil {
		held = field.Type()
	}
	t := &model.Type{Kind: model.Nullable, Go: goType, ValueField: row.Field}
	if row.Scalar == nil {
		return r.holding(t, held, u)
	}
	t.Elem = r.wellKnownScalar(row.Scalar, held, u)
	return t
}

func (r *typeResolver) wellKnownScalar(scalar *wellknown.Scalar, goType types.Type, u use) *model.Type {
	scalar = cmp.Or(scalar.Formats[u.keywords.Get(directive.Of(keyword.Format)).Text()], scalar)
	t := &model.Type{Kind: model.WellKnown, Go: goType, Scalar: scalar}
	t.Rules.Set(keyword.Format, scalar.Format)
	t.Rules.Set(keyword.Pattern, scalar.Pattern)
	return r.constrain(t, u.keywords)
}

// quoted makes a scalar be encoded inside a string, for the ",string" option and for integer map keys.
func (r *typeResolver) quoted(inner *model.Type) *model.Type {
	elem := &model.Type{Kind: inner.Kind, Go: inner.Go, Scalar: inner.Scalar}
	t := &model.Type{Kind: model.Quoted, Go: inner.Go, Elem: elem, Description: inner.Description, Commented: inner.Commented, Nolint: inner.Nolint, Secret: inner.Secret}
	t.ConstantUse = inner.ConstantUse
	if r.direction == arguments && (inner.Rules.Has(keyword.Numbers) || inner.Kind == model.String && inner.Rules.OnString()) {
		r.report.Addf(r.at, diag.KeywordMisfit, "%s: this %s is encoded inside a string, where a schema cannot state its constraints",
			strings.Join(r.path, " → "), r.spell(inner.Go)).
			Hintf("check it in a Validate method, or do without the \",string\" option or integer key")
	}
	switch {
	case inner.Rules.Enum != nil:
		t.Rules.Enum, t.Rules.Omitted = inner.Rules.Enum, inner.Rules.Omitted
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
