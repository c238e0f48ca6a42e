package cli

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

func TestAFailedWriteChangesNothing(t *testing.T) {
	dir := t.TempDir()
	err := writeFiles([]gen.File{
		{Path: filepath.Join(dir, "first.go"), Content: []byte("new")},
		{Path: filepath.Join(dir, "absent", "second.go"), Content: []byte("new")},
	})
	require.Error(t, err)
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func TestWhatAKilledRunLeftIsRemoved(t *testing.T) {
	inModule(t)
	run(t, 0, "")
	left := temporaryPrefix + rand.Text()
	write(t, left, "half a file")
	write(t, ".toolgen-notes", "the user's")
	run(t, 0, "")
	assert.NoFileExists(t, left)
	assert.FileExists(t, ".toolgen-notes")
}

func TestAnotherRunDoesNotUndoAWrite(t *testing.T) {
	u := update{path: filepath.Join(t.TempDir(), "out.go"), content: []byte("new")}
	require.NoError(t, u.stage())
	removeTemporaryFiles(filepath.Dir(u.path))
	require.NoFileExists(t, u.temporary)
	require.NoError(t, u.commit())
	content, err := os.ReadFile(u.path)
	require.NoError(t, err)
	assert.Equal(t, "new", string(content))
}

func TestALinkedOutputStaysALink(t *testing.T) {
	inModule(t)
	run(t, 0, "")
	require.NoError(t, os.Mkdir("_out", 0o777))
	require.NoError(t, os.Rename("tools_gen.go", "_out/real.go"))
	if err := os.Symlink("real.go", "_out/link.go"); err != nil {
		t.Skip("this system makes no symbolic links:", err)
	}
	require.NoError(t, os.Symlink(filepath.Join("_out", "link.go"), "tools_gen.go"))
	followed := func() {
		t.Helper()
		_, err := os.Readlink("tools_gen.go")
		require.NoError(t, err)
		content, err := os.ReadFile("_out/real.go")
		require.NoError(t, err)
		assert.Contains(t, string(content), `"maximum":20`)
	}
	edit(t, "maximum 10", "maximum 20")
	run(t, 0, "")
	followed()

	content, err := os.ReadFile("_out/real.go")
	require.NoError(t, err)
	require.NoError(t, os.Remove("_out/real.go"))
	require.NoError(t, writeFiles([]gen.File{{Path: "tools_gen.go", Content: content}}))
	followed()
}
