// Package schema writes the JSON Schemas of a model, in the form that most clients accept.
package schema

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// Fill sets the input and output schema of each tool.
func Fill(pkg *model.Package) error {
	for _, tool := range pkg.Tools {
		var err error
		if tool.InputSchema, err = write(tool.Args, false); err == nil && tool.Result != nil && tool.Result.Kind != model.Content {
			tool.OutputSchema, err = write(tool.Result, true)
		}
		if err != nil {
			return fmt.Errorf("writing the schema of %s: %w", tool.Name, err)
		}
	}
	return nil
}

// builder makes one schema.
type builder struct {
	output bool // it describes a result, so constraints are left out
	shared map[*model.Def]bool
	names  map[*model.Def]string
	defs   jsonschema.Definitions
}

func write(root *model.Type, output bool) (string, error) {
	b := &builder{output: output, shared: sharedDefs(root), names: map[*model.Def]string{}, defs: jsonschema.Definitions{}}
	// Clients want to see the root itself, not a reference to it.
	s := b.described(root, false, b.body(root.Wire()))
	s.Definitions = b.defs
	data, err := json.Marshal(s)
	if err != nil {
		return "", err
	}
	tree, err := jsontree.Parse(string(data))
	if err != nil {
		return "", err
	}
	arrange(tree)
	return tree.String(), nil
}

// newSchema returns a schema that marshals as {} while it is empty, not as true, which some clients refuse.
func newSchema(jsonType string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: jsonType, Extras: map[string]any{}}
}

func (b *builder) schema(t *model.Type, nullable bool) *jsonschema.Schema {
	wire := t.Wire()
	if !b.shared[wire.Def] {
		return b.described(t, nullable, b.body(wire))
	}
	s := newSchema("")
	s.Ref = "#/$defs/" + b.define(wire)
	if wire.Kind == model.Struct {
		s.MinProperties, s.MaxProperties = b.size(wire.Rules.Size)
	}
	return b.described(t, nullable, s)
}

func (b *builder) define(t *model.Type) string {
	name, known := b.names[t.Def]
	if !known {
		name = uniqueName(t.Def.Name, func(name string) bool { return b.defs[name] != nil })
		b.names[t.Def], b.defs[name] = name, newSchema("")
		b.defs[name] = b.body(&model.Type{Kind: t.Kind, Def: t.Def})
	}
	return name
}

// described adds to s what goes beside an anyOf, not inside it: null, the description and the examples.
func (b *builder) described(t *model.Type, nullable bool, s *jsonschema.Schema) *jsonschema.Schema {
	wire := t.Wire()
	if nullable || b.output && (t.MayBeNull() || wire.MayBeNull() || wire.HoldsNil()) {
		s = orNull(s)
	}
	s.Description = wire.Description
	if !b.output {
		s.Description = strings.TrimSpace(s.Description + enumComments(wire))
	}
	for _, example := range wire.Examples {
		s.Examples = append(s.Examples, json.RawMessage(example))
	}
	return s
}

func enumComments(t *model.Type) string {
	var b strings.Builder
	for _, value := range t.Rules.Enum {
		if value.Comment != "" {
			comment := strings.TrimPrefix(strings.Join(strings.Fields(value.Comment), " "), value.Text+": ")
			b.WriteString("\n- " + value.Text + ": " + comment)
		}
	}
	return b.String()
}

func orNull(s *jsonschema.Schema) *jsonschema.Schema {
	isNull := func(s *jsonschema.Schema) bool { return s.Type == "null" }
	switch {
	case s.AnyOf == nil && s.Type == "" && s.Ref == "", slices.ContainsFunc(s.AnyOf, isNull):
		return s
	case s.AnyOf == nil:
		s = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{s}}
	}
	s.AnyOf = append(s.AnyOf, newSchema("null"))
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
		s := newSchema("object")
		s.AdditionalProperties = b.schema(t.Elem, false)
		s.MinProperties, s.MaxProperties = b.size(t.Rules.Size)
		if key := t.Key.Wire(); !b.output && key.Rules.OnString() {
			s.PropertyNames = b.body(key)
		}
		return s
	case model.Any, model.JSON:
		if t.Kind == model.Any || len(t.Types) != 1 {
			return anyOfTypes(t.Types)
		}
	}
	return b.scalar(t)
}

func anyOfTypes(names []string) *jsonschema.Schema {
	s := newSchema("")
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

func ofType(name string) *jsonschema.Schema {
	s := newSchema(name)
	if name == "array" {
		s.Items = newSchema("")
	}
	return s
}

func (b *builder) scalar(t *model.Type) *jsonschema.Schema {
	s := ofType(t.JSONTypes()[0])
	if t.Kind == model.Bytes {
		s.ContentEncoding = "base64"
	}
	rules := &t.Rules
	if b.output {
		// A URL may be relative, and a user's format is a constraint. These two always hold.
		if t.Kind == model.Time || t.Kind == model.Date {
			s.Format = rules.Format
		}
		return s
	}
	for _, text := range rules.EnumTexts() {
		if s.Type == "string" {
			s.Enum = append(s.Enum, text)
		} else {
			s.Enum = append(s.Enum, json.Number(text))
		}
	}
	least, most := t.Limits(false)
	s.Minimum, s.ExclusiveMinimum = json.Number(least), json.Number(rules.ExclusiveMinimum)
	s.Maximum, s.ExclusiveMaximum = json.Number(most), json.Number(rules.ExclusiveMaximum)
	s.MultipleOf, s.Pattern, s.Format = json.Number(rules.MultipleOf), rules.Pattern, rules.Format
	s.MinLength, s.MaxLength = b.size(rules.Size)
	return s
}

func (b *builder) size(size model.Range) (least, most *uint64) {
	if size.Min != nil && !b.output {
		least = new(uint64(*size.Min))
	}
	if size.Max != nil && !b.output {
		most = new(uint64(*size.Max))
	}
	return least, most
}

func (b *builder) array(t *model.Type) *jsonschema.Schema {
	s := newSchema("array")
	s.Items, s.UniqueItems = b.schema(t.Elem, false), t.Rules.Unique && !b.output
	s.MinItems, s.MaxItems = b.size(t.Rules.Size)
	if t.Kind == model.Array {
		s.MinItems, s.MaxItems = new(uint64(t.Len)), new(uint64(t.Len))
	}
	return s
}

// tag is a variant's discriminator.
type tag struct{ key, name string }

func (b *builder) object(t *model.Type, tag *tag) *jsonschema.Schema {
	s := newSchema("object")
	s.Properties, s.AdditionalProperties = jsonschema.NewProperties(), jsonschema.FalseSchema
	s.MinProperties, s.MaxProperties = b.size(t.Rules.Size)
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
	return s
}

func (b *builder) union(def *model.Def) *jsonschema.Schema {
	s := newSchema("")
	for _, v := range def.Variants {
		if def.Discriminator == "" {
			s.AnyOf = append(s.AnyOf, b.schema(v.Type.Wire(), false))
			continue
		}
		// The examples of the struct alone lack the discriminator, so they would not fit here.
		variant := b.object(v.Type.Wire(), &tag{def.Discriminator, v.Name})
		variant.Description = v.Type.Wire().Description
		s.AnyOf = append(s.AnyOf, variant)
	}
	return s
}
