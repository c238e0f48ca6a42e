//tool:protobuf
package tables

import (
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// Returns a value of the type.
//
//tool:name timestamppb_Timestamp
//tool:example {"v":"2026-01-31T09:30:00Z"}
//tool:meta {"v":"0000-01-01T00:00:00Z"}
func timestamppbTimestamp(v Value[*timestamppb.Timestamp]) Value[*timestamppb.Timestamp] { return v }

// Returns a value of the type.
//
//tool:name durationpb_Duration
//tool:example {"v":"1.500s"}
//tool:meta {"v":"1m"}
func durationpbDuration(v Value[*durationpb.Duration]) Value[*durationpb.Duration] { return v }

// Returns a value of the type.
//
//tool:name fieldmaskpb_FieldMask
//tool:example {"v":"a,bC"}
//tool:meta {"v":"a b"}
func fieldmaskpbFieldMask(v Value[*fieldmaskpb.FieldMask]) Value[*fieldmaskpb.FieldMask] { return v }

// Returns a value of the type.
//
//tool:name structpb_Struct
//tool:example {"v":{"a":[1]}}
//tool:meta {"v":[]}
func structpbStruct(v Value[*structpb.Struct]) Value[*structpb.Struct] { return v }

// Returns a value of the type.
//
//tool:name structpb_ListValue
//tool:example {"v":[1,null]}
//tool:meta {"v":{}}
func structpbListValue(v Value[*structpb.ListValue]) Value[*structpb.ListValue] { return v }

// Returns a value of the type.
//
//tool:name structpb_Value
//tool:example {"v":{"a":null}}
//tool:meta {"v":1e999}
func structpbValue(v Value[*structpb.Value]) Value[*structpb.Value] { return v }

// Returns a value of the type.
//
//tool:name structpb_NullValue
//tool:example {"v":null}
//tool:meta {"v":1}
func structpbNullValue(v Value[structpb.NullValue]) Value[structpb.NullValue] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_BoolValue
//tool:example {"v":true}
//tool:meta {"v":1}
func wrapperspbBoolValue(v Value[*wrapperspb.BoolValue]) Value[*wrapperspb.BoolValue] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_BytesValue
//tool:example {"v":"AQID"}
//tool:meta {"v":"A"}
func wrapperspbBytesValue(v Value[*wrapperspb.BytesValue]) Value[*wrapperspb.BytesValue] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_DoubleValue
//tool:example {"v":1.5}
//tool:meta {"v":true}
func wrapperspbDoubleValue(v Value[*wrapperspb.DoubleValue]) Value[*wrapperspb.DoubleValue] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_FloatValue
//tool:example {"v":1.5}
//tool:meta {"v":1e39}
func wrapperspbFloatValue(v Value[*wrapperspb.FloatValue]) Value[*wrapperspb.FloatValue] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_Int32Value
//tool:example {"v":1}
//tool:meta {"v":1e10}
func wrapperspbInt32Value(v Value[*wrapperspb.Int32Value]) Value[*wrapperspb.Int32Value] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_Int64Value
//tool:example {"v":"1"}
//tool:meta {"v":"9223372036854775808"}
func wrapperspbInt64Value(v Value[*wrapperspb.Int64Value]) Value[*wrapperspb.Int64Value] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_StringValue
//tool:example {"v":"a"}
//tool:meta {"v":true}
func wrapperspbStringValue(v Value[*wrapperspb.StringValue]) Value[*wrapperspb.StringValue] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_UInt32Value
//tool:example {"v":1}
//tool:meta {"v":-1}
func wrapperspbUInt32Value(v Value[*wrapperspb.UInt32Value]) Value[*wrapperspb.UInt32Value] { return v }

// Returns a value of the type.
//
//tool:name wrapperspb_UInt64Value
//tool:example {"v":"1"}
//tool:meta {"v":"-1"}
func wrapperspbUInt64Value(v Value[*wrapperspb.UInt64Value]) Value[*wrapperspb.UInt64Value] { return v }
