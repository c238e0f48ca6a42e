// Package tables has one tool for each keyword and each well-known type, which its test takes through every stage.
//
// Each tool returns its arguments. Its example is a call that comes back as it was sent, and its meta is one that is refused.
package tables

import (
	"database/sql"
	"encoding/json"
	"net/url"
	"time"
)

// Value is the arguments of a tool for one type.
type Value[T any] struct {
	// The value.
	V T `json:"v"`
}

// Returns a value of the type.
//
//tool:name time_Time
//tool:example {"v":"2026-01-31T09:30:00Z"}
//tool:meta {"v":"soon"}
func timeTime(v Value[time.Time]) Value[time.Time] { return v }

// Returns a value of the type.
//
//tool:name time_Duration
//tool:example {"v":"1m30s"}
//tool:meta {"v":"9999999h"}
func timeDuration(v Value[time.Duration]) Value[time.Duration] { return v }

// Returns a value of the type.
//
//tool:name url_URL
//tool:example {"v":"https://example.com/a"}
//tool:meta {"v":"a b"}
func urlURL(v Value[url.URL]) Value[url.URL] { return v }

// Returns a value of the type.
//
//tool:name json_Number
//tool:example {"v":1.50}
//tool:meta {"v":true}
func jsonNumber(v Value[json.Number]) Value[json.Number] { return v }

// Returns a value of the type.
//
//tool:name sql_Null
//tool:example {"v":1}
//tool:meta {"v":300}
func sqlNull(v Value[sql.Null[int8]]) Value[sql.Null[int8]] { return v }

// Returns a value of the type.
//
//tool:name sql_NullBool
//tool:example {"v":true}
//tool:meta {"v":1}
func sqlNullBool(v Value[sql.NullBool]) Value[sql.NullBool] { return v }

// Returns a value of the type.
//
//tool:name sql_NullByte
//tool:example {"v":1}
//tool:meta {"v":256}
func sqlNullByte(v Value[sql.NullByte]) Value[sql.NullByte] { return v }

// Returns a value of the type.
//
//tool:name sql_NullFloat64
//tool:example {"v":1.5}
//tool:meta {"v":1e999}
func sqlNullFloat64(v Value[sql.NullFloat64]) Value[sql.NullFloat64] { return v }

// Returns a value of the type.
//
//tool:name sql_NullInt16
//tool:example {"v":1}
//tool:meta {"v":40000}
func sqlNullInt16(v Value[sql.NullInt16]) Value[sql.NullInt16] { return v }

// Returns a value of the type.
//
//tool:name sql_NullInt32
//tool:example {"v":1}
//tool:meta {"v":1e10}
func sqlNullInt32(v Value[sql.NullInt32]) Value[sql.NullInt32] { return v }

// Returns a value of the type.
//
//tool:name sql_NullInt64
//tool:example {"v":1}
//tool:meta {"v":1e19}
func sqlNullInt64(v Value[sql.NullInt64]) Value[sql.NullInt64] { return v }

// Returns a value of the type.
//
//tool:name sql_NullString
//tool:example {"v":"a"}
//tool:meta {"v":true}
func sqlNullString(v Value[sql.NullString]) Value[sql.NullString] { return v }

// Returns a value of the type.
//
//tool:name sql_NullTime
//tool:example {"v":"2026-01-31T09:30:00Z"}
//tool:meta {"v":"soon"}
func sqlNullTime(v Value[sql.NullTime]) Value[sql.NullTime] { return v }
