package resolve

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/wire"
)

// The fields of protobuf messages, which are read from the struct tags that protoc-gen-go writes.

// declarer returns the struct that declares a field which owner has or promotes.
func (m *member) declarer(owner types.Type) types.Type {
	if len(m.via) > 0 {
		return model.Pointee(m.via[len(m.via)-1].Type())
	}
	return owner
}

// isMessageState reports whether a field is the one that protoc-gen-go starts each message with.
func isMessageState(field *types.Var) bool {
	return isNamed(field.Type(), "google.golang.org/protobuf/internal/impl", "MessageState")
}

// addMessageMember is addMember for a field that a message declares.
func (r *typeResolver) addMessageMember(def *model.Def, owner, message types.Type, m *member, selected selection) {
	defer r.setInMessage(true)()
	switch tag := reflect.StructTag(m.tag); {
	case isOpaqueField(m.Var):
		r.refuseOpaqueAPI(message)
	case m.Name() == "extensionFields":
		r.warnOfProtobuf(message, "can have extensions, which are neither offered nor written", "copy those that matter into a type of your own")
	case m.isHidden():
		r.addProtoField(def, owner, message, m, selected)
	case tag.Get("protobuf_oneof") != "":
		r.addOneof(def, owner, message, m, selected)
	case tag.Get("protobuf") != "" && m.name != "": // A field that is shadowed has no name.
		r.addProtoField(def, owner, message, m, selected)
	}
}

// addProtoField returns nil for a field that is hidden or not selected.
func (r *typeResolver) addProtoField(def *model.Def, owner, message types.Type, m *member, selected selection) *model.Field {
	options, proto := strings.Split(reflect.StructTag(m.tag).Get("protobuf"), ","), &model.ProtoField{}
	if end := slices.IndexFunc(options, func(option string) bool { return strings.HasPrefix(option, "def=") }); end >= 0 {
		options = options[:end] // A default may hold commas.
	}
	var jsonName string
	for _, option := range options {
		if name, ok := strings.CutPrefix(option, "name="); ok {
			m.name, jsonName = name, name // The tag has json= only where the two differ.
		} else if name, ok := strings.CutPrefix(option, "json="); ok {
			jsonName = name
		}
	}
	if options[0] == "group" {
		m.name = delimitedName(m, message, jsonName)
	}
	if !wire.SameName(jsonName, m.name) {
		proto.JSONName = jsonName
	}
	proto.Presence = !slices.Contains(options, "rep") && (!slices.Contains(options, "proto3") || slices.Contains(options, "oneof"))
	m.options = []string{"omitempty"}
	before := len(def.Fields)
	r.addMember(def, owner, m, selected)
	if len(def.Fields) == before {
		return nil
	}
	f := def.Fields[before]
	f.Proto = proto
	f.Required = f.Required || slices.Contains(options, "req") && r.direction == arguments &&
		!m.directives.Has(directive.Default) && !m.directives.Has(directive.Optional)
	// protojson leaves a nil message out, or where it cannot, writes an empty one.
	for t := f.Type; t != nil; t = t.Elem {
		t.NeverNull = t.NeverNull || t.Kind == model.Pointer && !f.Nullable
	}
	return f
}

// delimitedName returns the name of a field of message that is encoded as a group. Its tag has its type's name
// in place of its own, which protojson too uses only if the field is declared as a group of proto2 is.
func delimitedName(m *member, message types.Type, jsonName string) string {
	name, _, _ := strings.Cut(reflect.StructTag(m.tag).Get("json"), ",")
	if name == "" { // A member of a oneof has no json tag.
		name = protoFieldName(m.Name(), jsonName)
	}
	outer, inner := declaredName(types.Unalias(message)), declaredName(innermost(m.Type()))
	if name == strings.ToLower(m.name) && inner != nil && inner.Pkg() == outer.Pkg() && strings.EqualFold(inner.Name(), outer.Name()+"_"+m.name) {
		return m.name
	}
	return name
}

var wordStart = regexp.MustCompile(`([^_])([A-Z])`)

// protoFieldName returns the name in lower case that protoc-gen-go makes a Go name from.
func protoFieldName(goName, jsonName string) string {
	goName = strings.TrimRight(goName, "_") // That is added where a name would clash.
	if strings.ToLower(goName) == jsonName {
		return jsonName
	}
	for wordStart.MatchString(goName) {
		goName = wordStart.ReplaceAllString(goName, "${1}_$2")
	}
	return strings.ToLower(goName)
}

// addOneof adds a property for each member of a oneof. Each is the one field of a struct that has the oneof's method.
func (r *typeResolver) addOneof(def *model.Def, owner, message types.Type, oneof *member, selected selection) {
	r.refuseDirectives(oneof, oneof.directives.Without(directive.Nolint, directive.Secret), "a oneof is not a property, though each of its members is",
		"give it to a member, as in //tool:field pb.Message_Member.Member; check in the tool that one was sent")
	name := reflect.StructTag(oneof.tag).Get("protobuf_oneof")
	for _, embedded := range slices.Backward(oneof.via) { // Two embedded messages may use one name.
		name = embedded.Name() + "." + name
	}
	selector, pointers := r.selector(owner, oneof)
	iface, _ := oneof.Type().Underlying().(*types.Interface)
	for _, wrapper := range r.Implementations(declaredName(oneof.Type()).Pkg(), iface) {
		s, _ := wrapper.Type().Underlying().(*types.Struct)
		if !model.Visible(wrapper, r.Types) {
			r.unsupported(wrapper.Type(), "is a member of a oneof that this package cannot name", "declare the tool where it can import that package")
			continue
		}
		m := r.flatten(s)[0]
		m.secret = m.secret || oneof.secret
		if m.typeInjection != nil {
			r.cannotInject(m.Type())
		}
		for _, d := range m.directives.Only(directive.Inject, directive.Default, directive.Required) {
			r.report.Addf(d.Pos, diag.MisplacedDirective, "//tool:%s is not allowed on a member of a oneof", d.Name).Hintf("check it in the tool")
		}
		leave := r.enter(m.Name(), m.pos)
		if f := r.addProtoField(def, wrapper.Type(), message, m, selected); f != nil {
			f.Proto.Oneof, f.Proto.OneofSelector, f.Proto.Wrapper = name, selector, wrapper.Type()
			f.Embedded = pointers
		}
		leave()
	}
}

// isOpaqueField reports whether a field is of a message that was generated with the opaque API.
func isOpaqueField(field *types.Var) bool { return strings.HasPrefix(field.Name(), "xxx_hidden_") }

func (r *typeResolver) refuseOpaqueAPI(message types.Type) *model.Type {
	return r.unsupported(message, "was generated with protobuf's opaque API, which hides its fields",
		"generate it with the open or hybrid API, or give it a JSON representation with //tool:codec")
}

// checkOneofNames refuses a member of an embedded message's oneof that has the name of another property.
func (r *typeResolver) checkOneofNames(def *model.Def) {
	for _, f := range def.Fields {
		if f.Oneof() != "" && slices.ContainsFunc(def.Fields, func(other *model.Field) bool { return other != f && other.Name == f.Name }) {
			r.report.Addf(r.at, diag.DuplicateName, "%s has two properties %q, and one is a member of a oneof", r.spell(def.Go), f.Name).
				Hintf("rename the other, or give the embedded message a name with a json tag")
		}
	}
}
