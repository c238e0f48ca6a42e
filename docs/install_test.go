package docs_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheTableOfAdaptersHasTheVersionsThatAreTested(t *testing.T) {
	files, err := filepath.Glob("../runtime/adapter/*/go.mod")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	page, pins := read(t, "install.md"), read(t, "../.ci/newest.txt")
	for _, file := range files {
		adapter := filepath.Base(filepath.Dir(file))
		row := regexp.MustCompile("(?m)^\\| `" + adapter + "` \\|.*\\| `(\\S+)` (\\S+) \\| (?:(\\S+) )?\\|$").FindStringSubmatch(page)
		require.NotNil(t, row, "install.md has a row for %s", adapter)
		sdk, oldest, newest := row[1], row[2], row[3]
		if newest == "" {
			newest = oldest
		}
		assert.Contains(t, read(t, file), sdk+" "+oldest+"\n")
		assert.Contains(t, pins, "\nruntime/adapter/"+adapter+" "+sdk+"@"+newest)
	}
}
