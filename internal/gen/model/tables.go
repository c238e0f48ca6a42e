package model

import "github.com/toolgen/toolgen/runtime/codec"

// Properties returns the table by which the runtime reads a struct.
func (d *Def) Properties() []codec.Property {
	properties := make([]codec.Property, len(d.Fields))
	for i, f := range d.Fields {
		properties[i] = codec.Property{Name: f.Name, Required: f.Required, Nullable: f.TakesNull()}
		if !f.Required {
			properties[i].Default, properties[i].NeverBlank = f.Default, f.Type.NeverBlank()
		}
	}
	return properties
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
