// Package bodies has the lint rules that read what a tool's code does.
//
// It follows static calls through the user's own packages. It works on syntax and types, and not on SSA, so
// that code which does not compile costs only what it hides. A false alarm costs more than
// a miss, so wherever a rule cannot be sure it is silent.
package bodies

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// Check reports what the rules find in the tools of source. complete is false if it
// could not follow a call into another package of the module, as under an analysis driver.
func Check(source *load.Package, pkg *model.Package, report *diag.List) (complete bool) {
	p := &program{source: source, functions: map[*types.Func]*function{}, bodies: map[*load.Func]*function{}, packages: map[*types.Info]*code{}}
	tools := func(rule diag.Rule) []*model.Tool {
		return slices.DeleteFunc(slices.Clone(pkg.Tools), func(t *model.Tool) bool {
			return t.Name == "" || slices.Contains(pkg.Nolint, rule) || slices.Contains(t.Nolint, rule)
		})
	}
	p.unreadArguments(tools(diag.UnreadArgument), pkg.ApproveWhenTypes, report)
	p.readOnlyWrites(tools(diag.ReadOnlyWrites), report)
	return !p.lacksSource
}

// program is the functions that the tools have reached so far.
type program struct {
	source      *load.Package
	functions   map[*types.Func]*function
	bodies      map[*load.Func]*function // several objects may stand for one declaration
	packages    map[*types.Info]*code
	lacksSource bool
}

// function is what is known of a function that is not in the standard library.
type function struct {
	directives directive.Set

	// These are nil if it has no body that can be read.
	*code
	decl      *ast.FuncDecl
	signature *types.Signature // with the variables that the body uses
	file      *load.File

	uses       map[*types.Var][]inspector.Cursor // made at first use
	unresolved map[string]bool                   // the names that the type checker gave up on
}

func (f *function) hasBody() bool { return f.decl != nil }

// code is one package, checked with its bodies.
type code struct {
	*types.Info
	files       []*load.File
	cursors     map[ast.Node]inspector.Cursor // of the functions in the files looked at so far
	assignments map[*types.Var][]assignment   // made at first use
}

var unknownFunction = &function{}

// function never returns nil.
func (p *program) function(fn *types.Func) *function {
	if fn == nil || p.source.IsStandard(fn.Pkg()) {
		return unknownFunction
	}
	fn = fn.Origin()
	if p.functions[fn] == nil {
		p.functions[fn] = p.read(fn)
	}
	return p.functions[fn]
}

func (p *program) read(fn *types.Func) *function {
	isOwn := p.source.IsOwn(fn.Pkg())
	if !isOwn && !p.source.HasDirectives(fn.Pkg()) {
		return unknownFunction
	}
	hasSource := isOwn && p.source.SourceOf(fn.Pkg()) != nil
	p.lacksSource = p.lacksSource || isOwn && !hasSource
	source := p.source.Func(fn)
	if source == nil {
		return unknownFunction
	}
	if known := p.bodies[source]; known != nil {
		return known
	}
	f := &function{directives: directive.Parse(p.source.Fset, directive.OnFunction, new(diag.List), source.Comments...)}
	p.bodies[source] = f
	if !hasSource || source.Decl == nil || source.Decl.Body == nil || source.File.SyntaxError != nil {
		return f
	}
	info := p.source.WithBodies(fn.Pkg())
	if p.packages[info] == nil {
		p.packages[info] = &code{Info: info, files: p.source.SourceOf(fn.Pkg()), cursors: map[ast.Node]inspector.Cursor{}}
	}
	if checked, ok := info.Defs[source.Name].(*types.Func); ok {
		f.code, f.decl, f.signature, f.file = p.packages[info], source.Decl, checked.Signature(), source.File
	}
	return f
}

// usesOf returns where the body names a variable.
func (f *function) usesOf(v *types.Var) []inspector.Cursor {
	if f.uses != nil {
		return f.uses[v]
	}
	f.uses, f.unresolved = map[*types.Var][]inspector.Cursor{}, map[string]bool{}
	if _, known := f.cursors[f.decl]; !known {
		for decl := range inspector.New([]*ast.File{f.file.AST}).Root().Preorder((*ast.FuncDecl)(nil)) {
			f.cursors[decl.Node()] = decl
		}
	}
	body, _ := f.cursors[f.decl].FindNode(f.decl.Body)
	for at := range body.Preorder((*ast.Ident)(nil)) {
		name, _ := at.Node().(*ast.Ident)
		_, isDeclared := f.Defs[name]
		if used, ok := f.Uses[name].(*types.Var); ok {
			f.uses[used] = append(f.uses[used], at)
		} else if f.Uses[name] == nil && !isDeclared {
			f.unresolved[name.Name] = true
		}
	}
	return f.uses[v]
}

// parameter returns the variable that gets an argument of a call, or nil.
func (f *function) parameter(caller *code, call *ast.CallExpr, argument int) *types.Var {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := caller.Selections[selector]; selection != nil && selection.Kind() == types.MethodExpr {
			argument--
		}
	}
	switch params := f.signature.Params(); {
	case argument < 0:
		return f.signature.Recv()
	case f.signature.Variadic():
		return params.At(min(argument, params.Len()-1))
	case argument < params.Len():
		return params.At(argument)
	}
	return nil
}

// receiverName returns the name of the type that fn is a method of, or "".
func receiverName(fn *types.Func) string {
	if receiver := fn.Signature().Recv(); receiver != nil {
		if named := model.NamedBeneath(receiver.Type()); named != nil {
			return named.Name()
		}
	}
	return ""
}

func pathOf(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}
