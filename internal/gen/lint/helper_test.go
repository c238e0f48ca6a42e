package lint

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/bodies"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/resolve"
)

// fixture checks packages in memory, since the go command is slow. Those under example.com/app are the user's.
type fixture struct {
	t        *testing.T
	fset     *token.FileSet
	packages map[string]*types.Package
	report   diag.List
	last     *load.Package
}

func newFixture(t *testing.T) *fixture {
	return &fixture{t: t, fset: token.NewFileSet(), packages: map[string]*types.Package{}}
}

func (x *fixture) Import(path string) (*types.Package, error) {
	if pkg := x.packages[path]; pkg != nil {
		return pkg, nil
	}
	return standard.Import(path)
}

var standard = importer.Default()

// add compiles a package of one file, and resolves it. A file with a build constraint is left out of the build.
func (x *fixture) add(path, source string) *model.Package {
	name := filepath.Join(x.t.TempDir(), "tools.go")
	if !strings.Contains(source, "\npackage ") {
		source = "package " + filepath.Base(path) + "\n\n" + source
	}
	require.NoError(x.t, os.WriteFile(name, []byte(source), 0o600))
	file, err := parser.ParseFile(x.fset, name, nil, parser.ParseComments)
	require.NoError(x.t, err)
	x.packages[path], err = (&types.Config{Importer: x}).Check(path, x.fset, []*ast.File{file}, nil)
	require.NoError(x.t, err)
	pkg := load.FromChecked(x.fset, x.packages[path], []*ast.File{file}, "example.com/app")
	if pkg.Files[0].Constraint != nil {
		pkg.Files, pkg.Inactive = nil, pkg.Files
	}
	x.last = pkg
	tools := resolve.Package(pkg, &x.report)
	tools.ApproveWhenTypes = pkg.ApproveWhenTypes()
	return tools
}

var firstWord = regexp.MustCompile(`^\S+?\b`)

// found returns each finding as its rule and the word at its place.
func (x *fixture) found() (found []string) {
	for _, f := range x.report.Sorted() {
		source, err := os.ReadFile(f.Pos.Filename)
		require.NoError(x.t, err)
		assert.NotEmpty(x.t, f.Hint, f.Message)
		rest, _ := strings.CutPrefix(string(source[f.Pos.Offset:]), "//tool:")
		found = append(found, string(f.Rule)+" "+firstWord.FindString(rest))
	}
	return found
}

// lintAll returns the mistakes and lint findings of a source.
func lintAll(t *testing.T, source string) []string {
	x := newFixture(t)
	All(x.add("example.com/app", source), &x.report)
	return x.found()
}

// lintBodies is lintAll for the rules of package bodies.
func lintBodies(t *testing.T, source string) []string {
	x := newFixture(t)
	tools := x.add("example.com/app", source)
	bodies.Check(x.last, tools, &x.report)
	return x.found()
}
