package schemas

import "github.com/toolgen/toolgen/internal/rt/jsontree"

// Respell rewrites the keywords of s that draft 2020-12 spells otherwise than drafts 4 to 7: a tuple, dependencies, and exclusive bounds.
func Respell(s *jsontree.Value) {
	RenameTuple(s)
	if dependencies := s.Delete("dependencies"); dependencies != nil {
		for _, m := range dependencies.Members {
			keyword := "dependentSchemas"
			if m.Value.Kind == jsontree.Array {
				keyword = "dependentRequired"
			}
			moved := s.Ensure(keyword, jsontree.Object)
			moved.Members = append(moved.Members, m)
		}
	}
	for _, keywords := range [][2]string{{"exclusiveMinimum", "minimum"}, {"exclusiveMaximum", "maximum"}} {
		exclusive, bound := keywords[0], keywords[1]
		if flag := s.Get(exclusive); flag.Is(jsontree.Bool) {
			if flag.Text == "true" && s.Get(bound) != nil {
				s.Set(exclusive, s.Delete(bound))
			} else {
				s.Delete(exclusive)
			}
		}
	}
}

// RenameTuple turns a list under "items" into "prefixItems".
func RenameTuple(s *jsontree.Value) {
	rest := s.Delete("additionalItems")
	if s.Get("items").Is(jsontree.Array) {
		if s.Set("prefixItems", s.Delete("items")); rest != nil {
			s.Set("items", rest)
		}
	}
}

// Item returns the schema that s has for item i of an array, in any draft, or nil.
func Item(s *jsontree.Value, i int) *jsontree.Value {
	tuple, rest := s.GetItems("prefixItems"), s.Get("items")
	if rest.Is(jsontree.Array) {
		tuple, rest = rest.Items, s.Get("additionalItems")
	}
	if i < len(tuple) {
		return tuple[i]
	}
	return rest
}
