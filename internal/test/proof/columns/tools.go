// Package columns tries toolgen on pgx's pgtype and oapi-codegen's Nullable, against their own JSON methods.
//
//tool:wrapper Optional
package columns

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/oapi-codegen/nullable"
)

// Row has a column of each type that toolgen knows.
//
//tool:nolint missing-description
type Row struct {
	Bool        pgtype.Bool
	Float4      pgtype.Float4
	Float8      pgtype.Float8
	Int2        pgtype.Int2
	Int4        pgtype.Int4
	Int8        pgtype.Int8
	Text        pgtype.Text
	Uint32      pgtype.Uint32
	UUID        pgtype.UUID
	Numeric     pgtype.Numeric
	Date        pgtype.Date
	Timestamptz pgtype.Timestamptz
}

// Extras are the columns whose JSON is not just that of their own methods.
//
//tool:nolint missing-description
type Extras struct {
	Timestamp pgtype.Timestamp `json:",omitempty"`
	//tool:minimum 0
	//tool:default 0.50
	Price pgtype.Numeric
	//tool:format date
	Day pgtype.Timestamptz `json:",omitempty"`
	//tool:type string
	Declared *pgtype.Date               `json:",omitempty"`
	Range    *pgtype.Range[pgtype.Int4] `json:",omitempty"`
}

// Table holds one row.
type Table struct{ Row Row }

// Swap stores a row in the table, and returns the one that was there.
//
//tool:name swap
func (t *Table) Swap(row Row) Row {
	row, t.Row = t.Row, row
	return row
}

// Echo returns the extra columns as they were understood.
//
//tool:name echo
func Echo(e Extras) Extras { return e }

// Optional is a wrapper of the user's own.
type Optional[T any] struct {
	Sent  bool
	Value *T
}

// UnmarshalJSON notes that the property was sent.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	o.Sent = true
	return json.Unmarshal(data, &o.Value)
}

// MarshalJSON writes the value, or null.
func (o Optional[T]) MarshalJSON() ([]byte, error) { return json.Marshal(o.Value) }

// Reminder is sent before a task is due.
type Reminder struct {
	// How long before.
	//tool:default 1h
	Before time.Duration `json:"before"`
	Sender string        `json:"sender"` //tool:omit
}

// Validate refuses a reminder that would come too late.
func (r Reminder) Validate() error {
	if r.Before <= 0 {
		return errors.New("too late")
	}
	return nil
}

// Retry says how often to try again.
type Retry struct {
	// How many times.
	//tool:default 3
	Times int `json:"times"`
	// The seconds between.
	Pause int `json:"pause"`
}

// Patch is what Edit was given.
type Patch struct {
	Reminder nullable.Nullable[Reminder] `json:"reminder,omitempty"`
	Retry    Optional[Retry]             `json:"retry,omitzero"`
}

// Edit changes the settings of a task, and returns those that it was given.
//
//tool:name edit
//tool:param reminder A new reminder, or null for none.
//tool:param retry A new way to retry, or null for none.
func Edit(reminder nullable.Nullable[Reminder], retry Optional[Retry]) Patch {
	return Patch{reminder, retry}
}
