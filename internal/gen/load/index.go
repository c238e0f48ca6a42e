package load

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"sort"
)

// Decl is the source of a type, field or constant.
type Decl struct {
	File          *File
	Pos           token.Pos // of its name
	End           token.Pos // of a type's declaration
	TagPos        token.Pos // of a field's tag, if it has one
	Doc, Trailing *ast.CommentGroup
	Type          ast.Expr   // what a type or a field is declared as
	Later         []ast.Spec // what follows a constant in its group

	// Unattached are the comments above or inside a type or constant that belong to no declaration.
	Unattached []*ast.CommentGroup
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

// index finds the file's declarations, once.
func (f *File) index(fset *token.FileSet) *File {
	if f.decls != nil {
		return f
	}
	f.decls, f.byLine = map[token.Pos]*Decl{}, map[declKey][]*Decl{}
	add := func(name *ast.Ident, isField bool, decl Decl) {
		key := keyOf(fset, name.Pos(), name.Name, isField)
		decl.File, decl.Pos = f, name.Pos()
		f.decls[decl.Pos], f.byLine[key] = &decl, append(f.byLine[key], &decl)
	}
	unattached, previous := unattachedComments(f.AST), f.AST.Name.End()
	ast.Inspect(f.AST, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.FuncDecl:
			previous = node.End()
		case *ast.GenDecl:
			for i, spec := range node.Specs {
				end := spec.End()
				if i == len(node.Specs)-1 {
					end = node.End()
				}
				decl := Decl{Unattached: between(unattached, previous, end)}
				previous = end
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					decl.End, decl.Type, decl.Doc, decl.Trailing = spec.End(), spec.Type, SpecDoc(node, spec.Doc), spec.Comment
					add(spec.Name, false, decl)
				case *ast.ValueSpec:
					decl.Doc, decl.Trailing, decl.Later = SpecDoc(node, spec.Doc), spec.Comment, node.Specs[i+1:]
					for _, name := range spec.Names {
						add(name, false, decl)
					}
				}
			}
		case *ast.StructType:
			for _, field := range node.Fields.List {
				decl := Decl{Type: field.Type, Doc: field.Doc, Trailing: field.Comment}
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
	return f
}

// unattachedComments returns those that are not the doc or trailing comment of a field, method, type or value.
func unattachedComments(file *ast.File) []*ast.CommentGroup {
	attached := map[*ast.CommentGroup]bool{}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GenDecl:
			attached[SpecDoc(node, nil)] = true
		case *ast.TypeSpec:
			attached[node.Doc], attached[node.Comment] = true, true
		case *ast.ValueSpec:
			attached[node.Doc], attached[node.Comment] = true, true
		case *ast.Field:
			attached[node.Doc], attached[node.Comment] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(file.Comments), func(group *ast.CommentGroup) bool { return attached[group] })
}

func between(groups []*ast.CommentGroup, from, to token.Pos) []*ast.CommentGroup {
	first := func(pos token.Pos) int {
		return sort.Search(len(groups), func(i int) bool { return groups[i].Pos() >= pos })
	}
	return groups[first(from):max(first(from), first(to))]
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

// ReceiverName returns the name of a method's receiver type, or "" for a function.
func ReceiverName(decl *ast.FuncDecl) (name string) {
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		ast.Inspect(decl.Recv.List[0].Type, func(node ast.Node) bool {
			if ident, ok := node.(*ast.Ident); ok && name == "" {
				name = ident.Name
			}
			return name == ""
		})
	}
	return name
}
