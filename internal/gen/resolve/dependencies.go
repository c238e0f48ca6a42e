package resolve

import (
	"go/ast"
	"go/build/constraint"
	"go/constant"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
)

// dependencies records what the generated code relies on, and refuses what differs between platforms.
type dependencies struct {
	*walk
	out      *model.Package
	pinned   map[string]bool          // types and constants, by their full names
	portable map[*types.TypeName]bool // checked for methods that only some platforms have
	tagged   map[*load.File]bool

	toolNolint []diag.Rule
}

// pin makes the generated file stop compiling when the shape of t changes.
func (r *dependencies) pin(t types.Type) {
	name := declaredName(t)
	if name == nil || r.pinned[t.String()] {
		return
	}
	r.pinned[t.String()] = true
	if decl := r.Decl(name); decl != nil {
		r.dependOn(decl.File, r.at, "the type "+r.spell(t))
		if r.PlatformArray(name.Pkg(), decl.File, decl.Type, true) == nil { // Otherwise no one spelling of it compiles everywhere.
			r.out.PinnedTypes = append(r.out.PinnedTypes, t)
		}
		r.checkArrayLengths(name.Pkg(), decl.File, decl.Type)
		if r.parses(decl.File) && decl.Pos == name.Pos() { // Otherwise it is from export data, so it has compiled.
			r.mustCompile(decl.Pos, decl.End)
		}
	} else if isStruct(t) && name.Pkg().Path() == "syscall" {
		r.report.Addf(r.at, diag.PlatformFile, "%s differs between platforms", r.spell(t)).Hintf("copy what the tool needs into a type of your own")
	}
}

// pinConstants makes the generated file stop compiling when a constant of the type gets another value.
func (r *dependencies) pinConstants(name *types.TypeName) {
	for _, c := range r.Constants(name) {
		if c.Val().Kind() != constant.Unknown && model.Visible(c, r.Types) {
			r.pinConstant(c)
		}
	}
}

func (r *dependencies) pinConstant(c *types.Const) {
	if name := c.Pkg().Path() + "." + c.Name(); !r.pinned[name] {
		r.pinned[name] = true
		r.out.PinnedConstants = append(r.out.PinnedConstants, c)
	}
}

// checkArrayLengths refuses a type expression in a file of pkg that has an array whose length differs by platform.
// The fields of a struct are checked one by one, since only those that are encoded matter.
func (r *dependencies) checkArrayLengths(pkg *types.Package, file *load.File, node ast.Node) {
	if array := r.PlatformArray(pkg, file, node, false); array != nil && r.firstReport(r.position(array.Pos()), "length") {
		r.report.Addf(r.at, diag.PlatformFile, "%s: the length of %s differs by platform, and so would the output", strings.Join(r.path, " → "), types.ExprString(array)).
			Hintf("use a slice, or a length that is the same on every platform")
	}
}

// listedTypes returns the types that a directive on the package clause names, and reports each word that names none that fits.
func (r *dependencies) listedTypes(s scan.Setting, fits func(*types.Named) bool, fault, hint string) (names []*types.TypeName) {
	r.dependOn(s.File, s.Pos, directive.Prefix+s.Name.String())
	for _, word := range s.Words {
		object := r.lookup(word, r.origins[s.Directive])
		if object == nil {
			continue
		}
		named, ok := types.Unalias(object.Type()).(*types.Named)
		if _, isType := object.(*types.TypeName); !isType || !ok || !fits(named) {
			r.report.Addf(word.Pos, diag.BadArgument, "%s %s", word.Text, fault).Hintf("%s", hint)
			continue
		}
		names = append(names, named.Obj())
	}
	return names
}

const platformHint = "move it to a file that every platform builds; it may still call code in files for one platform"

// dependOn notes that the generated code needs something that file declares.
func (r *dependencies) dependOn(file *load.File, pos token.Position, what string) {
	switch {
	case file.Platform:
		r.platformFile(file, pos, what)
	case file.Constraint != nil && !r.tagged[file] && slices.Contains(r.Files, file):
		r.tagged[file] = true
		r.out.Constraint = conjoin(r.out.Constraint, file.Constraint)
	}
}

func (r *dependencies) platformFile(file *load.File, pos token.Position, what string) {
	r.report.Addf(pos, diag.PlatformFile, "%s is in %s, which only some platforms build, so the output would differ between them",
		what, filepath.Base(file.Path)).Hintf(platformHint)
}

func conjoin(all, next constraint.Expr) constraint.Expr {
	if all == nil {
		return next
	}
	for rest := all; ; {
		and, _ := rest.(*constraint.AndExpr)
		if rest.String() == next.String() || and != nil && and.Y.String() == next.String() {
			return all
		}
		if and == nil {
			break
		}
		rest = and.X
	}
	return &constraint.AndExpr{X: all, Y: next}
}

// checkPlatformMethods refuses a type of the user's that would be encoded in another way on another platform.
func (r *dependencies) checkPlatformMethods(t types.Type) {
	name := declaredName(t)
	if name == nil || r.portable[name] || !r.IsOwn(name.Pkg()) {
		return
	}
	r.portable[name] = true
	for _, file := range r.PlatformFiles(name.Pkg()) {
		for _, decl := range file.AST.Decls {
			method, ok := decl.(*ast.FuncDecl)
			if ok && load.ReceiverName(method) == name.Name() && slices.Contains(shapingMethods, method.Name.Name) {
				r.platformFile(file, r.position(method.Name.Pos()), "the method "+name.Name()+"."+method.Name.Name)
			}
		}
	}
}

var shapingMethods = []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "MarshalJSONTo", "UnmarshalJSONFrom", "IsZero"}

// checkPlatformConstants refuses an enum that would have other values on another platform.
func (r *dependencies) checkPlatformConstants(name *types.TypeName) {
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
