// Package schema writes the JSON Schemas of a model, in the form that most clients accept.
package schema

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Fill sets the schemas of each tool, and of each type with a schema directive.
func Fill(pkg *model.Package) (err error) {
	pkg.PropertiesOf = map[string]string{}
	write := func(name string, root *model.Type, output bool) (string, []codec.EnumSite) {
		b := &builder{
			pkg: pkg, output: output, shared: sharedDefs(root),
			names: map[*model.Def]string{}, defs: jsontree.NewObject(), sources: map[node]string{},
		}
		s := b.root(root)
		if b.err != nil {
			err = fmt.Errorf("writing the schema of %s: %w", name, b.err)
		}
		return s.String(), b.enumSites(s)
	}
	for _, t := range pkg.Tools {
		t.InputSchema, t.EnumSites = write(t.Name, t.Args, false)
		if t.Result != nil && t.Result.Kind != model.Content {
			t.OutputSchema, _ = write(t.Name, t.Result, true)
		}
	}
	for _, s := range pkg.Schemas {
		s.InputSchema, _ = write(s.Name, s.Decoded, false)
	}
	return err
}

// builder makes one schema.
type builder struct {
	pkg     *model.Package
	output  bool // it describes a result, so constraints are left out
	shared  map[*model.Def]bool
	names   map[*model.Def]string
	defs    node
	sources map[node]string // the enumFrom function of each string that has one
	err     error
}

func (b *builder) root(root *model.Type) node {
	// Clients want to see the root itself, not a reference to it.
	s := b.described(root, false, b.body(root.EncodedAs()))
	if len(b.defs.Members) > 0 {
		slices.SortFunc(b.defs.Members, func(a, b jsontree.Member) int { return strings.Compare(a.Key, b.Key) })
		set(s, "$defs", b.defs)
	}
	return s
}

// enumSites finds the strings whose values are known only at run time.
func (b *builder) enumSites(root node) (sites []codec.EnumSite) {
	var visit func(value node, pointer string)
	visit = func(value node, pointer string) {
		if source := b.sources[value]; source != "" {
			sites = append(sites, codec.EnumSite{Source: source, Pointer: pointer})
		}
		for i, item := range value.Items {
			visit(item, pointer+"/"+strconv.Itoa(i))
		}
		for _, member := range value.Members {
			visit(member.Value, pointer+"/"+wire.EscapePointer(member.Key))
		}
	}
	if len(b.sources) > 0 {
		visit(root, "")
	}
	return sites
}

func (b *builder) parse(text string) node {
	value, err := jsontree.Parse(text)
	if err != nil {
		b.err = errors.Join(b.err, err)
		return anything()
	}
	return value
}

// constrain adds the keywords of a family, unless the schema is a result's.
func (b *builder) constrain(s node, rules *model.Rules, family keyword.Family) node {
	for _, k := range keyword.Of(family) {
		switch text := rules.Get(k); {
		case text == "" || b.output:
		case k.Value == keyword.Word || k.Value == keyword.Regexp:
			set(s, k.Name, jsontree.NewString(text))
		default:
			set(s, k.Name, b.parse(text))
		}
	}
	return s
}

func (b *builder) schema(t *model.Type, nullable bool) node {
	encoded := t.EncodedAs()
	if !b.shared[encoded.Def] {
		return b.described(t, nullable, b.body(encoded))
	}
	s := set(anything(), "$ref", jsontree.NewString("#/$defs/"+b.define(encoded)))
	return b.described(t, nullable, b.constrain(s, &encoded.Rules, keyword.Objects))
}

func (b *builder) define(t *model.Type) string {
	name, known := b.names[t.Def]
	if !known {
		name = uniqueName(t.Def.Name, func(name string) bool { return b.defs.Get(name) != nil })
		b.names[t.Def] = name
		b.defs.Set(name, anything())
		b.defs.Set(name, b.body(&model.Type{Kind: t.Kind, Def: t.Def}))
	}
	return name
}

// described adds to s what goes beside an anyOf, not inside it: null, the description and the examples.
func (b *builder) described(t *model.Type, nullable bool, s node) node {
	encoded := t.EncodedAs()
	if nullable || t.IsWrapped() || b.output && (t.MayBeNull() || encoded.MayBeNull() || encoded.WritesNull()) {
		s = orNull(s)
	}
	if b.output {
		describe(s, encoded.Description)
	} else {
		describe(s, strings.TrimSpace(encoded.Description+hints(encoded)+enumComments(encoded)))
	}
	for _, example := range encoded.Examples {
		extend(s, "examples", b.parse(example))
	}
	return s
}

func (b *builder) body(t *model.Type) node {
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
		s := set(ofType("object"), "additionalProperties", b.schema(t.Elem, false))
		if key := t.Key.EncodedAs(); !b.output && key.Rules.OnString() {
			set(s, "propertyNames", b.body(key))
		}
		return b.constrain(s, &t.Rules, keyword.Objects)
	case model.Any, model.JSON:
		if t.Kind == model.Any || len(t.Types) != 1 {
			return anyOfTypes(t.Types)
		}
	}
	return b.scalar(t)
}

func (b *builder) scalar(t *model.Type) node {
	if t.JSONTypes() == nil {
		return anything()
	}
	s := ofType(t.JSONTypes()[0])
	if t.Kind == model.WellKnown && t.Scalar.Encoding != "" {
		set(s, "contentEncoding", jsontree.NewString(t.Scalar.Encoding))
	}
	if t.Kind == model.Bytes {
		set(s, "contentEncoding", jsontree.NewString("base64"))
	}
	if b.output {
		if t.Kind == model.WellKnown && t.Scalar.AlsoInResults != "" {
			return anyOf(s, ofType(t.Scalar.AlsoInResults))
		}
		if t.Kind == model.WellKnown && t.Scalar.FormatInResults {
			set(s, "format", jsontree.NewString(t.Scalar.Format))
		}
		return s
	}
	if t.Rules.EnumFrom != nil {
		b.sources[s] = t.Rules.EnumFrom.Name
	}
	for _, text := range t.Rules.EnumTexts() {
		if t.Is("string") {
			extend(s, "enum", jsontree.NewString(text))
		} else {
			extend(s, "enum", number(text))
		}
	}
	rules := t.Bounded(false)
	return b.constrain(b.constrain(s, rules, keyword.Strings), rules, keyword.Numbers)
}

func (b *builder) array(t *model.Type) node {
	s := b.constrain(set(ofType("array"), "items", b.schema(t.Elem, false)), &t.Rules, keyword.Arrays)
	if t.Kind == model.Array {
		set(s, keyword.MinItems.Name, number(strconv.Itoa(t.Len)))
		set(s, keyword.MaxItems.Name, number(strconv.Itoa(t.Len)))
	}
	return s
}

// tag is a variant's discriminator.
type tag struct{ key, name string }

func (b *builder) object(t *model.Type, tag *tag) node {
	properties := jsontree.NewObject()
	s := set(set(ofType("object"), "properties", properties), "additionalProperties", jsontree.NewBool(false))
	if tag != nil {
		properties.Set(tag.key, set(ofType("string"), "enum", jsontree.NewArray(jsontree.NewString(tag.name))))
		extend(s, "required", jsontree.NewString(tag.key))
	}
	for _, field := range t.Def.Fields {
		property := b.schema(field.Type, field.Nullable)
		if field.Default != "" {
			set(property, "default", b.parse(field.Default))
		}
		properties.Set(field.Name, property)
		if field.Required {
			extend(s, "required", jsontree.NewString(field.Name))
		}
	}
	if text := properties.String(); b.pkg.PropertiesOf[text] == "" {
		b.pkg.PropertiesOf[text] = t.Def.Name
	}
	return b.constrain(s, &t.Rules, keyword.Objects)
}

func (b *builder) union(def *model.Def) node {
	var variants []node
	for _, v := range def.Variants {
		if def.Discriminator == "" {
			variants = append(variants, b.schema(v.Type.EncodedAs(), false))
			continue
		}
		// The examples of the struct alone lack the discriminator, so they would not fit here.
		variant := b.object(v.Type.EncodedAs(), &tag{def.Discriminator, v.Name})
		describe(variant, v.Type.EncodedAs().Description)
		variants = append(variants, variant)
	}
	return anyOf(variants...)
}
