package scenario_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// module is one scenario's files on disk, and the state of its script.
type module struct {
	checkout
	t   *testing.T
	top string // where the files are unpacked
	dir string // where commands run
	env []string

	where  string // the script's current line
	output string // of the last command or call
	wanted []string
	probe  *probe
}

func newModule(t *testing.T, c checkout, files []txtar.File) *module {
	// Every scenario has a space in its path.
	top := filepath.Join(t.TempDir(), "my app")
	m := &module{checkout: c, t: t, top: top, dir: top}
	m.env = append(os.Environ(), "GOPROXY=off", "GOWORK=", "GOFLAGS=-buildvcs=false", "GOTOOLCHAIN=local")
	const goMod = "module example.test/app\n\ngo 1.26.0\n\nrequire %[1]s v0.0.0\n\nreplace %[1]s => %[2]q\n"
	m.write("go.mod", fmt.Sprintf(goMod, rootModule, c.root))
	for _, file := range files {
		m.write(file.Name, m.takeMarkers(file.Name, string(file.Data)))
	}
	return m
}

func (m *module) path(name string) string { return filepath.Join(m.dir, filepath.FromSlash(name)) }

func (m *module) read(name string) string {
	content, err := os.ReadFile(m.path(name))
	require.NoError(m.t, err, m.where)
	return string(content)
}

func (m *module) write(name, content string) {
	require.NoError(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o777), m.where)
	require.NoError(m.t, os.WriteFile(m.path(name), []byte(content), 0o666), m.where)
}

// snapshot returns the content of every file, by its path.
func (m *module) snapshot() map[string]string {
	files, tree := map[string]string{}, os.DirFS(m.top)
	require.NoError(m.t, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(tree, path)
		files[path] = string(content)
		return err
	}), m.where)
	return files
}

// exec runs a program, keeps its output, and returns its exit status.
func (m *module) exec(program string, args ...string) int {
	ctx, cancel := context.WithTimeout(m.t.Context(), 8*time.Minute) // A build with an empty cache, on a busy machine, takes several.
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = m.dir, slices.Concat(m.env, []string{"PWD=" + m.dir})
	out, err := cmd.CombinedOutput()
	m.output = string(out)
	require.NotNil(m.t, cmd.ProcessState, "%s: %v", m.where, err)
	require.NotRegexp(m.t, `(?m)^goroutine \d+ `, m.output, "%s: it crashed", m.where)
	return cmd.ProcessState.ExitCode()
}

func (m *module) expect(status int, program string, args ...string) {
	got := m.exec(program, args...)
	require.Equal(m.t, status, got, "%s: the exit status of %s %s\n%s", m.where, filepath.Base(program), strings.Join(args, " "), m.output)
}

// copyRuntime writes the runtime as a module with no requirements. Workspaces and vendoring
// read the go.mod of every indirect requirement, which the module cache may not hold.
func (m *module) copyRuntime(dir string) {
	m.write(dir+"/go.mod", "module "+rootModule+"\n\ngo 1.26.0\n")
	for _, path := range m.sources(m.t, "./runtime/tool") {
		name, err := filepath.Rel(m.root, path)
		require.NoError(m.t, err)
		content, err := os.ReadFile(path)
		require.NoError(m.t, err)
		m.write(filepath.Join(dir, name), string(content))
	}
}
