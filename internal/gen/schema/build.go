package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// builder makes one schema.
type builder struct {
	output  bool // it describes a result, so constraints are left out
	shared  map[*model.Def]bool
	names   map[*model.Def]string
	defs    jsonschema.Definitions
	objects []*jsonschema.Schema          // those of structs
	sources map[*jsonschema.Schema]string // the enumFrom function of each string that has one
	err     error
}

func newBuilder(root *model.Type, output bool) *builder {
	return &builder{
		output: output, shared: sharedDefs(root),
		names: map[*model.Def]string{}, defs: jsonschema.Definitions{}, sources: map[*jsonschema.Schema]string{},
	}
}

func (b *builder) root(root *model.Type) *jsonschema.Schema {
	// Clients want to see the root itself, not a reference to it.
	s := b.described(root, false, b.body(root.EncodedAs()))
	if len(b.defs) > 0 {
		s.Definitions = b.defs
	}
	return s
}

// constrain adds the keywords of a family, unless the schema is a result's.
func (b *builder) constrain(s *jsonschema.Schema, rules *model.Rules, family keyword.Family) *jsonschema.Schema {
	for _, k := range keyword.Of(family) {
		if text := rules.Get(k); text != "" && !b.output {
			b.err = errors.Join(b.err, setKeyword(s, k, text))
		}
	}
	return s
}

func (b *builder) schema(t *model.Type, nullable bool) *jsonschema.Schema {
	encoded := t.EncodedAs()
	if !b.shared[encoded.Def] {
		return b.described(t, nullable, b.body(encoded))
	}
	s := &jsonschema.Schema{Ref: "#/$defs/" + b.define(encoded)}
	return b.described(t, nullable, b.constrain(s, &encoded.Rules, keyword.Objects))
}

func (b *builder) define(t *model.Type) string {
	name, known := b.names[t.Def]
	if !known {
		name = uniqueName(t.Def.Name, func(name string) bool { return b.defs[name] != nil })
		b.names[t.Def] = name
		b.defs[name] = &jsonschema.Schema{} // Holds the name while the body is built.
		b.defs[name] = b.body(&model.Type{Kind: t.Kind, Def: t.Def})
	}
	return name
}

// described adds to s what goes beside an anyOf, not inside it: null, the description and the examples.
func (b *builder) described(t *model.Type, nullable bool, s *jsonschema.Schema) *jsonschema.Schema {
	encoded := t.EncodedAs()
	if nullable || t.IsWrapped() || b.output && (t.MayBeNull() || encoded.MayBeNull() || encoded.WritesNull()) {
		s = orNull(s)
	}
	text := encoded.Description
	if !b.output {
		text = strings.TrimSpace(text + hints(encoded) + enumComments(encoded))
	}
	s.Description = cmp.Or(text, s.Description)
	for _, example := range encoded.Examples {
		s.Examples = append(s.Examples, json.RawMessage(example))
	}
	return s
}

func (b *builder) body(t *model.Type) *jsonschema.Schema {
	switch t.Kind {
	case model.Recursive:
		return b.body(t.Def.Body)
	case model.Struct:
		return b.object(t, nil)
	case model.Union:
		return b.union(t.Def)
	case model.Slice, model.Array:
		return b.array(t)
	case model.Map:
		s := &jsonschema.Schema{Type: "object", AdditionalProperties: b.schema(t.Elem, false)}
		if key := t.Key.EncodedAs(); !b.output && key.Rules.OnString() {
			s.PropertyNames = b.body(key)
		}
		return b.constrain(s, &t.Rules, keyword.Objects)
	case model.Any, model.JSON:
		if t.Kind == model.Any || len(t.Types) != 1 {
			return anyOfTypes(t.Types)
		}
	}
	return b.scalar(t)
}

func (b *builder) scalar(t *model.Type) *jsonschema.Schema {
	if t.JSONTypes() == nil {
		return &jsonschema.Schema{}
	}
	s := ofType(t.JSONTypes()[0])
	if t.Kind == model.WellKnown {
		s.ContentEncoding = t.Scalar.Encoding
	}
	if t.Kind == model.Bytes {
		s.ContentEncoding = "base64"
	}
	if b.output {
		if t.Kind == model.WellKnown && t.Scalar.AlsoInResults != "" {
			return anyOf(s, ofType(t.Scalar.AlsoInResults))
		}
		if t.Kind == model.WellKnown && t.Scalar.FormatInResults {
			s.Format = t.Scalar.Format
		}
		return s
	}
	if t.Rules.EnumFrom != nil {
		b.sources[s] = t.Rules.EnumFrom.Name
	}
	for _, text := range t.Rules.EnumTexts() {
		if t.Is("string") {
			s.Enum = append(s.Enum, text)
		} else {
			s.Enum = append(s.Enum, json.Number(text))
		}
	}
	rules := t.Bounded(false)
	return b.constrain(b.constrain(s, rules, keyword.Strings), rules, keyword.Numbers)
}

func (b *builder) array(t *model.Type) *jsonschema.Schema {
	s := b.constrain(&jsonschema.Schema{Type: "array", Items: b.schema(t.Elem, false)}, &t.Rules, keyword.Arrays)
	if t.Kind == model.Array {
		s.MinItems, s.MaxItems = new(uint64(t.Len)), new(uint64(t.Len))
	}
	return s
}

// tag is a variant's discriminator.
type tag struct{ key, name string }

func (b *builder) object(t *model.Type, tag *tag) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	if tag != nil {
		s.Properties.Set(tag.key, &jsonschema.Schema{Type: "string", Enum: []any{tag.name}})
		s.Required = append(s.Required, tag.key)
	}
	for _, field := range t.Def.Fields {
		property := b.schema(field.Type, field.Nullable)
		if field.Default != "" {
			property.Default = json.RawMessage(field.Default)
		}
		s.Properties.Set(field.Name, property)
		if field.Required {
			s.Required = append(s.Required, field.Name)
		}
	}
	b.objects = append(b.objects, s)
	return b.constrain(s, &t.Rules, keyword.Objects)
}

func (b *builder) union(def *model.Def) *jsonschema.Schema {
	var variants []*jsonschema.Schema
	for _, v := range def.Variants {
		if def.Discriminator == "" {
			variants = append(variants, b.schema(v.Type.EncodedAs(), false))
			continue
		}
		// The examples of the struct alone lack the discriminator, so they would not fit here.
		variant := b.object(v.Type.EncodedAs(), &tag{def.Discriminator, v.Name})
		variant.Description = v.Type.EncodedAs().Description
		variants = append(variants, variant)
	}
	return anyOf(variants...)
}
