package load

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"
)

const toolPackage = "github.com/toolgen/toolgen/runtime/tool"

// ApproveWhenTypes returns the type argument of each tool.ApproveWhen in the package, tests aside.
// Loading skips function bodies, so a package that mentions that name is checked again with them.
func (p *Package) ApproveWhenTypes() (found []types.Type) {
	var (
		syntax []*ast.File
		uses   []*ast.Ident
	)
	for _, file := range p.Files {
		syntax = append(syntax, file.AST)
		if !slices.Contains(importPaths(file), toolPackage) {
			continue
		}
		for node := range ast.Preorder(file.AST) {
			if name, ok := node.(*ast.Ident); ok && name.Name == "ApproveWhen" {
				uses = append(uses, name)
			}
		}
	}
	if uses == nil {
		return nil
	}
	// Errors are expected, since the generated file is left out.
	config := types.Config{Importer: importer(p.importAgain), FakeImportC: true, Error: func(error) {}}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Instances: map[*ast.Ident]types.Instance{}}
	withBodies, _ := config.Check(p.Types.Path(), p.Fset, syntax, info)
	for _, name := range uses {
		arguments := info.Instances[name].TypeArgs
		if arguments.Len() != 1 || info.Uses[name].Pkg().Path() != toolPackage {
			continue
		}
		t := types.Unalias(arguments.At(0))
		// The model has the types of the first check.
		if named, ok := t.(*types.Named); ok && named.Obj().Parent() == withBodies.Scope() && named.TypeArgs().Len() == 0 {
			t = p.Types.Scope().Lookup(named.Obj().Name()).Type()
		}
		found = append(found, t)
	}
	return found
}

// importAgain returns a package that this one has imported already.
func (p *Package) importAgain(path string) (*types.Package, error) {
	for _, imported := range p.Types.Imports() {
		if imported.Path() == path {
			return imported, nil
		}
	}
	return nil, errors.New("it was not imported")
}
