// Package conformance is the suite that every adapter runs: what a call keeps on
// its way from a model, through the real SDK or framework, to a generated tool and back.
//
// Each check observes one row of the table in docs/reference/adapters.md, and [RunAll]
// fails where the adapter's column says anything else, better or worse.
package conformance

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
)

// Adapter is one way to connect a dispatcher to a model.
type Adapter struct {
	Column string          // its heading in the table
	Format provider.Format // the API that the scripted model speaks; for MCP, Converse plays the model

	// CannotPause gives the dispatcher an approver that asks the person.
	CannotPause bool

	// Converse sets the adapter up as the manual says, and carries one conversation
	// to its end. ctx is that of [Conversation.Caller]. An error means that the run was aborted.
	Converse func(ctx context.Context, t *testing.T, c *Conversation) error
}

// RunAll runs every check against the adapter.
func RunAll(t *testing.T, adapter Adapter) { run(t, adapter, checks) }

// Run is only for the tests of released adapters.
func Run(t *testing.T, adapter Adapter) { run(t, adapter, firstChecks) }

func run(t *testing.T, adapter Adapter, checks []check) {
	table := readTable(t)
	for _, check := range checks {
		t.Run(check.row, func(t *testing.T) {
			documented, found := table.cells[cell{check.row, adapter.Column}]
			require.True(t, found, "%s has no such cell in the column %q", tablePage, adapter.Column)
			observed := check.run(newTrial(t, adapter, documented))
			assert.Equal(t, documented, observed, "the column %q of %s", adapter.Column, tablePage)
		})
	}
}
