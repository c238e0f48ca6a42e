package resolve

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
	"github.com/toolgen/toolgen/internal/wire"
)

// Messages and enums of protoc-gen-go, as protojson has them. All is read from their struct tags and generated declarations.

func hasMethodNamed(t types.Type, name string) bool {
	_, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return len(index) == 1 // A struct that embeds a message is not one.
}

func isMessage(t types.Type) bool {
	_, isStruct := t.Underlying().(*types.Struct)
	return isStruct && hasMethodNamed(t, "ProtoReflect")
}

func isProtoEnum(t types.Type) bool {
	return t.Underlying() == types.Typ[types.Int32] && hasMethodNamed(t, "EnumDescriptor") && hasMethodNamed(t, "Number")
}

// protobufType returns nil for a type that a protobuf directive does not change.
func (r *typeResolver) protobufType(spelt types.Type, layers []layer, u use) *model.Type {
	goType := types.Unalias(spelt)
	if !r.protobuf {
		if isMessage(goType) && r.marshalerKind(goType, r.direction, false) == model.Invalid {
			r.warnOfProtobuf(goType, "is a protobuf message, and is encoded as encoding/json would and not as protojson does",
				"put //tool:protobuf on the package clause")
		}
		return nil
	}
	switch row := wellknown.LookupProtobuf(goType); {
	case row != nil && row.Field == "":
		return r.wellKnownScalar(row.Scalar, goType, u)
	case row != nil:
		field, _, _ := types.LookupFieldOrMethod(goType, true, nil, row.Field)
		defer r.setInMessage(true)()
		return &model.Type{Kind: model.Nullable, Go: goType, ValueField: row.Field, NeverNull: true, Elem: r.typeOf(field.Type(), u)}
	case wellknown.IsProtobufAny(goType):
		return r.unsupported(spelt, "holds a message whose type is known only at run time",
			"leave it out with //tool:field TYPE.FIELD omit or //tool:resultFields, or give it a JSON representation with //tool:codec")
	case isMessage(goType):
		s, _ := goType.Underlying().(*types.Struct)
		return r.structure(spelt, s, layers, u)
	case isProtoEnum(goType):
		return r.protoEnum(goType, u)
	case r.inMessage:
		return r.protoScalar(goType, u)
	}
	return nil
}

func (r *typeResolver) setInMessage(in bool) (restore func()) {
	was := r.inMessage
	r.inMessage = in
	return func() { r.inMessage = was }
}

// warnOfProtobuf warns once for each tool, whose nolint silences it.
func (r *typeResolver) warnOfProtobuf(t types.Type, why, hint string) {
	if !r.isTrial && !slices.Contains(r.toolNolint, diag.ProtobufMessage) && r.isNew(token.Position{}, r.path[0]+hint) {
		r.report.Addf(r.at, diag.ProtobufMessage, "%s: %s %s", strings.Join(r.path, " → "), r.spell(t), why).Hintf("%s", hint)
	}
}

func (r *typeResolver) protoScalar(goType types.Type, u use) *model.Type {
	switch {
	case goType == types.Typ[types.Float32]:
		return r.wellKnownScalar(wellknown.ProtoFloat32, goType, u)
	case goType == types.Typ[types.Float64]:
		return r.wellKnownScalar(wellknown.ProtoFloat64, goType, u)
	case types.Identical(goType, types.NewSlice(types.Typ[types.Byte])):
		return r.wellKnownScalar(wellknown.ProtoBytes, goType, u)
	case goType == types.Typ[types.Bool] && u.key:
		return r.quoted(&model.Type{Kind: model.Bool, Go: goType})
	case goType == types.Typ[types.Int64] || goType == types.Typ[types.Uint64]:
		// A schema can state bounds only on a number, which protojson reads too.
		t := r.constrain(&model.Type{Kind: model.Int, Go: goType}, u.keywords)
		if r.direction == arguments && t.Rules.Has(keyword.Numbers) {
			return t
		}
		return r.quoted(t)
	}
	return nil
}

func (r *typeResolver) protoEnum(goType types.Type, u use) *model.Type {
	name := declaredName(goType)
	t := &model.Type{Kind: model.WellKnown, Go: goType, Scalar: wellknown.ProtoEnum, Objects: map[string]types.Object{}}
	for placeholder, suffix := range map[string]string{"names": "_name", "numbers": "_value"} {
		object := r.Lookup(name.Pkg(), r.Decl(name).File, name.Name()+suffix)
		if object == nil || !model.Visible(object, r.Types) {
			return r.unsupported(goType, "is a protobuf enum whose names this package cannot reach", "declare the tool where it can import that package")
		}
		t.Objects[placeholder] = object
	}
	values, constants := r.protoEnumValues(t.Objects["numbers"]), r.Constants(name)
	for i := range values {
		if len(constants) == len(values) { // Both are in the order of the .proto file.
			values[i].Comment = commentOf(r.Decl(constants[i]))
		}
	}
	t.Rules.Enum, t.RulesName = values, name.Name()
	if d := u.keywords.Get(directive.Enum); d != nil && len(d.Words) > 0 {
		all := t.Rules.EnumTexts()
		for _, word := range d.Words {
			if !slices.Contains(all, word.Text) {
				r.report.Addf(word.Pos, diag.KeywordMisfit, "the enum value %q does not fit %s", word.Text, r.spell(goType)).
					Hintf("write some of %s", strings.Join(all, " "))
			}
		}
		t.RulesName = ""
		t.Rules.Enum = slices.DeleteFunc(values, func(v model.EnumValue) bool { return !slices.Contains(d.Texts(), v.Text) })
	}
	return r.constrain(t, u.keywords.Without(directive.Enum))
}

// protoEnumValues reads the keys of an enum's map of numbers. Its constants will not do, as their prefixes vary.
func (r *typeResolver) protoEnumValues(numbers types.Object) (values []model.EnumValue) {
	ast.Inspect(r.Decl(numbers).File.AST, func(node ast.Node) bool {
		spec, ok := node.(*ast.ValueSpec)
		if ok && spec.Names[0].Name == numbers.Name() {
			for inner := range ast.Preorder(spec) {
				if key, ok := inner.(*ast.BasicLit); ok && key.Kind == token.STRING {
					text, _ := strconv.Unquote(key.Value)
					values = append(values, model.EnumValue{Text: text})
				}
			}
		}
		return !ok && values == nil
	})
	return values
}

// addMessageFields is the body of structure, for a message.
func (r *typeResolver) addMessageFields(def *model.Def, owner types.Type, s *types.Struct, selected selection) {
	for _, m := range r.flatten(s) {
		leave := r.enter(m.Name(), m.pos)
		switch tag := reflect.StructTag(m.tag); {
		case m.Name() == "extensionFields":
			r.warnOfProtobuf(owner, "can have extensions, which are neither offered nor written", "copy those that matter into a type of your own")
		case tag.Get("protobuf_oneof") != "" && !m.isHidden():
			r.addOneof(def, m, tag.Get("protobuf_oneof"), selected)
		case tag.Get("protobuf") != "" || m.isHidden():
			r.addProtoField(def, owner, m, selected)
		}
		leave()
	}
}

// addProtoField returns nil for a field that is hidden or not selected.
func (r *typeResolver) addProtoField(def *model.Def, owner types.Type, m *member, selected selection) *model.Field {
	options, proto := strings.Split(reflect.StructTag(m.tag).Get("protobuf"), ","), &model.ProtoField{}
	if end := slices.IndexFunc(options, func(option string) bool { return strings.HasPrefix(option, "def=") }); end >= 0 {
		options = options[:end] // A default may hold commas.
	}
	for _, option := range options {
		if name, ok := strings.CutPrefix(option, "name="); ok {
			m.name = name
		} else if name, ok := strings.CutPrefix(option, "json="); ok && !wire.SameName(name, m.name) {
			proto.JSONName = name
		}
	}
	proto.Presence = !slices.Contains(options, "rep") && (!slices.Contains(options, "proto3") || slices.Contains(options, "oneof"))
	m.options = []string{"omitempty"}
	before := len(def.Fields)
	if r.addMember(def, owner, m, selected); len(def.Fields) == before {
		return nil
	}
	f := def.Fields[before]
	f.Proto = proto
	f.Required = f.Required || slices.Contains(options, "req") && r.direction == arguments && !m.directives.Has(directive.Default)
	// protojson leaves a nil message out, or where it cannot, writes an empty one.
	for t := f.Type; t != nil; t = t.Elem {
		t.NeverNull = t.NeverNull || t.Kind == model.Pointer && !f.Nullable
	}
	if value := f.Type.Wire(); value.Kind == model.WellKnown && (value.JSONTypes() == nil || value.Is("null")) {
		f.ReadsNull = true
	}
	return f
}

// addOneof adds a property for each member of a oneof. Each is the one field of a struct that has the oneof's method.
func (r *typeResolver) addOneof(def *model.Def, oneof *member, name string, selected selection) {
	iface, _ := oneof.Type().Underlying().(*types.Interface)
	for _, wrapper := range r.Implementations(declaredName(oneof.Type()).Pkg(), iface) {
		s, _ := wrapper.Type().Underlying().(*types.Struct)
		if !model.Visible(wrapper, r.Types) {
			r.unsupported(wrapper.Type(), "is a member of a oneof that this package cannot name", "declare the tool where it can import that package")
			continue
		}
		m := r.flatten(s)[0]
		for _, d := range m.directives.Only(directive.Inject, directive.Default, directive.Required) {
			r.report.Addf(d.Pos, diag.MisplacedDirective, "//tool:%s is not allowed on a member of a oneof", d.Name).Hintf("check it in the tool")
		}
		leave := r.enter(m.Name(), m.pos)
		if f := r.addProtoField(def, wrapper.Type(), m, selected); f != nil {
			f.Proto.Oneof, f.Proto.OneofSelector, f.Proto.Wrapper = name, oneof.Name(), wrapper.Type()
		}
		leave()
	}
}

// hasHiddenFields reports whether a message was generated with the opaque API.
func hasHiddenFields(s *types.Struct) bool {
	return slices.ContainsFunc(slices.Collect(s.Fields()), func(field *types.Var) bool { return strings.HasPrefix(field.Name(), "xxx_hidden_") })
}
