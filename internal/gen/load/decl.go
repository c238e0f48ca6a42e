package load

import (
	"bytes"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/types/objectpath"

	"github.com/toolgen/toolgen/internal/gen/directive"
)

// Decl returns the source of a type, field or constant. It returns nil for the standard library, whose comments are
// not for a model, and vary with Go's version. If a directive may be lost, it sets [Program.Err].
func (p *Program) Decl(object types.Object) *Decl {
	if field, ok := object.(*types.Var); ok {
		object = field.Origin()
	}
	if p.IsStandard(object.Pkg()) {
		return nil
	}
	decl, known := p.decls[object]
	if !known {
		decl = p.findDecl(object)
		p.decls[object] = decl
	}
	return decl
}

// findDecl does not trust a position in export data where a directive is at stake: a //line comment, cgo
// or a rewriting tool moves it, and it holds no line past 65,536. It finds the object by its name instead.
func (p *Program) findDecl(object types.Object) *Decl {
	if file := p.parsed[p.Fset.File(object.Pos())]; file != nil {
		return file.index(p.Fset).decls[object.Pos()]
	}
	u, onLine := p.units[object.Pkg().Path()], p.declsOnLine(object)
	switch {
	case u == nil && onLine == nil:
		return nil
	case u == nil, len(onLine) == 1 && !p.HasDirectives(object.Pkg()):
		return onLine[0]
	}
	inSource, hasPath := p.inSource(u, object)
	switch {
	case inSource != nil && onLine == nil && p.Decl(inSource) != nil && p.Decl(inSource).File.Platform && !p.HasDirectives(object.Pkg()):
		return nil // Earlier releases did not find it, and so accepted a type in a cgo file. No directive is lost.
	case inSource != nil:
		return p.Decl(inSource)
	case len(onLine) == 1:
		return onLine[0]
	case !hasPath && p.HasDirectives(object.Pkg()):
		p.fail(fmt.Errorf("cannot find the declaration of %s in package %s, so its directives would be lost; name that package in the patterns too",
			object.Name(), object.Pkg().Path()))
	}
	return nil // It is in code that cgo or toolgen wrote.
}

// inSource returns the object of the package's source that one from export data stands for, or nil. hasPath is false
// if the package's own declarations do not lead to it, as for the field of a struct that another package defines a type from.
func (p *Program) inSource(u *unit, object types.Object) (found types.Object, hasPath bool) {
	if isField(object) {
		p.complete(object.Pkg())
		path, err := p.paths.For(object)
		if err != nil {
			return nil, false
		}
		found, _ = objectpath.Object(p.check(u), path)
	} else {
		found = p.check(u).Scope().Lookup(object.Name())
	}
	if found == nil || found.Name() != object.Name() || p.parsed[p.Fset.File(found.Pos())] == nil {
		return nil, true
	}
	return found, true
}

func isField(object types.Object) bool {
	field, ok := object.(*types.Var)
	return ok && field.IsField()
}

// declsOnLine returns the declarations of an object's name on the line that export data gives for it.
func (p *Program) declsOnLine(object types.Object) (decls []*Decl) {
	key := keyOf(p.Fset, object.Pos(), object.Name(), isField(object))
	for _, file := range p.files(p.candidates(object, key.file)) {
		decls = append(decls, file.index(p.Fset).byLine[key]...)
	}
	return decls
}

// candidates returns the files that may declare an object.
func (p *Program) candidates(object types.Object, base string) []string {
	u := p.units[object.Pkg().Path()]
	if u == nil {
		path := p.Fset.Position(object.Pos()).Filename
		if _, err := os.Stat(path); err != nil && p.sources[path] == nil {
			return nil
		}
		return []string{path}
	}
	if i := slices.IndexFunc(u.meta.GoFiles, func(path string) bool { return filepath.Base(path) == base }); i >= 0 {
		return u.meta.GoFiles[i : i+1]
	}
	return u.meta.GoFiles // A //line comment has renamed the file.
}

// HasDirectives reports whether a package may have a directive. It reads the files, and does not parse them.
func (p *Program) HasDirectives(pkg *types.Package) bool {
	if p.IsStandard(pkg) {
		return false
	}
	u := p.units[pkg.Path()]
	if u == nil { // An analysis driver does not list the files.
		return true
	}
	if u.annotated == nil {
		u.annotated = new(slices.ContainsFunc(u.meta.GoFiles, func(path string) bool {
			content, err := os.ReadFile(path)
			if err != nil {
				p.fail(err)
			}
			return bytes.Contains(content, []byte(directive.Prefix))
		}))
	}
	return *u.annotated
}
