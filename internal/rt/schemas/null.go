package schemas

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// mayRefuseNull holds the keywords, beside "type" and "anyOf", by which a schema can refuse null.
var mayRefuseNull = []string{"enum", "const", "$ref", "oneOf", "allOf", "not", "if"}

// AdmitsNull reports whether s names null among its values.
func AdmitsNull(root, s *jsontree.Value) (admits bool) {
	Alternatives(root, s, func(s *jsontree.Value) bool {
		switch types, enum := s.Get("type"), s.Get("enum"); {
		case types != nil && !types.Holds("null"):
		case s.Get("const") != nil:
			admits = admits || s.Get("const").Is(jsontree.Null)
		case enum != nil:
			admits = admits || slices.ContainsFunc(enum.Items, func(v *jsontree.Value) bool { return v.Kind == jsontree.Null })
		case types != nil:
			admits = true
		default:
			return true
		}
		return false
	})
	return admits
}

// AddNull makes s admit null: as one more variant if it is only a union, and otherwise by [WrapNull].
func AddNull(s *jsontree.Value) {
	if variants := s.Get("anyOf"); variants != nil && s.Get("type") == nil && !s.HasAny(mayRefuseNull...) {
		variants.Items = append(variants.Items, nullSchema())
	} else if s.Kind == jsontree.Object {
		WrapNull(s)
	}
}

// WrapNull makes s a union of itself and null. The keywords that are not about its values stay outside the union.
func WrapNull(s *jsontree.Value) {
	inner := new(*s)
	*s = *jsontree.NewObject().Set("anyOf", jsontree.NewArray(inner, nullSchema()))
	for _, keyword := range []string{"description", "default", "examples", "$defs", "definitions"} {
		if v := inner.Delete(keyword); v != nil {
			s.Set(keyword, v)
		}
	}
}

func nullSchema() *jsontree.Value {
	return jsontree.NewObject().Set("type", jsontree.NewString("null"))
}

// SpellOutNullable says OpenAPI's "nullable" in JSON Schema, as a union. With asType, it lists null
// as a type where that is enough, which keeps the references into s valid.
func SpellOutNullable(root, s *jsontree.Value, asType bool) {
	if !s.Get("nullable").Is(jsontree.Bool) || s.Delete("nullable").Text != "true" || AdmitsNull(root, s) {
		return
	}
	switch types, more := s.Get("type"), s.HasAny(mayRefuseNull...) || s.Get("anyOf") != nil; {
	case types != nil && asType && !more:
		s.Set("type", jsontree.NewArray(lists.Map(append(types.Texts(), "null"), jsontree.NewString)...))
	case types != nil || more:
		AddNull(s)
	}
}
