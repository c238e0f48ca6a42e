package agreement

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/test/proof/agreement/oracle"
	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
}

func goCommand(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "go %s\n%s", args[0], &stderr)
	return out
}

// dependOnRuntime shows the test cache the code that runs in another process. The cache sees
// only the files that this one looks at, and only by paths that start in this module.
func dependOnRuntime(t *testing.T, module string) {
	const sources = `{{if and .Module (or .Module.Main .Module.Replace)}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	for path := range strings.Lines(string(goCommand(t, ".", "list", "-deps", "-f", sources, "./oracle"))) {
		relative, err := filepath.Rel(module, strings.TrimSuffix(path, "\n"))
		require.NoError(t, err)
		require.FileExists(t, module+string(filepath.Separator)+relative)
	}
}

// writeModule makes dir a module with this one's requirements, so that it needs no network.
func writeModule(t *testing.T, dir string) {
	const root = "github.com/toolgen/toolgen"
	proof, err := filepath.Abs("..")
	require.NoError(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(proof, name))
		require.NoError(t, err)
		write(t, filepath.Join(dir, name), string(content))
	}
	t.Setenv("GOWORK", "off")
	dependOnRuntime(t, proof)
	t.Setenv("GOGC", "400") // The compiler and the oracle both make much garbage.
	goCommand(t, dir, "mod", "edit", "-module", shape.Module, "-require", root+"/internal/test/proof@v0.0.0",
		"-replace", root+"/internal/test/proof="+proof, "-replace", root+"="+filepath.Join(proof, "..", "..", ".."))
}

// runBatch generates, vets, compiles and runs a batch.
func runBatch(t *testing.T, dir string, batch *shape.Batch) (report oracle.Report) {
	for path, content := range batch.Files {
		write(t, filepath.Join(dir, path), content)
	}
	files, findings, err := gen.Generate(t.Context(), gen.Config{Dir: dir}, "./tools")
	require.NoError(t, err)
	require.NoError(t, findings.Err())
	write(t, files[0].Path, string(files[0].Content))

	// The structs repeat json tags on purpose, to test shadowing.
	goCommand(t, dir, "vet", "-structtag=false", "./tools")
	// Optimizing would double the time of a batch.
	out := goCommand(t, dir, "run", "-buildvcs=false", "-gcflags", shape.Module+"/...=-N -l", ".")
	require.NoError(t, json.Unmarshal(out, &report))
	return report
}
