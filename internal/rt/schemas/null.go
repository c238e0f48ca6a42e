package schemas

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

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

// AddNull makes s a union with null. The keywords that are not about its values stay outside the union.
func AddNull(s *jsontree.Value) {
	null := jsontree.NewObject().Set("type", jsontree.NewString("null"))
	if variants := s.Get("anyOf"); variants != nil && !s.HasAny("type", "enum", "const", "$ref", "oneOf", "allOf", "not", "if") {
		variants.Items = append(variants.Items, null)
	} else if s.Kind == jsontree.Object {
		inner := new(*s)
		*s = *jsontree.NewObject().Set("anyOf", jsontree.NewArray(inner, null))
		for _, keyword := range []string{"description", "default", "$defs", "definitions"} {
			if v := inner.Delete(keyword); v != nil {
				s.Set(keyword, v)
			}
		}
	}
}

// SpellOutNullable says OpenAPI's "nullable" in JSON Schema.
func SpellOutNullable(root, s *jsontree.Value) {
	if s.Get("nullable").Is(jsontree.Bool) && s.Delete("nullable").Text == "true" &&
		s.HasAny("type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf", "not", "if") && !AdmitsNull(root, s) {
		AddNull(s)
	}
}
