package resolve

import (
	"go/ast"
	"go/build/constraint"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

const platformHint = "move it to a file that every platform builds; it may still call code in files for one platform"

// restOn notes that the generated code needs something that file declares.
func (r *resolver) restOn(file *load.File, pos token.Position, what string) {
	switch {
	case file.Platform:
		r.platformFile(file, pos, what)
	case file.Constraint != nil && !r.tagged[file] && slices.Contains(r.Files, file):
		r.tagged[file] = true
		r.out.Constraint = conjoin(r.out.Constraint, file.Constraint)
	}
}

func (r *resolver) platformFile(file *load.File, pos token.Position, what string) {
	r.report.Addf(pos, diag.PlatformFile, "%s is in %s, which only some platforms build, so the output would differ between them",
		what, filepath.Base(file.Path)).Hintf(platformHint)
}

func conjoin(all, next constraint.Expr) constraint.Expr {
	if all == nil {
		return next
	}
	for rest := all; rest != nil; {
		and, _ := rest.(*constraint.AndExpr)
		if rest.String() == next.String() || and != nil && and.Y.String() == next.String() {
			return all
		}
		if rest = nil; and != nil {
			rest = and.X
		}
	}
	return &constraint.AndExpr{X: all, Y: next}
}

// scanInactive reports the tools in files that this build leaves out.
func (r *resolver) scanInactive() {
	found := r.scan(r.Inactive, new(diag.List))
	for _, fn := range found.functions {
		name, pos := fn.directives.Get(directive.ToolName).Text(), r.position(fn.name.Pos())
		switch {
		case name == "": // The build that includes the file reports the slip.
		case fn.file.IsTest():
			r.report.Addf(pos, diag.PlatformFile, "the tool %s is in a test file, which toolgen does not generate for", name).
				Hintf("move it to an ordinary file, such as one of a package under internal/")
		case fn.file.Platform:
			r.platformFile(fn.file, pos, "the tool "+name)
		case !slices.ContainsFunc(r.out.Tools, func(t *model.Tool) bool { return t.Name == name }):
			left := &model.Tool{Pos: pos, Nolint: nolintOf(fn.directives)}
			left.Name = name
			r.out.TaggedOut = append(r.out.TaggedOut, left)
		}
	}
	for _, s := range found.settings {
		if s.file.Platform {
			r.platformFile(s.file, s.Pos, "//tool:"+s.Name.String())
		}
	}
}

// checkPlatformMethods refuses a type of the user's that would travel in another way on another platform.
func (r *resolver) checkPlatformMethods(t types.Type) {
	name := declaredName(t)
	if name == nil || r.portable[name] || !r.IsOwn(name.Pkg()) {
		return
	}
	r.portable[name] = true
	for _, file := range r.PlatformFiles(name.Pkg()) {
		for _, decl := range file.AST.Decls {
			method, ok := decl.(*ast.FuncDecl)
			if ok && receiverName(method) == name.Name() && slices.Contains(shapingMethods, method.Name.Name) {
				r.platformFile(file, r.position(method.Name.Pos()), "the method "+name.Name()+"."+method.Name.Name)
			}
		}
	}
}

var shapingMethods = []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "IsZero"}

// checkPlatformConstants refuses an enum that would have other values on another platform.
func (r *resolver) checkPlatformConstants(name *types.TypeName) {
	for _, file := range r.PlatformFiles(name.Pkg()) {
		ast.Inspect(file.AST, func(node ast.Node) bool {
			decl, isDecl := node.(*ast.GenDecl)
			if !isDecl || decl.Tok != token.CONST {
				_, isFile := node.(*ast.File)
				return isFile
			}
			for n := range ast.Preorder(decl) {
				if ident, ok := n.(*ast.Ident); ok && ident.Name == name.Name() {
					r.platformFile(file, r.position(ident.Pos()), "a constant of the enum "+name.Name())
				}
			}
			return false
		})
	}
}
