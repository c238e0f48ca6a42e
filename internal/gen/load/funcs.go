package load

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// Generating never comes here: only lint reads function bodies.

// Func is the source of a function, a method or an interface's method.
type Func struct {
	File     *File
	Name     *ast.Ident
	Decl     *ast.FuncDecl // nil for an interface's method
	Comments []*ast.CommentGroup

	owner string // its receiver's type name, or its interface's
}

// Func returns the source of fn, or nil. It goes by name, since export data and each type check have objects of their own.
func (p *Package) Func(fn *types.Func) *Func {
	var owner string
	if receiver := fn.Signature().Recv(); receiver != nil {
		named := model.NamedBeneath(receiver.Type())
		if named == nil {
			return p.funcWhere(fn, fn.Name(), func(f *Func) bool { return p.Fset.Position(f.Name.Pos()).Line == p.Fset.Position(fn.Pos()).Line })
		}
		owner = named.Name()
	}
	return p.funcWhere(fn, owner+"."+fn.Name(), func(*Func) bool { return true })
}

func (p *Package) funcWhere(fn *types.Func, name string, match func(*Func) bool) *Func {
	files := p.SourceOf(fn.Pkg())
	if file := p.parsed[p.Fset.File(fn.Pos())]; file != nil {
		files = []*File{file}
	} else if files == nil {
		files = p.files(p.candidates(fn, ""))
	}
	for _, file := range files {
		named := file.functions()[name]
		if i := slices.IndexFunc(named, match); i >= 0 {
			return named[i]
		}
	}
	return nil
}

// SourceOf returns the files of a package, or nil if an analysis driver has not shown them.
func (p *Package) SourceOf(pkg *types.Package) []*File {
	if u := p.units[pkg.Path()]; u != nil {
		return p.filesOf(u)
	}
	if pkg.Path() == p.Types.Path() {
		return p.Files
	}
	return nil
}

// functions lists each under "Name", and under "Owner.Name", where the owner may be empty.
func (f *File) functions() map[string][]*Func {
	if f.funcs != nil {
		return f.funcs
	}
	f.funcs = map[string][]*Func{}
	add := func(fn *Func) {
		for _, name := range []string{fn.Name.Name, fn.owner + "." + fn.Name.Name} {
			f.funcs[name] = append(f.funcs[name], fn)
		}
	}
	ast.Inspect(f.AST, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(&Func{File: f, Name: node.Name, Decl: node, Comments: []*ast.CommentGroup{node.Doc}, owner: ReceiverName(node)})
			return false
		case *ast.TypeSpec:
			if iface, ok := ast.Unparen(node.Type).(*ast.InterfaceType); ok {
				for _, method := range iface.Methods.List {
					for _, name := range method.Names {
						add(&Func{File: f, Name: name, Comments: []*ast.CommentGroup{method.Doc, method.Comment}, owner: node.Name.Name})
					}
				}
			}
			return false
		case *ast.ValueSpec:
			return false
		}
		return true
	})
	return f.funcs
}

// WithBodies type-checks the source of a package with its function bodies, once. What does not compile is missing from the result.
func (p *Package) WithBodies(pkg *types.Package) *types.Info {
	if info := p.withBodies[pkg.Path()]; info != nil {
		return info
	}
	config := types.Config{Importer: importer(p.importPackage), FakeImportC: true, Error: func(error) {}}
	if p.units[pkg.Path()] == nil {
		config.Importer = importer(p.importAgain)
	}
	var syntax []*ast.File
	for _, file := range p.SourceOf(pkg) {
		syntax = append(syntax, file.AST)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
	}
	_, _ = config.Check(pkg.Path(), p.Fset, syntax, info) // Errors are expected, since the generated file is left out.
	p.withBodies[pkg.Path()] = info
	return info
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
