// Package scan finds the directives of a package, so that none goes unread, and the declarations that they are on.
package scan

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// Function is a function, method or interface method that has directives.
type Function struct {
	File       *load.File
	Name       *ast.Ident
	Signature  ast.Node
	Owner      string // its receiver's type name, or its interface's
	Doc        *ast.CommentGroup
	Directives directive.Set
}

// Type is the declaration of a type that has directives.
type Type struct {
	File       *load.File
	Name       *ast.Ident
	Directives directive.Set
}

// Annotations is what the directives of some files declare.
type Annotations struct {
	Functions []Function
	Settings  []Setting
	Schemas   []Type
	Types     []string // those that have directives, or whose fields do
}

// scanner parses every comment of a file, so that no directive goes unread.
type scanner struct {
	Annotations
	pkg      *load.Package
	report   *diag.List
	file     *load.File
	typeName string // of the declaration being read, if it is a type's
	attached map[*ast.CommentGroup]bool
}

// Files returns the annotations in some files of pkg, and reports the directives that are wrong or misplaced.
func Files(pkg *load.Package, files []*load.File, report *diag.List) Annotations {
	s := scanner{pkg: pkg, report: report, attached: map[*ast.CommentGroup]bool{}}
	for _, s.file = range files {
		for _, d := range s.parse(directive.OnPackage, s.file.AST.Doc) {
			s.Settings = append(s.Settings, Setting{d, s.file})
		}
		ast.Inspect(s.file.AST, s.visit)
		for _, group := range s.file.AST.Comments {
			if !s.attached[group] {
				s.parse(0, group)
			}
		}
	}
	return s.Annotations
}

func (s *scanner) parse(site directive.Site, groups ...*ast.CommentGroup) directive.Set {
	for _, group := range groups {
		s.attached[group] = true
	}
	set := directive.ParseIn(s.pkg.Scope(s.pkg.Types, s.file), s.pkg.Fset, site, s.report, groups...)
	if len(set) > 0 && site&(directive.OnType|directive.OnField) != 0 && s.typeName != "" {
		s.Types, s.typeName = append(s.Types, s.typeName), ""
	}
	return set
}

func (s *scanner) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return false // No tool can reach what a body declares.
	case *ast.FuncDecl:
		s.function(node.Name, node.Type, load.ReceiverName(node), node.Doc, nil)
	case *ast.StructType:
		for _, field := range node.Fields.List {
			s.parse(directive.OnField, field.Doc, field.Comment)
		}
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && node.Tok == token.CONST {
				s.parse(directive.OnConstant, load.SpecDoc(node, spec.Doc), spec.Comment)
			}
			if spec, ok := spec.(*ast.TypeSpec); ok {
				s.typeName = spec.Name.Name
				s.typeSpec(spec, load.SpecDoc(node, spec.Doc))
				ast.Inspect(spec, s.visit)
				s.typeName = ""
			}
		}
		return node.Tok != token.TYPE
	}
	return true
}

func (s *scanner) typeSpec(spec *ast.TypeSpec, doc *ast.CommentGroup) {
	set := s.parse(SiteOf(s.pkg.Types.Scope().Lookup(spec.Name.Name)), doc, spec.Comment)
	if d := set.Get(directive.Discriminator); d != nil && !set.Has(directive.OneOf) && !Attempted(directive.OneOf, doc, spec.Comment) {
		s.report.Addf(d.Pos, diag.MisplacedDirective, "//tool:discriminator is for a union, and this type is not one").
			Hintf("list the union's types with //tool:oneOf")
	}
	if d := set.Get(directive.Wrapper); d != nil && (spec.Assign.IsValid() || spec.TypeParams.NumFields() != 1 && !s.hasGetter(spec.Name)) {
		s.report.Addf(d.Pos, diag.MisplacedDirective, "//tool:wrapper is for a type with one type parameter or a method Get() (T, bool), and %s is not one", spec.Name.Name).
			Hintf("for another type with JSON methods, say what it holds, as in //tool:type string null")
	}
	if set.Has(directive.Schema) {
		s.Schemas = append(s.Schemas, Type{s.file, spec.Name, set})
	}
	iface, ok := ast.Unparen(spec.Type).(*ast.InterfaceType)
	if !ok {
		return
	}
	for _, method := range iface.Methods.List {
		if len(method.Names) == 1 {
			s.function(method.Names[0], method.Type, spec.Name.Name, method.Doc, method.Comment)
		}
	}
}

func (s *scanner) hasGetter(name *ast.Ident) bool {
	object := s.pkg.Types.Scope().Lookup(name.Name)
	return object != nil && model.Held(object.Type()) != nil
}

func (s *scanner) function(name *ast.Ident, signature ast.Node, owner string, doc, trailing *ast.CommentGroup) {
	set := s.parse(directive.OnFunction, doc, trailing)
	switch {
	case set.Has(directive.ToolName) || Attempted(directive.ToolName, doc, trailing):
		s.Functions = append(s.Functions, Function{s.file, name, signature, owner, doc, set})
	case len(set.Without(directive.Writes)) > 0:
		s.report.Addf(set.Without(directive.Writes)[0].Pos, diag.MissingName, "%s has directives but no //tool:name", name.Name).
			Hintf("add //tool:name NAME, or remove the directives")
	}
}

// Attempted reports whether one of the comments is, or was meant to be, the directive.
func Attempted(name directive.Name, groups ...*ast.CommentGroup) bool {
	return slices.ContainsFunc(groups, func(group *ast.CommentGroup) bool {
		return group != nil && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return directive.Attempted(c.Text, name) })
	})
}

// DeclaredNames returns the package's top-level names, which generated code must avoid.
// It reads all the files, so that the result is the same on every platform.
func DeclaredNames(pkg *load.Package) map[string]bool {
	names := map[string]bool{}
	for _, file := range slices.Concat(pkg.Files, pkg.Inactive) {
		if file.AST.Name.Name != pkg.Name {
			continue
		}
		for _, decl := range file.AST.Decls {
			ast.Inspect(decl, func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.FuncDecl:
					names[node.Name.Name] = names[node.Name.Name] || node.Recv == nil
				case *ast.TypeSpec:
					names[node.Name.Name] = true
				case *ast.ValueSpec:
					for _, name := range node.Names {
						names[name.Name] = true
					}
				}
				_, descend := node.(*ast.GenDecl)
				return descend
			})
		}
	}
	return names
}

// Setting is a directive on a package clause.
type Setting struct {
	*directive.Directive
	File *load.File
}

// SiteOf returns the site of a field's, a constant's or a type's declaration. `type Value any` is an interface too.
func SiteOf(name types.Object) directive.Site {
	switch name.(type) {
	case *types.Var:
		return directive.OnField
	case *types.Const:
		return directive.OnConstant
	}
	if name != nil && types.IsInterface(name.Type()) {
		return directive.OnType | directive.OnInterface
	}
	return directive.OnType
}
