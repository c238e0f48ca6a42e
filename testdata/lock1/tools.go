// Package lock1 is the source of the frozen sample of the lock file's version 1. Never change either.
//
//tool:codec parseCents formatCents
package lock1

import (
	"context"
	"encoding/json"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

type Cents int64

func parseCents(text string) (Cents, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	return Cents(n), err
}

func formatCents(c Cents) string { return strconv.FormatInt(int64(c), 10) }

//tool:enum
type State int

const (
	StateDue State = iota
	StatePaid
)

//tool:oneOf Card Account
//tool:discriminator kind
type Method any

type Card struct {
	//tool:pattern ^[0-9]{4}$
	Last string `json:"last four"`
}

type Account struct {
	Number uint64 `json:"number,string"`
}

type Line struct {
	Price Cents   `json:"price"`
	Share float32 `json:"share"`
	Parts []Line  `json:"parts,omitempty"`
}

type Request struct {
	//tool:inject tool.Principal
	Customer string `json:"customer"`
	// Whether only to show what would happen.
	//tool:default true
	//tool:nullable
	DryRun *bool `json:"dry_run"`
	//tool:minItems 1
	Lines  []Line        `json:"lines"`
	To     Method        `json:"to"`
	At     time.Time     `json:"at"`
	Within time.Duration `json:"within"`
	Notify url.URL       `json:"notify"`
	From   netip.Addr    `json:"from"`
	Scan   []byte        `json:"scan"`
	Notes  map[int16]any `json:"notes"`
	//tool:enumFrom Tills
	Till  string           `json:"till"`
	Count int64            `json:"count"`
	Extra *json.RawMessage `json:"extra"`
}

func Tills(context.Context) ([]string, error) { return nil, nil }

// What a reviewer decided.
//
//tool:schema verdict
type Verdict struct {
	Score float64 `json:"score"`
}

func (Request) Validate() error { return nil }

type Receipt struct {
	State State      `json:"state"`
	Total Cents      `json:"total"`
	At    *time.Time `json:"at"`
	From  netip.Addr `json:"from"`
	//tool:omit
	Margin int `json:"margin"`
}

// Makes a refund.
//
// It cannot be undone.
//
//tool:name refund
//tool:title Refund
//tool:alias give_back
//tool:scope finance audit
//tool:approval
//tool:destructive
//tool:openWorld false
//tool:timeout 1m30s
//tool:group money
//tool:meta {"ui":{"order":1}}
func Refund(context.Context, Request) Receipt { return Receipt{} }

// Draws the refunds of a month.
//
//tool:name chart
//tool:readOnly
//tool:idempotent
//tool:example {"month":3}
func Chart(month uint8) tool.Content { return nil }
