package wellknown

import (
	"encoding/json"

	"github.com/toolgen/toolgen/runtime/codec"
)

const (
	pgtype     = "github.com/jackc/pgx/v5/pgtype"
	orInfinity = " A result may be `\"infinity\"` or `\"-infinity\"`"
)

// The scalars of pgx. A time in a result has no format, since it may be infinite.
var (
	pgUUID = &Scalar{
		Name: "pgtype.UUID", JSONType: "string", Format: "uuid", FormatInResults: true, Standard: true, Since: 2,
		Read: "$r.UUID($p, $rules)", Write: "$w.UUID($v)",
		Check: func(r *codec.Reader, rules Rules) { r.UUID(new([16]byte), rules.String) },
	}
	pgNumeric = &Scalar{
		Name: "pgtype.Numeric", JSONType: "number", AlsoInResults: "string", Standard: true, Since: 2,
		Read: "$r.Decimal($p, $rules)", Write: "$w.JSON($p, ${codec.TypeNumber}|${codec.TypeString})",
		Check: func(r *codec.Reader, rules Rules) { r.Decimal(new(json.RawMessage), rules.Number) },
	}
	pgDate = &Scalar{
		Name: "pgtype.Date", JSONType: "string", Format: "date", Standard: true, Since: 2,
		Read: "$r.Date(&$v.Time, $rules)", Write: "$w.DateOrInfinity($v.Time, int($v.InfinityModifier))",
		Check: date.Check,
	}
	pgTimestamptz = &Scalar{
		Name: "pgtype.Timestamptz", JSONType: "string", Format: "date-time", Standard: true, Since: 2,
		Read: "$r.Time(&$v.Time, $rules)", Write: "$w.TimeOrInfinity($v.Time, int($v.InfinityModifier))",
		Check: dateTime.Check, Formats: map[string]*Scalar{"date": pgDate},
	}
	pgTimestamp = &Scalar{
		Name: "pgtype.Timestamp", JSONType: "string", Format: "date-time", Since: 2,
		Read: "$r.TimeUTC(&$v.Time, $rules)", Write: pgTimestamptz.Write,
		Check: dateTime.Check, Formats: pgTimestamptz.Formats,
	}
)
