package model

import (
	"reflect"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Properties returns the table by which the runtime reads a struct.
func (d *Def) Properties() []codec.Property {
	properties := make([]codec.Property, len(d.Fields))
	for i, f := range d.Fields {
		properties[i] = codec.Property{Name: f.Name, Required: f.Required, Nullable: f.TakesNull() && !f.ReadsNull}
		if f.Proto != nil {
			properties[i].JSONName, properties[i].Oneof = f.Proto.JSONName, f.Proto.Oneof
		}
		if !f.Required {
			properties[i].ReadsNull = f.ReadsNull
			properties[i].Default, properties[i].NeverBlank = f.Default, f.Type.NeverBlank()
		}
	}
	return properties
}

// HasOneof reports whether some of a struct's properties exclude each other.
func (d *Def) HasOneof() bool {
	return slices.ContainsFunc(d.Fields, func(f *Field) bool { return f.Oneof() != "" })
}

var typeBits = map[string]codec.Types{
	"string": codec.TypeString, "integer": codec.TypeInteger, "number": codec.TypeNumber, "boolean": codec.TypeBoolean,
	"array": codec.TypeArray, "object": codec.TypeObject, "null": codec.TypeNull,
}

// TypeSet returns JSON types as the runtime holds them. None stands for any.
func TypeSet(names []string) (set codec.Types) {
	if names == nil {
		return codec.AnyType
	}
	for _, name := range names {
		set |= typeBits[name]
	}
	return set
}

// RuleField is one field of a struct of rules in package codec.
type RuleField struct {
	Name  string
	Value any // a string, a bool, a []string or a Range
}

var ruleStructs = map[keyword.Family]reflect.Type{
	keyword.Strings: reflect.TypeFor[codec.StringRules](),
	keyword.Numbers: reflect.TypeFor[codec.NumberRules](),
	keyword.Arrays:  reflect.TypeFor[codec.ArrayRules](),
}

// Fields returns what r sets in the family's struct of rules, in the order of that struct.
func (r *Rules) Fields(family keyword.Family) (fields []RuleField) {
	if r.Enum != nil {
		fields = append(fields, RuleField{"Enum", r.EnumTexts()})
	}
	if r.EnumFrom != nil {
		fields = append(fields, RuleField{"EnumFrom", r.EnumFrom.Name})
	}
	for _, k := range keyword.Of(family) {
		switch text := r.Get(k); {
		case text == "", slices.ContainsFunc(fields, func(f RuleField) bool { return f.Name == k.Field }):
		case k.IsCount():
			fields = append(fields, RuleField{k.Field, r.Size()})
		case k.Value == keyword.Flag:
			fields = append(fields, RuleField{k.Field, true})
		default:
			fields = append(fields, RuleField{k.Field, text})
		}
	}
	if r.OrZero {
		fields = append(fields, RuleField{"OrZero", true})
	}
	index := func(f RuleField) int {
		field, _ := ruleStructs[family].FieldByName(f.Name)
		return field.Index[0]
	}
	slices.SortFunc(fields, func(a, b RuleField) int { return index(a) - index(b) })
	return fields
}
