package load

import (
	"go/ast"
	"go/types"
	"go/version"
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

// ReachesJSONText reports whether the package is built with code that may declare a MarshalJSONTo method.
func (p *Package) ReachesJSONText() bool {
	for _, file := range p.Files {
		if !file.IsConditional() && slices.Contains(importPaths(file), jsontextPath) {
			return true
		}
	}
	seen := map[string]bool{}
	var reaches func(path string) bool
	reaches = func(path string) bool {
		u := p.units[path]
		if u == nil || seen[path] || u.meta.Module == nil && !u.target { // The standard library has no module.
			return path == jsontextPath
		}
		seen[path] = true
		for imported := range u.meta.Imports {
			if reaches(imported) {
				return true
			}
		}
		return false
	}
	return p.NeedsGo127() && slices.ContainsFunc(p.Files, func(file *File) bool { return slices.ContainsFunc(importPaths(file), reaches) })
}

// IsConditional reports whether the file has a //go:build line.
func (f *File) IsConditional() bool {
	return slices.ContainsFunc(f.AST.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < f.AST.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:build ") })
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
