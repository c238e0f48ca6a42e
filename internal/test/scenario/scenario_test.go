// Package scenario_test runs testdata/scenarios: each file there is a module, and a
// script that generates, compiles and calls its tools. The README there lists the commands.
package scenario_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

const rootModule = "github.com/toolgen/toolgen"

// checkout is what all scenarios share.
type checkout struct {
	root    string
	toolgen string // the built command
}

func TestScenarios(t *testing.T) {
	if testing.Short() {
		t.Skip("scenarios run the go command many times")
	}
	c := build(t)
	paths, err := filepath.Glob(filepath.Join(c.root, "testdata", "scenarios", "*.txtar"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			newModule(t, c, archive.Files).run(filepath.Base(path), string(archive.Comment))
		})
	}
}

func build(t *testing.T) checkout {
	root, err := filepath.Abs(filepath.Join("..", "..", ".."))
	require.NoError(t, err)
	c := checkout{root: root, toolgen: executable(filepath.Join(t.TempDir(), "toolgen"))}
	c.goCommand(t, "build", "-o", c.toolgen, "./cmd/toolgen")
	// The test cache sees only the files that this process looks at.
	for _, path := range c.sources(t, "./cmd/toolgen") {
		require.FileExists(t, path)
	}
	return c
}

// sources returns the files of this module that a package is built from.
func (c checkout) sources(t *testing.T, pkg string) []string {
	const format = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	return strings.FieldsFunc(c.goCommand(t, "list", "-deps", "-f", format, pkg), func(c rune) bool { return c == '\n' })
}

func (c checkout) goCommand(t *testing.T, args ...string) string {
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr, cmd.Env = c.root, &stderr, append(os.Environ(), "GOWORK=off")
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}

func executable(path string) string {
	if runtime.GOOS == "windows" {
		return path + ".exe"
	}
	return path
}
