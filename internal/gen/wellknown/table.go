package wellknown

import (
	"encoding/json"
	"net/url"
	"time"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// The scalars.
var (
	dateTime = &Scalar{
		Name: "time.Time", JSONType: "string", Format: "date-time", FormatInResults: true, Plain: true, Standard: true,
		Formats: map[string]*Scalar{"date": date},
		Read:    "$r.Time($p, $rules)", Write: "$w.Time($v)",
		Check: func(r *codec.Reader, rules Rules) { r.Time(new(time.Time), rules.String) },
	}
	date = &Scalar{
		Name: "date", JSONType: "string", Format: "date", FormatInResults: true, Plain: true,
		Read: "$r.Date($p, $rules)", Write: "$w.Date($v)",
		Check: func(r *codec.Reader, rules Rules) { r.Date(new(time.Time), rules.String) },
	}
	duration = &Scalar{
		Name: "time.Duration", JSONType: "string", Pattern: wire.DurationPattern, Plain: true,
		Read: "$r.Duration($p, $rules)", Write: "$w.String($v.String())",
		Check: func(r *codec.Reader, rules Rules) { r.Duration(new(time.Duration), rules.String) },
	}
	uri = &Scalar{
		Name: "url.URL", JSONType: "string", Format: "uri", // A URL in a result may be relative.
		Read: "${codec.URL}($r, $p, $rules, ${net/url.Parse})", Write: "$w.String($v.String())",
		Check: func(r *codec.Reader, rules Rules) { codec.URL(r, new(url.URL), rules.String, url.Parse) },
	}
	uuid = &Scalar{
		Name: "uuid.UUID", JSONType: "string", Format: "uuid", FormatInResults: true, Standard: true, Since: 2,
		Read: "$r.UUID((*[16]byte)($p), $rules)", Write: "$w.UUID($v)",
		Check: func(r *codec.Reader, rules Rules) { r.UUID(new([16]byte), rules.String) },
	}
	// JXRaw is jx.Raw, in which ogen keeps a value that may be any JSON.
	JXRaw = &Scalar{
		Name: "jx.Raw", Since: 2,
		Read:  "$r.JSON((*${encoding/json.RawMessage})($p), func() { $r.Skip(${codec.AnyType}) })",
		Write: "$w.JSON(${encoding/json.RawMessage}($v), ${codec.AnyType})",
		Check: func(r *codec.Reader, _ Rules) { r.Skip(codec.AnyType) },
	}
	// Number is json.Number, which encoding/json also takes as a map key and under ",string".
	Number = &Scalar{
		Name: "json.Number", JSONType: "number", Standard: true,
		Read: "${codec.NumberText}($r, $p, $rules)", Write: "$w.Number(string($v))",
		Check: func(r *codec.Reader, rules Rules) { codec.NumberText(r, new(json.Number), rules.Number) },
	}
)

const asPointer = "as a pointer to the value"

// Table lists the well-known types.
var Table = []Type{
	{"time", "Time", dateTime, "", "string, `format: date-time`. With `//tool:format date`, a date at midnight UTC"},
	{"time", "Duration", duration, "", "string such as `\"1m30s\"`; never a bare number"},
	{"net/url", "URL", uri, "", "string, `format: uri`"},
	{"encoding/json", "Number", Number, "", "number, with its digits as written"},
	{"uuid", "UUID", uuid, "", "string, `format: uuid`. This is the standard library's, since Go 1.27"},

	{"database/sql", "Null", nil, "V", asPointer},
	{"database/sql", "NullBool", nil, "Bool", asPointer},
	{"database/sql", "NullByte", nil, "Byte", asPointer},
	{"database/sql", "NullFloat64", nil, "Float64", asPointer},
	{"database/sql", "NullInt16", nil, "Int16", asPointer},
	{"database/sql", "NullInt32", nil, "Int32", asPointer},
	{"database/sql", "NullInt64", nil, "Int64", asPointer},
	{"database/sql", "NullString", nil, "String", asPointer},
	{"database/sql", "NullTime", nil, "Time", asPointer},

	{pgtype, "Bool", nil, "Bool", asPointer},
	{pgtype, "Float4", nil, "Float32", asPointer},
	{pgtype, "Float8", nil, "Float64", asPointer},
	{pgtype, "Int2", nil, "Int16", asPointer},
	{pgtype, "Int4", nil, "Int32", asPointer},
	{pgtype, "Int8", nil, "Int64", asPointer},
	{pgtype, "Text", nil, "String", asPointer},
	{pgtype, "Uint32", nil, "Uint32", asPointer},
	{pgtype, "UUID", pgUUID, "Bytes", "as a pointer to a string, `format: uuid`"},
	{pgtype, "Numeric", pgNumeric, Itself, "as a pointer to a number, with every digit kept. A result may be `\"NaN\"`, `\"Infinity\"` or `\"-Infinity\"`"},
	{pgtype, "Date", pgDate, Itself, "as a pointer to a date." + orInfinity},
	{pgtype, "Timestamptz", pgTimestamptz, Itself, "as a pointer to a `time.Time`." + orInfinity},
	{pgtype, "Timestamp", pgTimestamp, Itself, "as `Timestamptz`. An argument is converted to UTC, since the column would drop its offset"},
}
