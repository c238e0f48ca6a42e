package load

import (
	"go/ast"
	"go/build/constraint"
	"go/types"
	"go/version"
	"maps"
	"slices"
	"strings"
)

// What depends on the release of Go is decided by the source, so that every toolchain generates the same bytes.

const jsontextPath = "encoding/json/jsontext"

// NeedsGo127 reports whether go.mod keeps every older toolchain from building the package.
func (p *Package) NeedsGo127() bool {
	release := p.Types.GoVersion() // An analysis driver has set it.
	if u := p.units[p.Types.Path()]; u != nil && u.meta.Module != nil {
		release = "go" + u.meta.Module.GoVersion
	}
	return version.Compare(version.Lang(release), "go1.27") >= 0
}

// ReachesJSONText reports whether the package is built with code that may declare a MarshalJSONTo
// method, by every toolchain that can build it.
func (p *Package) ReachesJSONText() bool {
	imports := func(file *File) bool {
		return slices.Contains(importPaths(file), jsontextPath) && (p.NeedsGo127() || !file.isConditional())
	}
	seen := map[string]bool{}
	var reaches func(path string) bool
	reaches = func(path string) bool {
		u := p.units[path]
		if u == nil || seen[path] || u.meta.Module == nil { // The standard library has no module.
			return false
		}
		seen[path] = true
		if u.target { // The go command has not listed its imports.
			return slices.ContainsFunc(p.files(u.meta.GoFiles), func(file *File) bool {
				return imports(file) || slices.ContainsFunc(importPaths(file), reaches)
			})
		}
		return u.meta.Imports[jsontextPath] != nil && slices.ContainsFunc(p.files(u.meta.GoFiles), imports) ||
			slices.ContainsFunc(slices.Collect(maps.Keys(u.meta.Imports)), reaches)
	}
	return slices.ContainsFunc(p.Files, imports) || reaches(p.Types.Path())
}

// isConditional reports whether the file has a //go:build line, if only for a version of Go.
func (f *File) isConditional() bool {
	return slices.ContainsFunc(f.AST.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < f.AST.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	})
}

// IgnoredMethods returns the methods in the files of a package that this build leaves out, and that import jsontext.
func (p *Program) IgnoredMethods(pkg *types.Package) (methods []*ast.FuncDecl) {
	u := p.units[pkg.Path()]
	if u == nil || p.IsStandard(pkg) {
		return nil
	}
	for _, file := range p.files(sourceFiles(u.meta.IgnoredFiles)) {
		if !belongs(file, pkg.Name()) || !slices.Contains(importPaths(file), jsontextPath) {
			continue
		}
		for _, decl := range file.AST.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

// sourceFiles returns the paths of the Go files that are not tests.
func sourceFiles(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go")
	})
}
