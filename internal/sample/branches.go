package sample

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// mostBranches limits the product of several unions on one value.
const mostBranches = 256

// branches returns the ways to satisfy a schema. Each has one type, and no reference or union at its top.
func (s *Schema) branches(schema *value) []*value {
	found, known := s.choices[schema]
	if known {
		return found
	}
	for _, branch := range s.expand(schema, 0) {
		for _, name := range typesOf(branch) {
			found = append(found, with(branch, "type", jsontree.NewString(name)))
		}
	}
	// An ordinary value is one of the first branch, and null is not ordinary.
	isNull := func(branch *value) bool { return branch.GetText("type") == "null" }
	if i := slices.IndexFunc(found, isNull); i >= 0 {
		null := found[i]
		found = append(slices.DeleteFunc(found, isNull), null)
	}
	s.choices[schema] = found
	return found
}

func (s *Schema) expand(schema *value, depth int) []*value {
	if schema.Text == "false" || depth > mostReferences {
		return nil
	}
	own := schema
	for _, keyword := range []string{"$ref", "allOf", "anyOf", "oneOf"} {
		own = with(own, keyword, nil)
	}
	found := []*value{own}
	combine := func(alternatives ...*value) {
		var product []*value
		for _, alternative := range alternatives {
			for _, second := range s.expand(alternative, depth+1) {
				for _, first := range found {
					product = append(product, merge(first, second))
				}
			}
		}
		found = product[:min(len(product), mostBranches)]
	}
	if target := schemas.Target(s.root, schema); target != nil {
		combine(target)
	}
	for _, part := range schema.GetItems("allOf") {
		combine(part)
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		if union := schema.Get(keyword); union != nil {
			combine(union.Items...)
		}
	}
	return found
}

// merge returns a schema with the keywords of both. Where they clash it keeps the second's, which validation makes up for.
func merge(first, second *value) *value {
	merged := with(first, "", nil)
	for _, m := range second.Members {
		switch earlier := first.Get(m.Key); {
		case earlier != nil && m.Key == "required":
			merged.Set(m.Key, jsontree.NewArray(distinct(slices.Concat(earlier.Items, m.Value.Items))...))
		case earlier != nil && m.Key == "properties":
			properties := earlier
			for _, p := range m.Value.Members {
				if other := earlier.Get(p.Key); other != nil {
					p.Value = jsontree.NewObject().Set("allOf", jsontree.NewArray(other, p.Value))
				}
				properties = with(properties, p.Key, p.Value)
			}
			merged.Set(m.Key, properties)
		default:
			merged.Set(m.Key, m.Value)
		}
	}
	return merged
}

func typesOf(branch *value) []string {
	switch names := branch.Get("type").Texts(); {
	case names != nil:
		return names
	case branch.Get("properties") != nil || branch.Get("required") != nil:
		return []string{"object"}
	}
	return []string{"string", "number", "boolean", "array", "object", "null"}
}

// isScalar reports whether a branch's values are listed, and not built from parts.
func isScalar(branch *value) bool {
	name := branch.GetText("type")
	return name != "array" && name != "object" || branch.Get("enum") != nil || branch.Get("const") != nil
}

// suggested returns the values that the schema's author gave.
func suggested(schema *value) []*value {
	values := slices.Clone(schema.GetItems("examples"))
	if v := schema.Get("default"); v != nil {
		values = append(values, v)
	}
	return values
}

// scalarEdges returns the values to try for a scalar branch, the most ordinary first.
func (s *Schema) scalarEdges(branch *value) []*value {
	values, known := s.scalars[branch]
	if known {
		return values
	}
	values = suggested(branch)
	switch name := branch.GetText("type"); {
	case branch.Get("const") != nil:
		values = append(values, branch.Get("const"))
	case branch.Get("enum") != nil:
		values = append(values, branch.Get("enum").Items...)
	case name == "string":
		values = append(values, lists.Map(s.stringEdges(branch), jsontree.NewString)...)
	case name == "integer" || name == "number":
		values = append(values, rangeOf(branch).edges()...)
	case name == "boolean":
		values = append(values, jsontree.NewBool(false), jsontree.NewBool(true))
	case name == "null":
		values = append(values, &value{Kind: jsontree.Null})
	}
	s.scalars[branch] = distinct(s.accepted(branch, values))
	return s.scalars[branch]
}
