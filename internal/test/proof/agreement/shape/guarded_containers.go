package shape

import "fmt"

// plainType returns a type that encoding/json reads as toolgen does.
func (b *builder) plainType(depth int) *Type {
	defer func(outer reach) { b.reach = outer }(b.reach)
	b.reach = reach{plain: true}
	return b.anyType(depth)
}

// opaque declares a struct whose own methods read and write its one field. That can hold no secret.
func (b *builder) opaque(depth int) *Type {
	secrets := b.secrets
	b.secrets = false
	elem, name := b.settle(b.plainType(depth)), b.fresh("O")
	b.secrets = secrets
	fmt.Fprintf(b.source, "func (o *%s) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &o.Value) }\n", name)
	fmt.Fprintf(b.source, "func (o %s) MarshalJSON() ([]byte, error) { return json.Marshal(&o.Value) }\n", name)
	return b.declareAs(around(Opaque, "struct{ Value "+elem.Go+" }", elem, nil), name, "")
}

func (b *builder) wrapper(depth int) *Type {
	elem := b.plainType(depth)
	t := around(Wrapper, "fixture.Optional["+elem.Go+"]", elem, nil)
	t.literal = false
	return t
}

// declaredCodec converts a random type to one that hides it from the generator.
func (b *builder) declaredCodec(depth int) *Type {
	elem := b.name(b.anyType(depth))
	if elem.Kind == Codec || elem.Kind == Pointer {
		return elem
	}
	name := b.fresh("C")
	fmt.Fprintf(b.source, "func Decode%s(v %s) (%[1]s, error) { return %[1]s{&v}, nil }\n", name, elem.Go)
	fmt.Fprintf(b.source, "func Encode%s(c %[1]s) (v %s) {\nif c.Held != nil { v = *c.Held.(*%[2]s) }\nreturn v\n}\n", name, elem.Go)
	b.codecs += fmt.Sprintf("//tool:codec %sDecode%s %[1]sEncode%[2]s\n", b.qualifier, name)
	b.reflected = append(b.reflected, elem.Go)
	return b.declareAs(around(Codec, "struct{ Held any }", elem, nil), name, "")
}
