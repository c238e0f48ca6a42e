package bodies_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/toolgen/toolgen/internal/gen/bodies"
	"github.com/toolgen/toolgen/internal/gen/build"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
)

var marker = regexp.MustCompile(`// want (.*)`)

// Each archive is a module. The rule that it is named for must report just the lines that end in "// want TEXT", with that text.
func TestRules(t *testing.T) {
	t.Setenv("GOWORK", "off")
	for _, rule := range []diag.Rule{diag.UnreadArgument, diag.ReadOnlyWrites} {
		t.Run(string(rule), func(t *testing.T) {
			archive, err := txtar.ParseFile(filepath.Join("testdata", string(rule)+".txtar"))
			require.NoError(t, err)
			files, err := txtar.FS(archive)
			require.NoError(t, err)
			dir, err := filepath.EvalSymlinks(t.TempDir())
			require.NoError(t, err)
			require.NoError(t, os.CopyFS(dir, files))

			want := map[string]string{}
			for _, file := range archive.Files {
				for i, line := range strings.Split(string(file.Data), "\n") {
					if m := marker.FindStringSubmatch(line); m != nil {
						want[fmt.Sprint(filepath.Join(dir, file.Name), ":", i+1)] = strings.TrimSpace(m[1])
					}
				}
			}
			var report diag.List
			packages, err := build.Packages(t.Context(), load.Config{Dir: dir}, []string{"./tools/..."}, &report)
			require.NoError(t, err)
			require.Empty(t, report.Sorted())
			for _, pkg := range packages {
				assert.True(t, bodies.Check(pkg.Source, pkg.Package, &report))
			}
			for _, f := range report.Sorted() {
				place := fmt.Sprint(f.Pos.Filename, ":", f.Pos.Line)
				if f.Rule == rule && assert.Contains(t, want, place, f.Message) {
					assert.Contains(t, f.Message, want[place])
					assert.Contains(t, f.Hint, "//tool:nolint "+string(rule))
					delete(want, place)
				}
			}
			assert.Empty(t, want, "not found")
		})
	}
}
