package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// The test binary stands in for the command, which saves linking a second one.
const beTheTool = "TOOLGEN_VET_TEST_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(beTheTool) != "" {
		main()
	}
	os.Exit(m.Run())
}

func extract(t *testing.T, name string) (dir string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	files, err := txtar.FS(archive)
	require.NoError(t, err)
	dir = t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}

// A finding from the cache of go vet may name the temporary folder of an earlier run.
var finding = regexp.MustCompile(`(?m)^(?:\./|\S*/001/)?(\S+?:\d+):\d+: (?:.*?(\w+\.go:\d+):\d+: )?.* \[([a-z-]+)\]$`)

// vet runs go vet, and returns each finding as its place, the place in another package if it has one, and its rule.
func vet(t *testing.T, dir string, args ...string) (found []string) {
	tool, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"vet", "-vettool=" + tool}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), beTheTool+"=1", "GOWORK=", "GOFLAGS=")
	output, err := cmd.CombinedOutput()
	for _, m := range finding.FindAllStringSubmatch(filepath.ToSlash(string(output)), -1) {
		found = append(found, strings.Join(strings.Fields(strings.Join(m[1:], " ")), " "))
	}
	require.Equal(t, found != nil, err != nil, "%v\n%s", err, output)
	return found
}

func TestFindings(t *testing.T) {
	dir := extract(t, "findings.txtar")
	want := []string{
		"bad/tools.go:1 types.go:4 missing-description",
		"bad/tools.go:1 types.go:5 keyword-misfit",
		"shared/types.go:5 keyword-misfit",
		"bad/tools.go:6 missing-description",
		"bad/tools.go:11 weak-description",
		"bad/tools.go:16 bad-value",
		"unexported/tools.go:6 bad-value",
		"bad/tools_test.go:4 platform-file",
		"bad/outer_test.go:4 platform-file",
	}
	assert.ElementsMatch(t, want, vet(t, dir, "./..."))
	assert.ElementsMatch(t, want, vet(t, dir, "-trimpath", "./..."), "with no paths to other packages' source")
	assert.Equal(t, []string{"tagged/tools.go:8 bad-value"}, vet(t, dir, "-tags=pro", "./tagged"))
}

func TestWarningsNeedTheFlag(t *testing.T) {
	dir := extract(t, "warnings.txtar")
	assert.Empty(t, vet(t, dir, "."))
	assert.ElementsMatch(t, []string{"tools.go:9 skipped-guard", "tools.go:9 unread-argument", "tools.go:12 exposed-secret"}, vet(t, dir, "-toolgen.warnings", "."))
	assert.Equal(t, []string{"files/tools.go:9 read-only-writes"}, vet(t, dir, "-toolgen.warnings", "./files", "./store"))
}

func TestFixes(t *testing.T) {
	dir := extract(t, "fixes.txtar")
	assert.ElementsMatch(t, []string{"tools.go:5 malformed-directive", "tools.go:6 unknown-directive", "tools.go:7 malformed-directive"}, vet(t, dir, "."))
	vet(t, dir, "-fix", ".")
	got, err := os.ReadFile(filepath.Join(dir, "tools.go"))
	require.NoError(t, err)
	want, err := os.ReadFile(filepath.Join(dir, "tools.fixed"))
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))
	assert.Empty(t, vet(t, dir, "."))
}

func TestFindingsFollowACommentInAnotherPackage(t *testing.T) {
	dir := extract(t, "fresh.txtar")
	path := filepath.Join(dir, "far", "far.go")
	described, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Empty(t, vet(t, dir, "."))
	// No declaration moves, so the export data stays the same.
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(described), " How many to return.", "", 1)), 0o666))
	assert.Equal(t, []string{"tools.go:1 far.go:5 missing-description"}, vet(t, dir, "."))
}
