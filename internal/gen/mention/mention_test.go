package mention_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

const source = `package app

type Shop struct{}
type Bank struct{}

type Page struct {
	// At most PageSize times MaxCopies.
	Offset int
	PageSize int 'json:"page_size"'
}

// One step, of StepSize units.
type Step struct {
	StepSize int 'json:"step_size"'
}

type Target struct {
	Page
	// Up to MaxCopies, [Target.MaxCopies] or [Zone]; 最大はMaxCopiesです. See ListServices.
	Copies int 'json:"copies"'
	// Zone, MaxCopiesNow, other.MaxCopies, "MaxCopies", a[Zone], [Zone](b), [time.Time], http://a/MaxCopies, /a/MaxCopies, by=MaxCopies, HiddenField.
	//
	//	MaxCopies: 1
	MaxCopies int 'json:"max_copies"'
	//tool:description Not MaxCopies.
	Zone string 'json:"zone"'
	// MaxCopies sorts by size.
	//tool:enum MaxCopies Age
	Sort string 'json:"sort"'
	Steps []Step
	//tool:omit
	HiddenField int
}

// Takes MaxCopies and PageSize, after [ListServices], [app.Scale], [*Shop.GetOne] or GetOne.
//
//tool:name scale
//tool:deprecated Use ListServices.
func Scale(Target) {}

//tool:name list_services
//tool:description Before [Scale].
func ListServices() {}

// Finds orderID, as Shop.GetOne and [Bank.GetOne] do; GetOne is quick.
//
//tool:name get_order
//tool:param orderID Not orderID.
func (Shop) GetOne(orderID string) {}

//tool:name get_account
func (Bank) GetOne() {}
`

func TestRewrite(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GOWORK", "off")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.test/app\n\ngo 1.26.0\n"), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tools.go"), []byte(strings.ReplaceAll(source, "'", "`")), 0o666))
	tools, findings, err := gen.Definitions(t.Context(), gen.Config{Dir: dir})
	require.NoError(t, err)
	require.NoError(t, findings.Err())

	assert.Equal(t, "Takes max_copies and page_size, after list_services, scale, get_order or GetOne.\n\nDeprecated: Use ListServices.", tools[0].Description)
	for _, want := range []string{
		`At most page_size times max_copies.`,
		`One step, of step_size units.`,
		`Up to max_copies, max_copies or zone; 最大はmax_copiesです. See list_services.`,
		`Zone, MaxCopiesNow, other.MaxCopies, \"MaxCopies\", a[Zone], [Zone](b), [time.Time], http://a/MaxCopies, /a/MaxCopies, by=MaxCopies, HiddenField.\n\n\tMaxCopies: 1`,
		`Not MaxCopies.`,
		`MaxCopies sorts by size.`,
	} {
		assert.Contains(t, tools[0].InputSchema, `"`+want+`"`)
	}
	assert.Equal(t, "Before [Scale].", tools[1].Description)
	assert.Equal(t, "Finds order_id, as get_order and get_account do; get_order is quick.", tools[2].Description)
	assert.Contains(t, tools[2].InputSchema, "Not orderID.")
}
