package analyzer

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// packageOf returns the package as the generator sees it. Tests and the generated file can add constants,
// methods and names to it, so where there are any the declarations are checked again without them.
func packageOf(pass *analysis.Pass) *load.Package {
	written := slices.DeleteFunc(slices.Clone(pass.Files), isOutput)
	built := slices.DeleteFunc(slices.Clone(written), func(file *ast.File) bool {
		return strings.HasSuffix(pass.Fset.Position(file.Package).Filename, "_test.go")
	})
	checked := pass.Pkg
	if len(built) < len(pass.Files) {
		checked = types.NewPackage(pass.Pkg.Path(), pass.Pkg.Name())
		config := &types.Config{Importer: importsOf(pass), IgnoreFuncBodies: true, FakeImportC: true, Sizes: pass.TypesSizes, Error: func(error) {}}
		_ = types.NewChecker(config, pass.Fset, checked, nil).Files(built) // An error matters only if a tool reaches it.
	}
	var module string
	if pass.Module != nil {
		module = pass.Module.Path
	}
	return load.FromChecked(pass.Fset, checked, written, module)
}

func isOutput(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return c.Text == model.Header })
	})
}

// imports holds the packages that the driver has loaded, by their paths in the source.
type imports map[string]*types.Package

func importsOf(pass *analysis.Pass) imports {
	found := imports{}
	for _, file := range pass.Files {
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil {
				path, _ := strconv.Unquote(spec.Path.Value)
				found[path] = name.Imported()
			}
		}
	}
	return found
}

// Import implements [types.Importer].
func (m imports) Import(path string) (*types.Package, error) {
	if pkg := m[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("the driver did not load it")
}
