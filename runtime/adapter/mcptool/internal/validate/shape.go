package validate

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// shape is the union of all the schemas that may apply at one place, whichever branches a value takes.
// It is filled in when a value is met there, since a schema may be recursive.
type shape struct {
	schemas []*jsonschema.Schema

	properties    map[string]*shape // nil until gathered
	required      map[string]bool
	others, items *shape
	open          bool // some schema allows properties that it does not list
	listed        bool // some schema lists properties
}

func (s *shape) closed() bool { return s.listed && !s.open }

func (s *shape) refusesNull() bool {
	return len(s.schemas) > 0 && !slices.ContainsFunc(s.schemas, func(schema *jsonschema.Schema) bool { return schema.Validate(nil) == nil })
}

func (s *shape) gather() {
	if s.properties != nil {
		return
	}
	s.properties, s.required, s.others, s.items = map[string]*shape{}, map[string]bool{}, &shape{}, &shape{}
	seen := map[*jsonschema.Schema]bool{}
	for _, schema := range s.schemas {
		s.add(schema, seen)
		s.open = s.open || takesAnyObject(schema, 0)
	}
}

func (s *shape) property(name string) *shape {
	if s.properties[name] == nil {
		s.properties[name] = &shape{}
	}
	return s.properties[name]
}

func (s *shape) add(schema *jsonschema.Schema, seen map[*jsonschema.Schema]bool) {
	if schema == nil || seen[schema] {
		return
	}
	seen[schema] = true
	for name, sub := range schema.Properties {
		s.listed = true
		s.property(name).append(sub)
	}
	for _, name := range schema.Required {
		s.property(name)
		s.required[name] = true
	}
	for _, others := range []any{schema.AdditionalProperties, schema.UnevaluatedProperties} {
		sub, _ := others.(*jsonschema.Schema)
		if others == true || sub != nil && (sub.Bool == nil || *sub.Bool) {
			s.open = true
			s.others.append(sub)
		}
	}
	for _, sub := range schema.PatternProperties {
		s.open = true
		s.others.append(sub)
	}
	s.open = s.open || schema.PropertyNames != nil || schema.DynamicRef != nil || schema.RecursiveRef != nil

	item, _ := schema.Items.(*jsonschema.Schema)
	tuple, _ := schema.Items.([]*jsonschema.Schema)
	if len(tuple)+len(schema.PrefixItems) > 0 {
		s.items.open = true // Which schema applies depends on the position.
	} else {
		s.items.append(item)
		s.items.append(schema.Items2020)
	}
	for _, sub := range slices.Concat(conjuncts(schema), schema.AnyOf, schema.OneOf, []*jsonschema.Schema{schema.If, schema.Then, schema.Else}) {
		s.add(sub, seen)
	}
	for _, sub := range schema.DependentSchemas {
		s.add(sub, seen)
	}
	for _, dependency := range schema.Dependencies {
		sub, _ := dependency.(*jsonschema.Schema)
		s.add(sub, seen)
	}
}

func (s *shape) append(schema *jsonschema.Schema) {
	if schema != nil && !slices.Contains(s.schemas, schema) {
		s.schemas = append(s.schemas, schema)
	}
}

// conjuncts returns the schemas that apply wherever schema does.
func conjuncts(schema *jsonschema.Schema) []*jsonschema.Schema {
	if schema.Ref == nil {
		return schema.AllOf
	}
	return append(slices.Clone(schema.AllOf), schema.Ref)
}

// takesAnyObject reports whether an object can satisfy schema by a branch that lists no properties.
func takesAnyObject(schema *jsonschema.Schema, depth int) bool {
	const deepest = 8
	takes := func(sub *jsonschema.Schema) bool { return takesAnyObject(sub, depth+1) }
	switch {
	case depth == deepest:
		return true
	case len(schema.Properties) > 0, schema.Enum != nil, schema.Const != nil, schema.Bool != nil && !*schema.Bool,
		schema.Types != nil && !slices.Contains(schema.Types.ToStrings(), "object"),
		len(schema.AnyOf) > 0 && !slices.ContainsFunc(schema.AnyOf, takes),
		len(schema.OneOf) > 0 && !slices.ContainsFunc(schema.OneOf, takes):
		return false
	}
	return !slices.ContainsFunc(conjuncts(schema), func(sub *jsonschema.Schema) bool { return !takes(sub) })
}
