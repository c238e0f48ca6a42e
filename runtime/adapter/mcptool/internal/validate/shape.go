package validate

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/runtime/codec"
)

// shape is the union of all the schemas that may apply at one place, whichever branches a value takes.
// It is filled in when a value is met there, since a schema may be recursive.
type shape struct {
	schemas map[*jsonschema.Schema]float64 // with the most times that the validator may apply each to one value

	properties    map[string]*shape // nil until gathered
	required      map[string]bool
	others, items *shape
	open          bool    // some schema allows properties that it does not list
	listed        bool    // some schema lists properties
	work          float64 // the most schemas that the validator may apply to one value
	size          float64 // the same, were each of schemas applied once

	rules *codec.ObjectRules // nil until an object is read here
}

func (s *Schema) shape() *shape {
	return &shape{schemas: map[*jsonschema.Schema]float64{s.compiled: 1}}
}

func (s *shape) closed() bool { return s.listed && !s.open }

// dropsNull reports whether a property is optional and cannot hold null.
func (s *shape) dropsNull(name string) bool {
	return s.properties[name] != nil && !s.required[name] && s.properties[name].refusesNull()
}

func (s *shape) refusesNull() bool {
	for schema := range s.schemas {
		if schema.Validate(nil) == nil {
			return false
		}
	}
	return len(s.schemas) > 0
}

func (s *shape) gather() {
	if s.properties != nil {
		return
	}
	s.properties, s.required, s.others, s.items = map[string]*shape{}, map[string]bool{}, &shape{}, &shape{}
	for schema, times := range s.schemas {
		s.add(schema, times, nil)
		s.open = s.open || takesAnyObject(schema, 0)
	}
}

func (s *shape) property(name string) *shape {
	if s.properties[name] == nil {
		s.properties[name] = &shape{}
	}
	return s.properties[name]
}

// add takes in a schema that applies here, by way of those in outer.
func (s *shape) add(schema *jsonschema.Schema, times float64, outer []*jsonschema.Schema) {
	if schema == nil || slices.Contains(outer, schema) || s.work > baseWork {
		return
	}
	s.work, s.size = s.work+times, s.size+1
	outer = append(outer, schema)
	for name, sub := range schema.Properties {
		s.listed = true
		s.property(name).append(sub, times)
	}
	for _, name := range schema.Required {
		s.property(name)
		s.required[name] = true
	}
	for _, others := range []any{schema.AdditionalProperties, schema.UnevaluatedProperties} {
		sub, _ := others.(*jsonschema.Schema)
		if others == true || sub != nil && (sub.Bool == nil || *sub.Bool) {
			s.open = true
			s.others.append(sub, times)
		}
	}
	for _, sub := range schema.PatternProperties {
		s.open = true
		s.others.append(sub, times)
	}
	s.open = s.open || schema.PropertyNames != nil || schema.DynamicRef != nil || schema.RecursiveRef != nil

	item, _ := schema.Items.(*jsonschema.Schema)
	tuple, _ := schema.Items.([]*jsonschema.Schema)
	positions := slices.Concat(tuple, schema.PrefixItems)
	s.items.open = s.items.open || len(positions) > 0 // Which schema applies depends on the position.
	for _, sub := range append(positions, item, schema.Items2020) {
		s.items.append(sub, times)
	}
	for _, sub := range slices.Concat(conjuncts(schema), schema.AnyOf, schema.OneOf, []*jsonschema.Schema{schema.If, schema.Then, schema.Else}) {
		s.add(sub, times, outer)
	}
	for _, sub := range schema.DependentSchemas {
		s.add(sub, times, outer)
	}
	for _, dependency := range schema.Dependencies {
		sub, _ := dependency.(*jsonschema.Schema)
		s.add(sub, times, outer)
	}
}

func (s *shape) append(schema *jsonschema.Schema, times float64) {
	if schema == nil {
		return
	}
	if s.schemas == nil {
		s.schemas = map[*jsonschema.Schema]float64{}
	}
	s.schemas[schema] += times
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
