package tables

import "github.com/jackc/pgx/v5/pgtype"

// Returns a value of the type.
//
//tool:name pgtype_Bool
//tool:example {"v":true}
//tool:meta {"v":1}
func pgtypeBool(v Value[pgtype.Bool]) Value[pgtype.Bool] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Float4
//tool:example {"v":1.5}
//tool:meta {"v":1e39}
func pgtypeFloat4(v Value[pgtype.Float4]) Value[pgtype.Float4] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Float8
//tool:example {"v":1.5}
//tool:meta {"v":1e999}
func pgtypeFloat8(v Value[pgtype.Float8]) Value[pgtype.Float8] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Int2
//tool:example {"v":1}
//tool:meta {"v":40000}
func pgtypeInt2(v Value[pgtype.Int2]) Value[pgtype.Int2] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Int4
//tool:example {"v":1}
//tool:meta {"v":1e10}
func pgtypeInt4(v Value[pgtype.Int4]) Value[pgtype.Int4] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Int8
//tool:example {"v":1}
//tool:meta {"v":1e19}
func pgtypeInt8(v Value[pgtype.Int8]) Value[pgtype.Int8] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Text
//tool:example {"v":"a"}
//tool:meta {"v":true}
func pgtypeText(v Value[pgtype.Text]) Value[pgtype.Text] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Uint32
//tool:example {"v":1}
//tool:meta {"v":-1}
func pgtypeUint32(v Value[pgtype.Uint32]) Value[pgtype.Uint32] { return v }

// Returns a value of the type.
//
//tool:name pgtype_UUID
//tool:example {"v":"123e4567-e89b-12d3-a456-426614174000"}
//tool:meta {"v":"123e4567"}
func pgtypeUUID(v Value[pgtype.UUID]) Value[pgtype.UUID] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Numeric
//tool:example {"v":1.50}
//tool:meta {"v":1e10001}
func pgtypeNumeric(v Value[pgtype.Numeric]) Value[pgtype.Numeric] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Date
//tool:example {"v":"2026-01-31"}
//tool:meta {"v":"infinity"}
func pgtypeDate(v Value[pgtype.Date]) Value[pgtype.Date] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Timestamptz
//tool:example {"v":"2026-01-31T09:30:00+02:00"}
//tool:meta {"v":"soon"}
func pgtypeTimestamptz(v Value[pgtype.Timestamptz]) Value[pgtype.Timestamptz] { return v }

// Returns a value of the type.
//
//tool:name pgtype_Timestamp
//tool:example {"v":"2026-01-31T09:30:00Z"}
//tool:meta {"v":"2026-01-31T09:30:00"}
func pgtypeTimestamp(v Value[pgtype.Timestamp]) Value[pgtype.Timestamp] { return v }
