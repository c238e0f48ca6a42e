package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/objectpath"
)

// Program is what the loaded packages share: their imports, and the files parsed so far.
type Program struct {
	Fset *token.FileSet

	list       func(mode packages.LoadMode, patterns ...string) ([]*packages.Package, error)
	modulePath string // of the one package, when there is no list

	units      map[string]*unit
	imported   map[string]*types.Package // what export data has declared
	sources    map[string]*source
	parsed     map[*token.File]*File
	decls      map[types.Object]*Decl
	paths      objectpath.Encoder
	constants  map[*types.Package]map[string][]*types.Const // by their type's name
	expands    map[string]bool                              // whether a package has the constants directive, by its path
	withBodies map[string]*types.Info                       // by import path
	typeErrors []types.Error
	failure    error // the first fault that is not in the user's code
}

// unit is one package that the go command has listed.
type unit struct {
	meta      *packages.Package
	target    bool
	checked   *types.Package // from source
	files     []*File        // what SourceOf found
	checking  bool
	sourced   *bool // what needsSource found
	annotated *bool // what HasDirectives found

	platformFiles *[]*File // what PlatformFiles found

	definitions map[string]*definition // by name; made at first use
}

func newProgram(fset *token.FileSet) *Program {
	return &Program{
		Fset: fset, units: map[string]*unit{}, imported: map[string]*types.Package{},
		sources: map[string]*source{}, parsed: map[*token.File]*File{}, decls: map[types.Object]*Decl{},
		constants: map[*types.Package]map[string][]*types.Const{}, expands: map[string]bool{}, withBodies: map[string]*types.Info{},
	}
}

func (p *Program) fail(err error) {
	if p.failure == nil {
		p.failure = err
	}
}

// Err returns the first fault in reading a file that a tool reached.
func (p *Program) Err() error { return p.failure }

// discover lists the packages that are not yet known, with all that they import, and has them compiled.
func (p *Program) discover(paths []string) error {
	paths = slices.DeleteFunc(paths, func(path string) bool { return p.units[path] != nil })
	if len(paths) == 0 {
		return nil
	}
	listed, err := p.list(packages.NeedImports|packages.NeedDeps|packages.NeedExportFile, paths...)
	if err != nil {
		return tidyError(err)
	}
	for meta := range packages.Postorder(listed) {
		if p.units[meta.PkgPath] == nil {
			p.units[meta.PkgPath] = &unit{meta: meta}
		}
	}
	return nil
}

// needsSource reports whether a package does not compile, or would mention types that are checked from source.
func (p *Program) needsSource(u *unit) bool {
	if u.sourced == nil {
		u.sourced = new(u.target || u.meta.ExportFile == "" && u.meta.PkgPath != "unsafe")
		for _, imported := range u.meta.Imports {
			*u.sourced = *u.sourced || p.needsSource(p.units[imported.PkgPath])
		}
	}
	return *u.sourced
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

func (p *Program) importPackage(path string) (*types.Package, error) {
	u := p.units[path]
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case u == nil:
		return nil, errors.New("the go command did not find it")
	case u.checking:
		return nil, errors.New("import cycle")
	case len(u.meta.GoFiles) == 0 && len(u.meta.Errors) > 0:
		return nil, errors.New(u.meta.Errors[0].Msg)
	case p.needsSource(u):
		return p.check(u), nil
	}
	if pkg := p.imported[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	pkg, err := p.readExportData(u.meta)
	if err != nil {
		p.fail(fmt.Errorf("reading the compiled %s (was toolgen built with an older Go?): %w", path, err))
	}
	return pkg, err
}

func (p *Program) readExportData(meta *packages.Package) (*types.Package, error) {
	file, err := os.Open(meta.ExportFile)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := gcexportdata.NewReader(file) //nolint:staticcheck // Before Go 1.28, export data comes only in archives.
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(data, p.Fset, p.imported, meta.PkgPath)
}

// check type-checks a package's declarations. Errors are kept, and matter only if a tool reaches them.
func (p *Program) check(u *unit) *types.Package {
	if u.checked != nil {
		return u.checked
	}
	var (
		syntax  []*ast.File
		imports []string
	)
	for _, file := range p.files(u.meta.GoFiles) {
		syntax = append(syntax, file.AST)
		imports = append(imports, importPaths(file)...)
	}
	if !u.target && p.needsSource(u) {
		// The go command may have given up on a broken package before it had all the imports.
		if err := p.discover(imports); err != nil {
			p.fail(err)
		}
	}
	config := types.Config{
		Importer:         importer(p.importPackage),
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Sizes:            types.SizesFor("gc", "amd64"), // The same sizes on every machine.
		Error: func(err error) {
			if typeError, ok := errors.AsType[types.Error](err); ok {
				p.typeErrors = append(p.typeErrors, typeError)
			}
		},
	}
	u.checking = true
	u.checked, _ = config.Check(u.meta.PkgPath, p.Fset, syntax, nil)
	u.checking = false
	return u.checked
}
