package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// Which constant expressions differ by platform is decided by their syntax, in the standard library too,
// since the type checker gives only their value on this machine.

// definition is what a package-level constant, type or variable is declared with.
type definition struct {
	file  *File
	exprs []ast.Expr
	kind  token.Token
}

// qualifiedName is a package-level name, with its package's import path.
type qualifiedName struct{ pkgPath, name string }

// ConstantDiffersByPlatform reports whether c may have another value on another operating system or processor.
func (p *Program) ConstantDiffersByPlatform(c *types.Const) bool {
	return p.search("").nameDiffers(qualifiedName{c.Pkg().Path(), c.Name()})
}

// LoadsDifferently is ConstantDiffersByPlatform for the value that [Program.Constants] gives c.
func (p *Program) LoadsDifferently(c *types.Const) bool {
	return p.search(c.Pkg().Path()).nameDiffers(qualifiedName{c.Pkg().Path(), c.Name()})
}

// PlatformArray returns an array type in node whose length, as it is loaded, may differ by platform, or nil. node is in a file of pkg.
// It looks inside struct types only if told to.
func (p *Package) PlatformArray(pkg *types.Package, file *File, node ast.Node, inStructs bool) (found *ast.ArrayType) {
	ast.Inspect(node, func(node ast.Node) bool {
		if array, ok := node.(*ast.ArrayType); ok && array.Len != nil && found == nil && p.search(p.Types.Path()).exprDiffers(pkg.Path(), file, array.Len) {
			found = array
		}
		_, isStruct := node.(*ast.StructType)
		return found == nil && (inStructs || !isStruct)
	})
	return found
}

type platformSearch struct {
	*Program
	fromSource string // a package that is checked with the same sizes of types on every machine; may be empty
	seen       map[qualifiedName]bool
}

func (p *Program) search(fromSource string) platformSearch {
	return platformSearch{p, fromSource, map[qualifiedName]bool{}}
}

func (s platformSearch) nameDiffers(name qualifiedName) bool {
	if name.pkgPath == "unsafe" || name.pkgPath == "C" {
		return true
	}
	def := s.definitions(name.pkgPath)[name.name]
	if def == nil || def.kind == token.TYPE || s.seen[name] { // A conversion keeps the value.
		return false
	}
	s.seen[name] = true
	differs := def.file.Platform
	for _, expr := range def.exprs {
		differs = differs || s.exprDiffers(name.pkgPath, def.file, expr)
	}
	return differs
}

func (s platformSearch) exprDiffers(pkgPath string, file *File, expr ast.Expr) (differs bool) {
	for node := range ast.Preorder(expr) {
		if unary, ok := node.(*ast.UnaryExpr); ok && unary.Op == token.XOR && pkgPath != s.fromSource && s.isWordSized(pkgPath, file, unary.X, map[qualifiedName]bool{}) {
			return true
		}
	}
	for _, name := range s.namesIn(pkgPath, file, expr) {
		if name.pkgPath != "unsafe" || pkgPath != s.fromSource {
			differs = differs || s.nameDiffers(name)
		}
	}
	return differs
}

// isWordSized reports whether expr may be a uint or a uintptr, whose complement has as many bits as the processor's word.
func (s platformSearch) isWordSized(pkgPath string, file *File, expr ast.Expr, seen map[qualifiedName]bool) bool {
	for _, name := range s.namesIn(pkgPath, file, expr) {
		def := s.definitions(name.pkgPath)[name.name]
		if def == nil && (name.name == "uint" || name.name == "uintptr") {
			return true
		}
		if def == nil || seen[name] {
			continue
		}
		seen[name] = true
		for _, inner := range def.exprs {
			if s.isWordSized(name.pkgPath, def.file, inner, seen) {
				return true
			}
		}
	}
	return false
}

// namesIn returns the package-level names that expr may refer to.
func (p *Program) namesIn(pkgPath string, file *File, expr ast.Expr) (names []qualifiedName) {
	imported := func(qualifier, name string) {
		for _, spec := range file.AST.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); p.importName(spec, path) == qualifier {
				names = append(names, qualifiedName{path, name})
			}
		}
	}
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok {
				imported(qualifier.Name, node.Sel.Name)
				return false
			}
		case *ast.Ident:
			names = append(names, qualifiedName{pkgPath, node.Name})
			imported(".", node.Name)
		}
		return true
	})
	return names
}

func (p *Program) importName(spec *ast.ImportSpec, path string) string {
	switch u := p.units[path]; {
	case spec.Name != nil:
		return spec.Name.Name
	case u != nil:
		return u.meta.Name
	}
	return path
}

// definitions indexes the declarations of a package, once. It knows none of a package that has not been listed.
func (p *Program) definitions(pkgPath string) map[string]*definition {
	u := p.units[pkgPath]
	if u == nil {
		return nil
	}
	if u.definitions == nil {
		u.definitions = map[string]*definition{}
		for _, file := range p.filesOf(u) {
			for _, decl := range file.AST.Decls {
				if group, ok := decl.(*ast.GenDecl); ok {
					u.define(file, group)
				}
			}
		}
	}
	return u.definitions
}

func (u *unit) define(file *File, group *ast.GenDecl) {
	var last *ast.ValueSpec // whose expressions a constant without any repeats
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			u.definitions[spec.Name.Name] = &definition{file, []ast.Expr{spec.Type}, group.Tok}
		case *ast.ValueSpec:
			if last == nil || spec.Values != nil || group.Tok == token.VAR {
				last = spec
			}
			for i, name := range spec.Names {
				def := &definition{file: file, kind: group.Tok}
				if last.Type != nil {
					def.exprs = append(def.exprs, last.Type)
				}
				if i < len(last.Values) && group.Tok == token.CONST {
					def.exprs = append(def.exprs, last.Values[i])
				} else if literal, ok := valueAt(last, i).(*ast.CompositeLit); ok && literal.Type != nil { // Only an array's length is constant.
					def.exprs = append(def.exprs, literal.Type)
				}
				u.definitions[name.Name] = def
			}
		}
	}
}

func valueAt(spec *ast.ValueSpec, i int) ast.Expr {
	if i < len(spec.Values) {
		return spec.Values[i]
	}
	return nil
}
