package model

import (
	"go/types"
)

// ProtoField is what a field of a protobuf message has beyond other fields.
type ProtoField struct {
	JSONName string // protojson's other name for it, if a repair would not find that by itself
	Presence bool   // it is set unless it is nil, even if it is empty

	// For a member of a oneof, whose Selector is from Wrapper:
	Oneof         string
	OneofSelector string     // the message's field, which holds a pointer to a Wrapper
	Wrapper       types.Type // a struct with this one field
}

// Oneof returns the name of the protobuf oneof that the field is in, or "".
func (f *Field) Oneof() string {
	if f.Proto == nil {
		return ""
	}
	return f.Proto.Oneof
}

// IsMessage reports whether t is a message of protoc-gen-go.
func IsMessage(t types.Type) bool {
	_, isStruct := t.Underlying().(*types.Struct)
	return isStruct && DeclaresMethod(t, "ProtoReflect")
}

// IsProtoEnum reports whether t is an enum of protoc-gen-go.
func IsProtoEnum(t types.Type) bool {
	return t.Underlying() == types.Typ[types.Int32] && DeclaresMethod(t, "EnumDescriptor") && DeclaresMethod(t, "Number")
}
