package load

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// FromChecked wraps a package that an analysis driver has already checked.
func FromChecked(fset *token.FileSet, pkg *types.Package, syntax []*ast.File, modulePath string) *Package {
	p := newProgram(fset)
	p.modulePath = cmp.Or(modulePath, pkg.Path())
	target := &Package{Program: p, Name: pkg.Name(), Types: pkg}
	for _, tree := range syntax {
		file := newFile(fset.Position(tree.Package).Filename, tree)
		p.sources[file.Path] = &source{file: file}
		p.parsed[fset.File(tree.Package)] = file
		target.Dir = filepath.Dir(file.Path)
		switch {
		case len(tree.Comments) > 0 && tree.Comments[0].List[0].Text == model.Header:
			target.Generated = append(target.Generated, file.Path)
		case file.IsTest():
			target.Inactive = append(target.Inactive, file)
		default:
			target.Files = append(target.Files, file)
		}
	}
	return target
}

// IsOwn reports whether a package is in the user's own module or workspace.
func (p *Program) IsOwn(pkg *types.Package) bool {
	if pkg == nil {
		return false
	}
	if u := p.units[pkg.Path()]; u != nil {
		return u.meta.Module != nil && u.meta.Module.Main || u.meta.Module == nil && u.target
	}
	return p.modulePath != "" && strings.HasPrefix(pkg.Path()+"/", p.modulePath+"/")
}

// IsStandard reports whether a package is in Go's standard library.
func (p *Program) IsStandard(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	if u := p.units[pkg.Path()]; u != nil && (u.target || u.meta.Module != nil) {
		return false
	}
	first, _, _ := strings.Cut(pkg.Path(), "/")
	return !strings.Contains(first, ".") && !p.IsOwn(pkg)
}

// Constants returns the constants of a named type that its own package declares, in source order.
func (p *Program) Constants(name *types.TypeName) []*types.Const {
	pkg := name.Pkg()
	if pkg == nil {
		return nil
	}
	if u := p.units[pkg.Path()]; u != nil {
		pkg = p.check(u) // Export data lacks unexported constants, and columns.
	}
	if p.constants[pkg] == nil {
		p.constants[pkg] = p.constantsByType(pkg)
	}
	return p.constants[pkg][name.Name()]
}

func (p *Program) constantsByType(pkg *types.Package) map[string][]*types.Const {
	byType := map[string][]*types.Const{}
	for _, member := range pkg.Scope().Names() {
		c, ok := pkg.Scope().Lookup(member).(*types.Const)
		if !ok || !c.Exported() && p.IsStandard(pkg) {
			continue
		}
		if named, ok := types.Unalias(c.Type()).(*types.Named); ok && named.Obj().Pkg() == pkg {
			byType[named.Obj().Name()] = append(byType[named.Obj().Name()], c)
		}
	}
	for _, constants := range byType {
		slices.SortFunc(constants, func(a, b *types.Const) int { return p.compareSource(a, b) })
	}
	return byType
}

// PlatformFiles returns the files of a package that are for some platforms only, whether or not this is one.
func (p *Program) PlatformFiles(pkg *types.Package) []*File {
	u := p.units[pkg.Path()]
	if u == nil || p.IsStandard(pkg) {
		return nil
	}
	if u.platformFiles == nil {
		paths := sourceFiles(slices.Concat(u.meta.GoFiles, u.meta.IgnoredFiles))
		u.platformFiles = new(slices.DeleteFunc(p.files(paths), func(file *File) bool { return !file.Platform || !belongs(file, pkg.Name()) }))
	}
	return *u.platformFiles
}

// Lookup finds what "Name" or "pkg.Name" means in a directive in file, of package pkg.
// The package may be one that only another file imports, since Go refuses an unused import.
func (p *Program) Lookup(pkg *types.Package, file *File, name string) types.Object {
	if pkg.Scope().Lookup(name) == nil {
		p.complete(pkg)
	}
	qualifier, member, qualified := strings.Cut(name, ".")
	if !qualified {
		if object := pkg.Scope().Lookup(name); object != nil {
			return object
		}
		return p.dotImported(pkg, file, name)
	}
	files := []*File{file}
	if u := p.units[pkg.Path()]; u != nil {
		files = append(files, p.filesOf(u)...)
	}
	for _, file := range files {
		for _, spec := range file.AST.Imports {
			if imported := p.importOf(pkg, spec); imported != nil &&
				(spec.Name != nil && spec.Name.Name == qualifier || (spec.Name == nil || spec.Name.Name == "_") && imported.Name() == qualifier) {
				return imported.Scope().Lookup(member)
			}
		}
	}
	for _, imported := range pkg.Imports() {
		if imported.Name() == qualifier {
			return imported.Scope().Lookup(member)
		}
	}
	return nil
}

// dotImported finds a name that file sees without a qualifier, and that its package does not declare.
func (p *Program) dotImported(pkg *types.Package, file *File, name string) types.Object {
	for _, spec := range file.AST.Imports {
		if spec.Name == nil || spec.Name.Name != "." {
			continue
		}
		if imported := p.importOf(pkg, spec); imported != nil && imported.Scope().Lookup(name) != nil {
			return imported.Scope().Lookup(name)
		}
	}
	return types.Universe.Lookup(name)
}

func (p *Program) importOf(pkg *types.Package, spec *ast.ImportSpec) *types.Package {
	path, _ := strconv.Unquote(spec.Path.Value)
	if imported, err := p.importPackage(path); err == nil {
		return imported
	}
	for _, imported := range pkg.Imports() {
		if imported.Path() == path {
			return imported
		}
	}
	return nil
}

// Implementations returns the struct types of a package whose pointers implement iface, in source order.
func (p *Program) Implementations(pkg *types.Package, iface *types.Interface) (names []*types.TypeName) {
	p.complete(pkg)
	for _, member := range pkg.Scope().Names() {
		name, ok := pkg.Scope().Lookup(member).(*types.TypeName)
		if !ok || name.IsAlias() {
			continue
		}
		if _, isStruct := name.Type().Underlying().(*types.Struct); isStruct && types.Implements(types.NewPointer(name.Type()), iface) {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b *types.TypeName) int { return p.compareSource(a, b) })
	return names
}

// complete reads all of a package of which only what other packages mention is known so far.
func (p *Program) complete(pkg *types.Package) {
	if !pkg.Complete() {
		_, _ = p.importPackage(pkg.Path())
	}
}

func (p *Program) compareSource(a, b types.Object) int {
	at, bt := p.Fset.Position(a.Pos()), p.Fset.Position(b.Pos())
	return cmp.Or(cmp.Compare(at.Filename, bt.Filename), cmp.Compare(at.Line, bt.Line), cmp.Compare(at.Column, bt.Column))
}
