package toolcli

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// shape is the schemas that may describe one value: its own, and those that it
// refers to or chooses among. It says how to read a flag, and validates nothing.
type shape struct {
	root    *jsontree.Value
	schemas []*jsontree.Value // none for a value that nothing declares
}

func parseSchema(text string) shape {
	root, _ := jsontree.Parse(text) // Without a schema, every flag is a string.
	return shapeOf(root, root)
}

func shapeOf(root *jsontree.Value, start ...*jsontree.Value) shape {
	s := shape{root: root}
	schemas.InPlace(root, start, func(keyword string, schema *jsontree.Value) bool {
		describes := schema.Text != "false" && keyword != "if"
		if describes {
			s.schemas = append(s.schemas, schema)
		}
		return describes
	})
	return s
}

// inner returns the shape of the schemas that pick finds in those of s.
func (s shape) inner(pick func(*jsontree.Value) *jsontree.Value) shape {
	return shapeOf(s.root, lists.Map(s.schemas, pick)...)
}

func (s shape) declared(name string) shape {
	return s.inner(func(schema *jsontree.Value) *jsontree.Value { return schema.Get("properties").Get(name) })
}

// mapValues returns the shape of the properties that s does not name.
func (s shape) mapValues() shape {
	return s.inner(func(schema *jsontree.Value) *jsontree.Value {
		if values := schema.Get("additionalProperties"); values != nil {
			return values
		}
		if schema.GetText("type") == "object" || s.types() == nil {
			return jsontree.NewObject()
		}
		return nil
	})
}

func (s shape) items() shape {
	return s.inner(func(schema *jsontree.Value) *jsontree.Value {
		if items := schema.Get("items"); items != nil || schema.GetText("type") != "array" {
			return items
		}
		return jsontree.NewObject()
	})
}

func (s shape) known() bool { return len(s.schemas) > 0 }

// names returns the declared properties, in order.
func (s shape) names() (names []string) {
	for _, schema := range s.schemas {
		for _, sub := range schemas.Inner(schema) {
			if sub.Keyword == "properties" {
				names = lists.AppendNew(names, sub.Name)
			}
		}
	}
	return names
}

// types returns the JSON types that the schemas name, or nil if they allow any.
func (s shape) types() (types []string) {
	for _, schema := range s.schemas {
		names := schema.Get("type").Texts()
		if names == nil {
			names = lists.Map(shape{schemas: []*jsontree.Value{schema}}.choices(), func(v *jsontree.Value) string { return v.Kind.String() })
		}
		for _, name := range names {
			types = lists.AppendNew(types, name)
		}
	}
	return types
}

func (s shape) allows(name string) bool {
	types := s.types()
	return slices.Contains(types, name) || name == "number" && slices.Contains(types, "integer") || types == nil && s.known()
}

// only reports whether every value but null is of the named type.
func (s shape) only(name string) bool {
	return slices.Equal(slices.DeleteFunc(s.types(), func(t string) bool { return t == "null" }), []string{name})
}

// choices returns the values of every enum and const.
func (s shape) choices() (values []*jsontree.Value) {
	for _, schema := range s.schemas {
		values = append(values, schema.GetItems("enum")...)
		if value := schema.Get("const"); value != nil {
			values = append(values, value)
		}
	}
	return values
}

// keyword returns the first value that a schema gives to key, or nil.
func (s shape) keyword(key string) *jsontree.Value {
	for _, schema := range s.schemas {
		if value := schema.Get(key); value != nil {
			return value
		}
	}
	return nil
}
