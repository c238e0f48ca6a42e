package conformance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	tablePage   = "docs/reference/adapters.md"
	tableMarker = "<!-- Each cell is checked by runtime/internal/conformance. -->"
	listMarker  = "<!-- Each item is checked by runtime/internal/conformance. -->"
)

// verdict is the text of a cell.
type verdict string

const (
	yes           verdict = "yes"
	no            verdict = "no"
	refused       verdict = "refused"
	notApplicable verdict = "n/a"
)

func yesIf(observed bool) verdict {
	if observed {
		return yes
	}
	return no
}

type cell struct{ row, column string }

type table struct {
	rows, columns []string
	cells         map[cell]verdict
}

// readTable also reads the list of what every adapter supports, as rows in which each cell is yes.
func readTable(t *testing.T) table {
	page, err := os.ReadFile(filepath.Join(repository(t), tablePage))
	require.NoError(t, err)
	lines := paragraphAfter(t, string(page), tableMarker)

	table := table{columns: splitRow(lines[0])[1:], cells: map[cell]verdict{}}
	for _, line := range lines[2:] {
		fields := splitRow(line)
		require.Len(t, fields, 1+len(table.columns), line)
		table.rows = append(table.rows, fields[0])
		for i, column := range table.columns {
			table.cells[cell{fields[0], column}] = verdict(fields[1+i])
		}
	}
	for _, item := range paragraphAfter(t, string(page), listMarker) {
		row := strings.TrimPrefix(item, "- ")
		table.rows = append(table.rows, row)
		for _, column := range table.columns {
			table.cells[cell{row, column}] = yes
		}
	}
	return table
}

func paragraphAfter(t *testing.T, page, marker string) (lines []string) {
	_, text, found := strings.Cut(page, marker)
	require.True(t, found, "%s lacks %s", tablePage, marker)
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n\n")
	return strings.Split(text, "\n")
}

func splitRow(line string) []string {
	fields := strings.Split(strings.Trim(line, "|"), "|")
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}

// repository returns the root of the checkout, which is above every module's directory.
func repository(t *testing.T) string {
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, tablePage)); err == nil {
			return dir
		}
	}
	t.Skip("no directory above this one has " + tablePage + ": the suite runs in a checkout")
	return ""
}
