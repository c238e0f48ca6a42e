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

	decls  map[token.Pos]*Decl // by the position of the name; made at first use
	byLine map[declKey][]*Decl
	funcs  map[string][]*Func // by name; made at first use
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
