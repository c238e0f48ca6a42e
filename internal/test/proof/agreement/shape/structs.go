package shape

import (
	"fmt"
	"slices"
	"strings"
)

// field is a struct's field, as its source has it.
type field struct {
	goName   string
	name     string // in its json tag
	options  []string
	t        *Type
	embedded bool
	hidden   bool // the model does not see it
	extra    []directive
	tags     []string // keywords, as a jsonschema tag has them

	injection *Injection
}

func (f *field) directive(name string) (argument string, found bool) {
	if i := slices.IndexFunc(f.extra, func(d directive) bool { return d.name == name }); i >= 0 {
		return f.extra[i].argument, true
	}
	return "", false
}

func (f *field) has(name string) bool {
	_, found := f.directive(name)
	return found
}

func (f *field) source() string {
	line := comments(f.extra) + f.goName + " " + f.t.Go
	if f.embedded {
		line = f.t.Go
	}
	var tags []string
	if f.name != "" || f.options != nil {
		tags = append(tags, `json:"`+strings.Join(append([]string{f.name}, f.options...), ",")+`"`)
	}
	if f.tags != nil {
		tags = append(tags, `jsonschema:"`+strings.Join(f.tags, ",")+`"`)
	}
	if tags != nil {
		line += " `" + strings.Join(tags, " ") + "`"
	}
	return line + "\n"
}

func structOf(fields []*field) *Type {
	t := &Type{Kind: Struct, Go: "struct {\n", Schema: typed("object"), Def: &Def{fields: fields}, literal: true}
	for _, f := range fields {
		t.Go += f.source()
		t.Def.Omits = t.Def.Omits || f.has("omit") || f.embedded && f.t.Wire().Def != nil && f.t.Wire().Def.Omits
		t.Def.Fields = append(t.Def.Fields, Field{f.name, f.t, f.injection, f.embedded, f.embedded && f.name == "", f.has("secret")})
	}
	t.Go += "}"
	t.Def.Returned = properties(t.Def)
	t.Def.Properties = slices.DeleteFunc(slices.Clone(t.Def.Returned), func(p *Property) bool { return p.injected })
	return t
}

func (b *builder) anyStruct(depth int) *Type {
	switch n := b.IntN(100); {
	case n < 30:
		return b.counted(structOf(b.fields(depth, false)))
	case n < 55:
		return b.generic(depth)
	case n < 70:
		return b.rivals(2)
	case n < 80:
		return b.unmarshaled(depth)
	}
	return b.namedStruct(depth, nil)
}

// unmarshaled declares a struct with the fields directive, whose own method reads it as encoding/json would.
func (b *builder) unmarshaled(depth int) *Type {
	defer func(outer reach) { b.reach = outer }(b.reach)
	b.reach = reach{plain: true}
	t, name := b.counted(structOf(b.fields(depth, false))), b.fresh("U")
	if t.holds(Any) { // There encoding/json would round a large integer.
		return b.declareAs(t, name, "")
	}
	t.pending = append(t.pending, directive{"fields", ""})
	fmt.Fprintf(b.source, "func (u *%s) UnmarshalJSON(data []byte) error {\ntype plain %[1]s\nreturn json.Unmarshal(data, (*plain)(u))\n}\n", name)
	return b.declareAs(t, name, "")
}

// counted may bound how many properties a struct holds.
func (b *builder) counted(t *Type) *Type {
	if b.chance(70) {
		return t
	}
	required := 0
	for _, p := range t.Def.Properties {
		if p.Required {
			required++
		}
	}
	return b.sized(t, "Properties", required+b.IntN(len(t.Def.Properties)-required+1))
}

// namedStruct declares a struct that its own fields may lead back to.
func (b *builder) namedStruct(depth int, marker *field) *Type {
	name := b.fresh("S")
	self := &Type{Kind: Struct, Go: b.qualifier + name, Def: &Def{open: true}}
	b.open = append(b.open, self)
	fields := b.fields(depth, false)
	b.open = b.open[:len(b.open)-1]
	if marker != nil {
		fields = slices.Insert(fields, b.IntN(len(fields)+1), marker)
	}
	t := b.declareAs(b.counted(structOf(fields)), name, "")
	*self.Def, self.Schema, self.Guards = *t.Def, t.Schema, t.Guards
	return self
}

func (b *builder) embeddedStruct(depth int) *Type {
	t := b.declareAs(structOf(b.fields(depth, false)), b.fresh("E"), "")
	b.embeddable = append(b.embeddable, t)
	return t
}

// rivals returns a struct whose embedded structs compete for two names, tagged and not.
func (b *builder) rivals(depth int) *Type {
	var fields []*field
	for _, name := range []string{"ID", "Name"} {
		if f := b.field(0); b.chance(80 - 30*depth) {
			if f.name = name; b.chance(50) {
				f.goName, f.name = name, ""
			}
			fields = append(fields, f)
		}
	}
	for range depth {
		t := b.define(b.rivals(depth - 1))
		fields = append(fields, &field{goName: t.Go, t: pick(b.Rand, t, t, pointerTo(t)), embedded: true})
	}
	return structOf(fields)
}

// generic returns an instance of a generic struct, which may have others.
func (b *builder) generic(depth int) *Type {
	if len(b.generics) == 0 || b.chance(30) {
		name, common := b.fresh("G"), b.fields(0, true)
		instance := func(arg *Type) *Type {
			return structOf(append(slices.Clone(common),
				&field{goName: "Value", name: "value", t: arg},
				&field{goName: "Next", name: "next", t: pointerTo(arg), options: []string{"omitempty"}},
				&field{goName: "Index", name: "index", t: mapOf(anyString(), arg), options: []string{"omitzero"}}))
		}
		guards, directives := b.guard(name, generic)
		b.declare(name+"[V any]", instance(&Type{Go: "V"}).Go, directives)
		b.generics = append(b.generics, func(arg *Type) *Type {
			t := instance(arg)
			t.Go, t.literal, t.Guards = b.qualifier+name+"["+arg.Go+"]", false, guards
			return t
		})
	}
	instance := pick(b.Rand, b.generics...)
	if b.chance(10) { // To Go, these twins are one type, whatever their aliases' keywords.
		twin := func() *field {
			return b.newField(instance(b.declareAs(b.stringRules(anyString()), b.fresh("T"), "= ")))
		}
		return structOf([]*field{twin(), twin()})
	}
	return instance(b.settle(b.anyType(depth)))
}

// repetitive returns a struct whose schema would be too large with every type inline.
func (b *builder) repetitive() *Type {
	t := b.namedStruct(0, nil)
	for range 5 {
		fields := b.fields(0, true)
		for range 4 {
			f := b.newField(t)
			f.options, fields = []string{"omitempty"}, append(fields, f)
		}
		t = b.define(b.counted(structOf(fields)))
	}
	return t
}

// wide returns a struct with more properties than a machine word has bits.
func (b *builder) wide() *Type {
	var fields []*field
	for range 70 {
		fields = append(fields, b.field(0))
	}
	return b.define(structOf(fields))
}

// fields returns the fields of a struct. Unless flat, they embed structs and draw names from a small stock, so that some shadow others.
func (b *builder) fields(depth int, flat bool) (fields []*field) {
	taken := map[string]bool{}
	for range b.IntN(4) + min(depth, 2) {
		var f *field
		switch n := b.IntN(100); {
		case n < 15 && !flat && depth > 0:
			f = b.embedding(depth - 1)
		case n < 22 && !flat && len(b.open) > 0:
			f = b.backReference()
		case n < 27:
			f = b.hiddenField()
		default:
			f = b.field(depth)
			if !flat && b.chance(50) {
				f.goName = pick(b.Rand, "ID", "Name", "Size")
			}
			if !flat && b.chance(50) {
				f.name = pick(b.Rand, "", "", "ID", "Name", "name", "size", "a/b~c", "two words", "größe", "$ref", "<x>")
			}
		}
		if !taken["."+f.goName] && !taken[f.property()] {
			taken["."+f.goName], taken[f.property()] = true, true
			fields = append(fields, f)
		}
	}
	return fields
}

func (b *builder) newField(t *Type) *field {
	return &field{goName: b.fresh("F"), name: b.fresh("p"), t: t}
}

func (b *builder) hiddenField() *field {
	f := b.newField(integer("int", 64, true))
	switch f.hidden = true; {
	case b.chance(40) && !b.plain:
		f.extra = []directive{{"omit", ""}}
	case b.chance(50) && b.qualifier == "":
		f.goName, f.name = b.fresh("private"), ""
	default:
		f.name = "-"
	}
	return f
}

func (b *builder) embedding(depth int) *field {
	var t *Type
	switch n := b.IntN(100); {
	case b.guarded && b.chance(25): // It is a property, whose Validate method is promoted.
		t = b.define(pick(b.Rand, anyString(), sliceOf(b.name(anyString())), mapOf(anyString(), b.name(boolean()))))
		return &field{goName: strings.TrimPrefix(t.Go, "other."), name: b.fresh("p"), t: t, embedded: true}
	case n < 15 && b.qualifier == "":
		t = b.declareAs(structOf(b.fields(0, true)), b.fresh("e"), "")
		return &field{goName: t.Go, t: t, embedded: true}
	case n < 45 && len(b.embeddable) > 0:
		t = pick(b.Rand, b.embeddable...)
	default:
		t = b.embeddedStruct(depth)
	}
	f := &field{goName: strings.TrimPrefix(t.Go, "other."), t: t, embedded: true}
	if b.chance(35) {
		f.t = pointerTo(t)
	}
	if b.chance(15) {
		f.name = b.fresh("p")
	}
	return f
}

// backReference returns a field that leads to a type that is still being made, and that a value can do without.
func (b *builder) backReference() *field {
	target := pick(b.Rand, b.open...)
	return b.newField(pick(b.Rand, pointerTo(target), sliceOf(target), mapOf(anyString(), pointerTo(target))))
}

func (b *builder) field(depth int) *field {
	t := b.anyType(depth)
	f := b.newField(t)
	for _, d := range t.pending {
		// The generator reads no tags in a struct that no tool reaches, so it would judge an example by the decoy.
		if (strings.HasPrefix(d.name, "m") || strings.HasPrefix(d.name, "exclusive")) && b.chance(15) && !t.decoyed {
			f.tags = append(f.tags, d.name+"="+d.argument)
		} else {
			f.extra = append(f.extra, d)
		}
	}
	if t.quotable && b.chance(35) {
		f.t, f.options = quoted(t), []string{"string"}
	} else if (t.Kind == Slice || t.Kind == Time || t.Kind == Struct) && b.chance(5) {
		f.options = []string{"string"} // It has no effect on these.
	}
	for _, option := range []string{"omitempty", "omitzero"} {
		if b.chance(20) {
			f.options = append(f.options, option)
		}
	}
	if b.secrets && b.chance(12) {
		f.extra = append(f.extra, directive{"secret", ""})
	}
	canBeNil := slices.Contains([]Kind{Pointer, SQLNull, Slice, Map, Bytes, Any, Union}, t.Kind) || t.Go == "json.RawMessage" || t.Go == "*fixture.Series"
	if canBeNil && b.chance(25) {
		f.extra = append(f.extra, directive{"nullable", ""})
	}
	switch n := b.IntN(100); {
	case n < 8:
		f.extra = append(f.extra, directive{"optional", ""})
	case n < 16:
		f.extra = append(f.extra, directive{"required", ""})
	case n < 22 && f.has("nullable") && !b.plain:
		f.extra = append(f.extra, directive{"default", "null"})
	case n < 36 && !b.plain:
		b.addValue(f, "default")
	case n < 42:
		b.addValue(f, "example")
	}
	return f
}

// addValue gives f a default or an example, if one is easy to find.
func (b *builder) addValue(f *field, name string) {
	finished := true
	f.t.Walk(map[*Type]bool{}, func(t *Type) { finished = finished && (t.Def == nil || !t.Def.open) })
	if !finished || b.guarded && f.t.holds(Opaque) { // Its schema would not be that of its field.
		return
	}
	value := (&Sampler{Rand: b.Rand}).Value(f.t)
	// A null member may mean absent, which the validator does not know.
	if schema, err := Compile(f.t.Expected()); err == nil && Validate(schema, value) == nil && !strings.Contains(value, ":null") {
		f.extra = append(f.extra, directive{name, value})
	}
}
