package validate

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/runtime/codec"
)

// readArguments returns a call's arguments as r repairs them, or nothing if it refuses them. Wherever the schema
// leaves a value one type, it is read as a generated tool would read that type. The rest stays as it came.
func (s *shape) readArguments(r *codec.Reader) []byte {
	if !s.closed() {
		return r.RawObject()
	}
	s.reading = s.newReading(s.schemas)
	var arguments repaired
	r.JSON(&arguments, func() { s.readObject(r) })
	return arguments
}

type repaired []byte

func (text *repaired) UnmarshalJSON(data []byte) error {
	*text = bytes.Clone(data)
	return nil
}

// reading is how the values at one place are read.
type reading struct {
	certain  []*node // the schemas that any value but null must satisfy
	soleType string
	text     codec.StringRules
	object   *codec.ObjectRules // nil until an object is read
}

// The reader may compare a key or a string with every name that it could be.
const namesPerStep = 32

func (s *shape) newReading(schemas []*node) *reading {
	how := &reading{certain: s.reach(schemas, certainAfter)}
	if how.text.Enum = s.enum(how.certain); how.text.Enum != nil {
		how.soleType = "string"
	} else {
		how.soleType = soleType(how.certain)
	}
	return how
}

// read reads a value of this shape, which is inside one of outer's. pick gives the schema that one of those has for it, or nil.
func (s *shape) read(r *codec.Reader, outer *shape, pick func(*node) *jsonschema.Schema) {
	if r.Null() {
		return
	}
	if s.reading == nil {
		s.reading = s.newReading(outer.inner(pick))
	}
	switch s.reading.soleType {
	case "object":
		if s.closed() {
			s.readObject(r)
		} else {
			s.readOpenObject(r)
		}
	case "array":
		s.gather()
		codec.Slice(r, new([]struct{}), codec.ArrayRules{}, func(int) { s.items.read(r, s, everyItem) })
	case "string":
		s.spend(len(s.reading.text.Enum) / namesPerStep)
		r.String(&s.reading.text)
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

func (s *shape) readObject(r *codec.Reader) {
	if s.reading.object == nil {
		s.reading.object = s.objectRules()
	}
	s.spend(len(s.properties) / namesPerStep)
	r.Object(s.reading.object, func(name string) {
		s.spend(len(s.properties) / namesPerStep)
		s.properties[name].read(r, s, member(name))
	})
}

func (s *shape) objectRules() *codec.ObjectRules {
	required, neverNull := map[string]bool{}, map[string]bool{}
	for _, n := range s.reading.certain { // Each has been counted by gather.
		for _, name := range n.Required {
			required[name] = true
		}
		for name, schema := range n.Properties {
			neverNull[name] = neverNull[name] || refusesNull(nodeOf(schema))
		}
	}
	rules := new(codec.ObjectRules)
	for _, name := range slices.Sorted(maps.Keys(s.properties)) {
		rules.Properties = append(rules.Properties, codec.Property{Name: name, Required: required[name], ReadsNull: !neverNull[name]})
	}
	return rules
}

// readOpenObject repairs only the values, since any key may be what was meant.
func (s *shape) readOpenObject(r *codec.Reader) {
	var name string
	readKey := func(key *string) {
		name = r.String(nil)
		*key = name
	}
	codec.Map(r, new(map[string]struct{}), codec.Range{}, readKey, func(*struct{}) {
		cmp.Or(s.properties[name], s.others).read(r, s, member(name))
	})
}

// inner returns the schemas that are certain to apply to a member or an item.
func (s *shape) inner(pick func(*node) *jsonschema.Schema) (found []*node) {
	s.spend(len(s.reading.certain) / 4)
	for _, n := range s.reading.certain {
		found = append(found, nodes(pick(n))...)
	}
	return found
}

// member picks the schema that is certain to apply to the member of that name.
func member(name string) func(*node) *jsonschema.Schema {
	return func(n *node) *jsonschema.Schema {
		if listed := n.Properties[name]; listed != nil || len(n.PatternProperties) > 0 {
			return listed
		}
		others, _ := n.AdditionalProperties.(*jsonschema.Schema)
		return others
	}
}

// everyItem picks the schema that applies to an item in any position.
func everyItem(n *node) *jsonschema.Schema {
	if n.Items2020 != nil && len(n.PrefixItems) == 0 {
		return n.Items2020
	}
	item, _ := n.Items.(*jsonschema.Schema)
	return item
}

// certainAfter returns the schemas that any value of n but null must also satisfy.
func certainAfter(n *node) []*jsonschema.Schema {
	found := n.conjuncts()
	for _, union := range [][]*jsonschema.Schema{n.AnyOf, n.OneOf} {
		if branches := slices.DeleteFunc(slices.Clone(union), isOnlyNull); len(branches) == 1 {
			found = append(found, branches[0])
		}
	}
	return found
}

func isOnlyNull(schema *jsonschema.Schema) bool {
	types := nodeOf(schema).Types
	return types != nil && slices.Equal(types.ToStrings(), []string{"null"})
}

// soleType returns the one type that schemas allow beside null, or "".
func soleType(schemas []*node) string {
	for _, n := range schemas {
		if n.Types == nil {
			continue
		}
		if types := slices.DeleteFunc(n.Types.ToStrings(), func(name string) bool { return name == "null" }); len(types) == 1 {
			return types[0]
		}
	}
	return ""
}

// enum returns the values of the first enum that has only strings beside null.
func (b *budget) enum(schemas []*node) []string {
	for _, n := range schemas {
		if n.Enum == nil {
			continue
		}
		b.spend(len(n.Enum.Values) / 8)
		var texts []string
		onlyStrings := true
		for _, value := range n.Enum.Values {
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
