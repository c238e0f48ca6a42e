//go:build unix

package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/test/postgres"
)

func TestRun(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), postgres.Start(t).DSN(), &out))
	results := map[string]string{}
	for section := range strings.SplitSeq(strings.TrimSpace(out.String()), "\n\n# ") {
		lines := strings.SplitN(strings.TrimPrefix(section, "# "), "\n", 3)
		results[lines[0]] = lines[2]
	}

	// pgx gives a time in the local zone.
	due := `"` + time.Date(2030, 1, 31, 9, 30, 0, 0, time.UTC).Local().Format(time.RFC3339) + `"`
	const glaciers = `{"id":2,"title":"Glaciers","pages":320,"price":19.90,"published":"1990-02-28","due":null}`
	for title, want := range map[string]string{
		"What is left out is NULL": `{"id":1,"title":"Tides","pages":null,"price":null,"published":null,"due":null}`,
		"A repaired call":          glaciers,
		"A value sets the column":  `{"id":1,"title":"Tides","pages":null,"price":null,"published":null,"due":` + due + `}`,
		"Absent keeps it":          `{"id":1,"title":"Spring Tides","pages":null,"price":null,"published":null,"due":` + due + `}`,
		"Null clears it":           `{"id":1,"title":"Spring Tides","pages":null,"price":null,"published":null,"due":null}`,
		"A search":                 "[" + glaciers + "]",
	} {
		assert.Equal(t, want, results[title], title)
	}
	assert.Regexp(t, `(?s)pages.*published`, results["A refused call"])
	assert.Contains(t, results["No such row"], "there is no book 9")
}
