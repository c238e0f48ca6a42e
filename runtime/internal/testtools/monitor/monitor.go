// Package monitor holds the generated code that the tests of enumFrom and of tool.Schema use.
//
//tool:nolint missing-hints
package monitor

//go:generate go tool toolgen

import (
	"context"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

type sourcesKey struct{}

// WithSources returns a context under which list gives the values of Source.
func WithSources(ctx context.Context, list func() ([]Source, error)) context.Context {
	return context.WithValue(ctx, sourcesKey{}, list)
}

func sources(ctx context.Context) ([]Source, error) {
	return ctx.Value(sourcesKey{}).(func() ([]Source, error))()
}

// Source is a data source.
//
//tool:enumFrom sources
type Source string

// Query names data sources.
type Query struct {
	// The one to ask.
	Source Source `json:"source,omitempty"`
	// Others to compare it with.
	Others []Source `json:"others,omitempty"`
}

// Ask sends a query to one data source, and returns the query as it was read.
//
//tool:name ask
//tool:readOnly
func Ask(q Query) Query { return q }

// Purge returns its query, and needs approval.
//
//tool:name purge
//tool:approval
func Purge(q Query) Query { return q }

// Deadline is a time to answer in.
type Deadline struct {
	// How long there is.
	Within time.Duration `json:"within,omitempty"`
}

// Validate refuses what the schema cannot.
func (d Deadline) Validate() error {
	if d.Within < 0 {
		return tool.Invalid("within", "must not be in the past")
	}
	return nil
}

// Triage says how soon an alert must be answered.
//
//tool:schema triage
type Triage struct {
	Deadline
	// How bad it is.
	//tool:enum low high
	//tool:default low
	Urgency string `json:"urgency"`
	// Springs in Validate.
	Note string `json:"note,omitempty"`
	// How sure the model is.
	Confidence float64 `json:"confidence,omitempty"`
}

// Validate springs Note.
func (t Triage) Validate() error { return testtools.Spring(t.Note) }
