// Package format1 is frozen: its generated file, saved schema and pending approval
// are those of the first release, and every later one must work with them. Change nothing here.
//
//tool:codec parseCents formatCents
package format1

import (
	"context"
	"database/sql"
	"encoding/json"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Cents travels as a string, through a codec.
type Cents struct{ n int }

func parseCents(text string) (Cents, error) {
	n, err := strconv.Atoi(text)
	return Cents{n}, err
}

func formatCents(c Cents) string { return strconv.Itoa(c.n) }

// How urgent it is.
//
//tool:enum
type Level int

// The levels.
const (
	LevelLow Level = iota
	LevelHigh
)

// A figure.
//
//tool:oneOf Circle Square
//tool:discriminator kind
type Shape interface{ shape() }

// A round figure.
type Circle struct {
	//tool:exclusiveMinimum 0
	//tool:exclusiveMaximum 100
	Radius float64 `json:"radius"`
}

// A figure with corners.
type Square struct {
	Side float32 `json:"side"`
}

func (Circle) shape() {}
func (Square) shape() {}

// A name, a number or a figure.
//
//tool:oneOf string int Circle Square
type Ref any

// A tree of names.
type Tree map[string]Tree

// Page is embedded by pointer.
type Page struct {
	Cursor string `json:"cursor"`
}

// All reaches every function that generated code calls.
type All struct {
	*Page
	//tool:pattern ^\d{4}$
	Code string `json:"code"`
	//tool:format email
	//tool:minLength 3
	//tool:maxLength 50
	Email *string `json:"email"`
	//tool:default 20
	//tool:minimum 5
	//tool:maximum 100
	//tool:multipleOf 5
	Limit uint8 `json:"limit"`
	//tool:nullable
	Flag  *bool `json:"flag"`
	Level Level `json:"level"`
	//tool:enum 1 2
	Big    int64       `json:"big,string"`
	Number json.Number `json:"number"`
	Bytes  []byte      `json:"bytes"`
	At     time.Time   `json:"at"`
	//tool:format date
	Day   time.Time       `json:"day"`
	Wait  time.Duration   `json:"wait"`
	Link  url.URL         `json:"link"`
	Addr  netip.Addr      `json:"addr,omitzero"`
	Nick  sql.NullString  `json:"nick"`
	Price Cents           `json:"price"`
	Raw   json.RawMessage `json:"raw"`
	//tool:type integer
	Count json.RawMessage `json:"count"`
	//tool:type string number boolean array object
	Extra any `json:"extra"`
	//tool:uniqueItems
	//tool:minItems 1
	Shapes []Shape `json:"shapes"`
	Refs   [2]Ref  `json:"refs"`
	//tool:maxProperties 3
	ByID map[int]string `json:"by_id"`
	Tree Tree           `json:"tree"`
	//tool:minProperties 1
	Where struct {
		City string `json:"city,omitempty"`
	} `json:"where"`
}

// Returns its arguments, once they have been checked.
//
//tool:name echo
//tool:title Echo
//tool:alias repeat
//tool:readOnly
//tool:openWorld false
//tool:timeout 30s
func Echo(all All) All { return all }

// Draws a chart of this month, as an image.
//
//tool:name chart
func Chart() tool.Content { return tool.Content{tool.Image("image/png", []byte{1})} }

// Bank is a receiver.
type Bank struct{}

// Pays money back to the current customer.
//
//tool:name refund
//tool:approval
//tool:scope finance
//tool:param cents How much to pay.
//tool:inject customer tool.Principal
//tool:example {"cents": 5}
func (Bank) Refund(_ context.Context, customer string, cents int) (string, error) {
	return "paid " + strconv.Itoa(cents) + " to " + customer, nil
}
