package validate

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/runtime/codec"
)

// Read returns a call's arguments as r repairs them. Wherever the schema leaves a value one type, it is
// read as a generated tool would read that type. The rest stays as it came, for [Schema.Arguments] to judge.
func (s *Schema) Read(r *codec.Reader) []byte {
	root := s.shape()
	if root.gather(); !root.closed() {
		return r.RawObject()
	}
	var arguments repaired
	r.JSON(&arguments, func() { root.readObject(r, certain(nil, s.compiled)) })
	return arguments
}

type repaired []byte

func (text *repaired) UnmarshalJSON(data []byte) error {
	*text = bytes.Clone(data)
	return nil
}

// read reads a value of this shape, to which all of schemas apply.
func (s *shape) read(r *codec.Reader, schemas []*jsonschema.Schema) {
	if r.Null() {
		return
	}
	switch soleType(schemas) {
	case "object":
		if s.gather(); s.closed() {
			s.readObject(r, schemas)
		} else {
			s.readOpenObject(r, schemas)
		}
	case "array":
		s.gather()
		items := inner(schemas, everyItem)
		codec.Slice(r, new([]struct{}), codec.ArrayRules{}, func(int) { s.items.read(r, items) })
	case "string":
		r.String(&codec.StringRules{Enum: enum(schemas)})
	case "integer":
		r.Number(codec.TypeInteger, nil)
	case "number":
		r.Number(codec.TypeNumber, nil)
	case "boolean":
		codec.Bool(r, new(bool))
	default:
		r.Skip(codec.AnyType)
	}
}

func (s *shape) readObject(r *codec.Reader, schemas []*jsonschema.Schema) {
	if s.rules == nil {
		s.rules = new(codec.ObjectRules)
		for _, name := range slices.Sorted(maps.Keys(s.properties)) {
			s.rules.Properties = append(s.rules.Properties, codec.Property{
				Name:      name,
				Required:  slices.ContainsFunc(schemas, func(schema *jsonschema.Schema) bool { return slices.Contains(schema.Required, name) }),
				ReadsNull: !s.dropsNull(name),
			})
		}
	}
	r.Object(s.rules, func(name string) {
		s.properties[name].read(r, inner(schemas, func(schema *jsonschema.Schema) *jsonschema.Schema { return schema.Properties[name] }))
	})
}

// readOpenObject repairs only the values, since any key may be what was meant.
func (s *shape) readOpenObject(r *codec.Reader, schemas []*jsonschema.Schema) {
	var name string
	readKey := func(key *string) {
		name = r.String(nil)
		*key = name
	}
	codec.Map(r, new(map[string]struct{}), codec.Range{}, readKey, func(*struct{}) {
		property := cmp.Or(s.properties[name], s.others)
		property.read(r, inner(schemas, func(schema *jsonschema.Schema) *jsonschema.Schema { return memberSchema(schema, name) }))
	})
}

// memberSchema returns the schema that is certain to apply to the member of that name, or nil.
func memberSchema(schema *jsonschema.Schema, name string) *jsonschema.Schema {
	if listed := schema.Properties[name]; listed != nil || len(schema.PatternProperties) > 0 {
		return listed
	}
	others, _ := schema.AdditionalProperties.(*jsonschema.Schema)
	return others
}

// certain adds schema to found, with the others that any value but null must then satisfy.
func certain(found []*jsonschema.Schema, schema *jsonschema.Schema) []*jsonschema.Schema {
	if schema == nil || slices.Contains(found, schema) {
		return found
	}
	found = append(found, schema)
	for _, sub := range conjuncts(schema) {
		found = certain(found, sub)
	}
	for _, union := range [][]*jsonschema.Schema{schema.AnyOf, schema.OneOf} {
		if branches := slices.DeleteFunc(slices.Clone(union), isOnlyNull); len(branches) == 1 {
			found = certain(found, branches[0])
		}
	}
	return found
}

func isOnlyNull(schema *jsonschema.Schema) bool {
	return schema.Types != nil && slices.Equal(schema.Types.ToStrings(), []string{"null"})
}

// inner returns the schemas that are certain to apply to a property or an item.
func inner(schemas []*jsonschema.Schema, pick func(*jsonschema.Schema) *jsonschema.Schema) (found []*jsonschema.Schema) {
	for _, schema := range schemas {
		found = certain(found, pick(schema))
	}
	return found
}

// everyItem returns the schema that applies to an item in any position, or nil.
func everyItem(schema *jsonschema.Schema) *jsonschema.Schema {
	if schema.Items2020 != nil && len(schema.PrefixItems) == 0 {
		return schema.Items2020
	}
	item, _ := schema.Items.(*jsonschema.Schema)
	return item
}

// soleType returns the one type that schemas allow beside null, or "".
func soleType(schemas []*jsonschema.Schema) string {
	if enum(schemas) != nil {
		return "string"
	}
	for _, schema := range schemas {
		if schema.Types == nil {
			continue
		}
		if types := slices.DeleteFunc(schema.Types.ToStrings(), func(name string) bool { return name == "null" }); len(types) == 1 {
			return types[0]
		}
	}
	return ""
}

// enum returns the values of the first enum that has only strings beside null.
func enum(schemas []*jsonschema.Schema) []string {
	for _, schema := range schemas {
		if schema.Enum == nil {
			continue
		}
		var texts []string
		onlyStrings := true
		for _, value := range schema.Enum.Values {
			if text, ok := value.(string); ok {
				texts = append(texts, text)
			} else if value != nil {
				onlyStrings = false
			}
		}
		if onlyStrings {
			return texts
		}
	}
	return nil
}
