package schema

import (
	"slices"

	"github.com/invopop/jsonschema"
)

func ofType(name string) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: name}
	if name == "array" {
		s.Items = &jsonschema.Schema{}
	}
	return s
}

func anyOf(schemas ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: schemas}
}

func orNull(s *jsonschema.Schema) *jsonschema.Schema {
	switch {
	case s.AnyOf == nil && s.Type == "" && s.Ref == "":
	case s.AnyOf == nil:
		return anyOf(s, ofType("null"))
	case !slices.ContainsFunc(s.AnyOf, func(s *jsonschema.Schema) bool { return s.Type == "null" }):
		s.AnyOf = append(s.AnyOf, ofType("null"))
	}
	return s
}

func anyOfTypes(names []string) *jsonschema.Schema {
	s := &jsonschema.Schema{}
	for _, name := range names {
		if name != "null" {
			s.AnyOf = append(s.AnyOf, ofType(name))
		}
	}
	if slices.Contains(names, "null") {
		s.AnyOf = append(s.AnyOf, ofType("null"))
	}
	return s
}
