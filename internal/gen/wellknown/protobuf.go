package wellknown

import (
	"go/types"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

const known = "google.golang.org/protobuf/types/known/"

// The scalars that a message's fields have in place of Go's own.
var (
	ProtoFloat32 = protoFloat[float32]("protobuf float", "float64($v), 32")
	ProtoFloat64 = protoFloat[float64]("protobuf double", "$v, 64")
	ProtoBytes   = &Scalar{
		Name: "[]byte", JSONType: "string", Encoding: "base64", Since: 2,
		Read: "${codec.ProtoBytes}($r, $p, $rules)", Write: "${codec.WriteBytes}($w, $v)",
		Check: func(r *codec.Reader, rules Rules) { codec.ProtoBytes(r, new([]byte), rules.String) },
	}
)

func protoFloat[T float32 | float64](name, arguments string) *Scalar {
	return &Scalar{
		Name: name, JSONType: "number", AlsoInResults: "string", Since: 2,
		Read: "${codec.ProtoFloat}($r, $p, $rules)", Write: "$w.ProtoFloat(" + arguments + ")",
		Check: func(r *codec.Reader, rules Rules) { codec.ProtoFloat(r, new(T), rules.Number) },
	}
}

// ProtoEnum is a protobuf enum. $numbers and $names are the two maps that are generated for it.
var ProtoEnum = &Scalar{
	Name: "protobuf enum", JSONType: "string", AlsoInResults: "integer", Since: 2,
	Read: "${codec.ProtoEnum}($r, $p, $rules, $numbers)", Write: "$w.ProtoEnum(int32($v), $names)",
	Check: func(r *codec.Reader, rules Rules) { r.String(rules.String) },
}

var (
	protoTimestamp = &Scalar{
		Name: "protobuf Timestamp", JSONType: "string", Format: "date-time", FormatInResults: true, Since: 2,
		Read: "$r.ProtoTimestamp(&$v.Seconds, &$v.Nanos, $rules)", Write: "$w.ProtoTimestamp($v.Seconds, $v.Nanos)",
		Check: func(r *codec.Reader, rules Rules) { r.ProtoTimestamp(new(int64), new(int32), rules.String) },
	}
	protoDuration = &Scalar{
		Name: "protobuf Duration", JSONType: "string", Pattern: wire.ProtoDurationPattern, Since: 2,
		Read: "$r.ProtoDuration(&$v.Seconds, &$v.Nanos, $rules)", Write: "$w.ProtoDuration($v.Seconds, $v.Nanos)",
		Check: func(r *codec.Reader, rules Rules) { r.ProtoDuration(new(int64), new(int32), rules.String) },
	}
	protoFieldMask = &Scalar{
		Name: "protobuf FieldMask", JSONType: "string", Hint: `Field names joined by commas, such as "title,author.name".`, Since: 2,
		Read: "$r.ProtoFieldMask(&$v.Paths, $rules)", Write: "$w.ProtoFieldMask($v.Paths)",
		Check: func(r *codec.Reader, rules Rules) { r.ProtoFieldMask(new([]string), rules.String) },
	}
	protoNull = &Scalar{
		Name: "protobuf NullValue", JSONType: "null", Since: 2,
		Read: "_ = $p\n$r.Skip(${codec.TypeNull})", Write: "_ = $p\n$w.Null()",
		Check: func(r *codec.Reader, _ Rules) { r.Skip(codec.TypeNull) },
	}
	protoValue  = protoJSON("Value", "", codec.AnyType, "AnyType", "Kind", "GetKind()", "AsInterface")
	protoStruct = protoJSON("Struct", "object", codec.TypeObject, "TypeObject", "Fields", "GetStructValue().GetFields()", "AsMap")
	protoList   = protoJSON("ListValue", "array", codec.TypeArray, "TypeArray", "Values", "GetListValue().GetValues()", "AsSlice")
)

// protoJSON is a message that holds any JSON of one type, in one field. Its own package converts it from and to an any.
func protoJSON(name, jsonType string, types codec.Types, typesName, field, getter, converter string) *Scalar {
	return &Scalar{
		Name: "protobuf " + name, JSONType: jsonType, Since: 2,
		Read:  "$v." + field + " = ${codec.ProtoValue}($r, ${codec." + typesName + "}, ${" + known + "structpb.NewValue})." + getter,
		Write: "$w.Any($v." + converter + "(), ${codec.AnyType}, nil)",
		Check: func(r *codec.Reader, _ Rules) {
			codec.ProtoValue(r, types, func(held any) (*any, error) { return &held, nil })
		},
	}
}

const asItsValue = "as its value"

// Protobuf lists the types that have a form of their own under a protobuf directive. A Field is all that its message holds.
var Protobuf = []Type{
	{Package: known + "timestamppb", Name: "Timestamp", Scalar: protoTimestamp, Meaning: "string, `format: date-time`"},
	{Package: known + "durationpb", Name: "Duration", Scalar: protoDuration, Meaning: "string such as `\"1.5s\"`"},
	{Package: known + "fieldmaskpb", Name: "FieldMask", Scalar: protoFieldMask, Meaning: "string such as `\"title,author.name\"`"},
	{Package: known + "structpb", Name: "Struct", Scalar: protoStruct, Meaning: "any object"},
	{Package: known + "structpb", Name: "ListValue", Scalar: protoList, Meaning: "any array"},
	{Package: known + "structpb", Name: "Value", Scalar: protoValue, Meaning: "any JSON; `null` is a value"},
	{Package: known + "structpb", Name: "NullValue", Scalar: protoNull, Meaning: "`null`"},
	{Package: known + "wrapperspb", Name: "BoolValue", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "BytesValue", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "DoubleValue", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "FloatValue", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "Int32Value", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "Int64Value", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "StringValue", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "UInt32Value", Field: "Value", Meaning: asItsValue},
	{Package: known + "wrapperspb", Name: "UInt64Value", Field: "Value", Meaning: asItsValue},
}

// LookupProtobuf is [Lookup] for the rows of Protobuf.
func LookupProtobuf(t types.Type) *Type { return lookupIn(Protobuf, t) }

// IsProtobufAny reports whether t is google.protobuf.Any.
func IsProtobufAny(t types.Type) bool {
	return lookupIn([]Type{{Package: known + "anypb", Name: "Any"}}, t) != nil
}
