package load

import (
	"go/ast"
	"go/types"
	"slices"
)

const toolPackage = "github.com/toolgen/toolgen/runtime/tool"

// ApproveWhenTypes returns the type argument of each tool.ApproveWhen in the package, tests aside.
// Loading skips function bodies, so a package that mentions that name is checked again with them.
func (p *Package) ApproveWhenTypes() (found []types.Type) {
	uses := p.mentions("ApproveWhen")
	if uses == nil {
		return nil
	}
	info := p.WithBodies(p.Types)
	for _, name := range uses {
		arguments := info.Instances[name].TypeArgs
		if arguments.Len() != 1 || info.Uses[name].Pkg().Path() != toolPackage {
			continue
		}
		t := types.Unalias(arguments.At(0))
		// The model has the types of the first check.
		if named, ok := t.(*types.Named); ok && p.declares(named.Obj()) && named.TypeArgs().Len() == 0 {
			t = p.Types.Scope().Lookup(named.Obj().Name()).Type()
		}
		found = append(found, t)
	}
	return found
}

// declares reports whether a name is at the top level of the package, in any check of it.
func (p *Package) declares(name *types.TypeName) bool {
	return name.Pkg() != nil && name.Pkg().Path() == p.Types.Path() && name.Parent() == name.Pkg().Scope()
}

// MayReadCall reports whether the package's own code may call tool.CallID or tool.IdempotencyKey.
func (p *Package) MayReadCall() bool {
	return p.mentions("CallID") != nil || p.mentions("IdempotencyKey") != nil
}

// mentions returns the identifiers of that name in the files that import package tool.
func (p *Package) mentions(name string) (found []*ast.Ident) {
	for _, file := range p.Files {
		if !slices.Contains(importPaths(file), toolPackage) {
			continue
		}
		for node := range ast.Preorder(file.AST) {
			if ident, ok := node.(*ast.Ident); ok && ident.Name == name {
				found = append(found, ident)
			}
		}
	}
	return found
}
