// Package schemas finds its way in a JSON Schema. It goes by position, since a
// property, a default or an example may look like a keyword.
package schemas

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// Sub is a schema directly inside another.
type Sub struct {
	Keyword string // such as "properties" or "anyOf"
	Name    string // its key, under a keyword that names its schemas
	Schema  *jsontree.Value
}

// Inner returns the schemas directly inside s, in order, under the keywords of drafts 4 to 2020-12.
func Inner(s *jsontree.Value) []Sub {
	if s == nil {
		return nil
	}
	var inner []Sub
	add := func(keyword, name string, v *jsontree.Value) {
		if v != nil && (v.Kind == jsontree.Object || v.Kind == jsontree.Bool) {
			inner = append(inner, Sub{keyword, name, v})
		}
	}
	for _, m := range s.Members {
		if m.Value == nil {
			continue
		}
		switch m.Key {
		case "properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions":
			for _, named := range m.Value.Members {
				add(m.Key, named.Key, named.Value)
			}
		case "anyOf", "oneOf", "allOf", "prefixItems", "items", "additionalItems", "unevaluatedItems", "contains",
			"additionalProperties", "unevaluatedProperties", "propertyNames", "not", "if", "then", "else", "contentSchema":
			add(m.Key, "", m.Value)
			for _, item := range m.Value.Items {
				add(m.Key, "", item)
			}
		}
	}
	return inner
}

// Walk calls visit for s and then for every schema inside it, without following
// references. visit may change the schema that it is given.
func Walk(s *jsontree.Value, visit func(*jsontree.Value)) {
	if s == nil {
		return
	}
	visit(s)
	for _, sub := range Inner(s) {
		Walk(sub.Schema, visit)
	}
}

// Annotation reports whether a keyword is only wording, and the type of its
// value if so. A default is not, since it changes what a call does.
func Annotation(keyword string) (kind jsontree.Kind, is bool) {
	switch keyword {
	case "description", "title", "$comment":
		return jsontree.String, true
	case "examples":
		return jsontree.Array, true
	}
	return 0, false
}

// WithoutAnnotations returns a copy of s with no annotation at any level.
func WithoutAnnotations(s *jsontree.Value) *jsontree.Value {
	bare := s.Clone()
	Walk(bare, func(s *jsontree.Value) {
		s.Members = slices.DeleteFunc(s.Members, func(m jsontree.Member) bool {
			_, is := Annotation(m.Key)
			return is
		})
	})
	return bare
}

// PropertyNames returns the names that a schema declares, at any depth.
func PropertyNames(root *jsontree.Value) map[string]bool {
	names := map[string]bool{}
	Walk(root, func(s *jsontree.Value) {
		for _, property := range s.GetMembers("properties") {
			names[property.Key] = true
		}
	})
	return names
}
