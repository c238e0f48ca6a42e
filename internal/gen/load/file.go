package load

import (
	"bytes"
	"go/ast"
	"go/build/constraint"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// IsGenerated reports whether toolgen wrote a file, even if a merge has since mangled it.
func IsGenerated(content []byte) bool {
	for line := range bytes.Lines(bytes.TrimPrefix(content, []byte("\ufeff"))) {
		if string(bytes.TrimSpace(line)) == model.Header {
			return true
		}
		if bytes.HasPrefix(line, []byte("package ")) {
			break
		}
	}
	return false
}

// File is one parsed source file.
type File struct {
	Path       string
	AST        *ast.File
	Constraint constraint.Expr // of its //go:build line, unless that only asks for a version of Go; may be nil
	Platform   bool            // it is built for some operating systems or processors only

	SyntaxError *scanner.Error // the first, since the rest mostly follow from it; may be nil

	decls map[declKey][]*Decl
}

// IsTest reports whether only `go test` builds the file.
func (f *File) IsTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

func newFile(path string, syntax *ast.File) *File {
	f := &File{Path: path, AST: syntax, Platform: NamesPlatform(filepath.Base(path))}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if comment.Pos() < syntax.Package && constraint.IsGoBuild(comment.Text) {
				f.Constraint, _ = constraint.Parse(comment.Text)
			}
		}
	}
	// On the generated file, such a line would turn off the newer parts of the language.
	if tag, ok := f.Constraint.(*constraint.TagExpr); ok && constraint.GoVersion(tag) != "" {
		f.Constraint = nil
	}
	f.Platform = f.Platform || mentions(f.Constraint, isPlatformTag) ||
		slices.ContainsFunc(syntax.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
	return f
}

var platforms = strings.Fields(`aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9
	solaris wasip1 windows zos 386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32
	mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`)

func isPlatformTag(tag string) bool {
	base, _, _ := strings.Cut(tag, ".") // as in amd64.v3
	return tag == "unix" || tag == "cgo" || slices.Contains(platforms, base)
}

// NamesPlatform reports whether a file's name limits it to one operating system or processor.
func NamesPlatform(name string) bool {
	name, _, _ = strings.Cut(name, ".")
	parts := strings.Split(strings.TrimSuffix(name, "_test"), "_")
	return len(parts) > 1 && slices.Contains(platforms, parts[len(parts)-1])
}

func mentions(expr constraint.Expr, match func(tag string) bool) (found bool) {
	if expr != nil {
		// Eval visits every tag, whatever it is told of each.
		expr.Eval(func(tag string) bool {
			found = found || match(tag)
			return false
		})
	}
	return found
}

// Decl is the source of a type, field or constant.
type Decl struct {
	File          *File
	Pos           token.Pos // of its name
	End           token.Pos // of a type's declaration
	TagPos        token.Pos // of a field's tag, if it has one
	Doc, Trailing *ast.CommentGroup
	Type          ast.Expr   // what a type is declared as
	Later         []ast.Spec // what follows a constant in its group
}

// declKey finds a declaration from export data, which has lines but no columns.
type declKey struct {
	file    string
	line    int
	name    string
	isField bool // A field may share its line and name with its type.
}

func keyOf(fset *token.FileSet, pos token.Pos, name string, isField bool) declKey {
	position := fset.Position(pos)
	return declKey{filepath.Base(position.Filename), position.Line, name, isField}
}

func (f *File) index(fset *token.FileSet) map[declKey][]*Decl {
	if f.decls != nil {
		return f.decls
	}
	f.decls = map[declKey][]*Decl{}
	add := func(name *ast.Ident, isField bool, decl Decl) {
		key := keyOf(fset, name.Pos(), name.Name, isField)
		decl.File, decl.Pos = f, name.Pos()
		f.decls[key] = append(f.decls[key], &decl)
	}
	ast.Inspect(f.AST, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.GenDecl:
			for i, spec := range node.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec.Name, false, Decl{End: spec.End(), Type: spec.Type, Doc: SpecDoc(node, spec.Doc), Trailing: spec.Comment})
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						add(name, false, Decl{Doc: SpecDoc(node, spec.Doc), Trailing: spec.Comment, Later: node.Specs[i+1:]})
					}
				}
			}
		case *ast.StructType:
			for _, field := range node.Fields.List {
				decl := Decl{Doc: field.Doc, Trailing: field.Comment}
				if field.Tag != nil {
					decl.TagPos = field.Tag.Pos()
				}
				for _, name := range fieldNames(field) {
					add(name, true, decl)
				}
			}
		}
		return true
	})
	return f.decls
}

// SpecDoc returns the doc comment of one spec. A group's comment is about the group, so it does not count.
func SpecDoc(decl *ast.GenDecl, own *ast.CommentGroup) *ast.CommentGroup {
	if decl.Lparen.IsValid() {
		return own
	}
	return decl.Doc
}

func fieldNames(field *ast.Field) []*ast.Ident {
	for expr := field.Type; field.Names == nil; {
		switch e := expr.(type) {
		case *ast.Ident:
			return []*ast.Ident{e}
		case *ast.SelectorExpr:
			expr = e.Sel
		case *ast.StarExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.IndexListExpr:
			expr = e.X
		default:
			return nil
		}
	}
	return field.Names
}
