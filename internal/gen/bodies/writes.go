package bodies

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/tool"
)

// mostCalls limits the calls that are followed from one tool.
const mostCalls = 10_000

func (p *program) readOnlyWrites(tools []*model.Tool, report *diag.List) {
	s := &search{program: p, results: map[visit]*write{}, open: map[ast.Node]bool{}, returned: map[*function]purpose{}}
	for _, t := range tools {
		if t.ReadOnly != tool.Yes || !p.function(t.Func).hasBody() {
			continue
		}
		s.calls = 0
		if w := s.enter(p.function(t.Func), nil); w != nil {
			last := p.source.Fset.Position(w.last)
			report.Addf(p.source.Fset.Position(w.first), diag.ReadOnlyWrites, "%s is readOnly, but reaches a write at %s:%d: %s",
				t.Name, filepath.Base(last.Filename), last.Line, strings.Join(append([]string{t.Func.Name()}, w.chain...), " → ")).
				Hintf("move the write, or replace //tool:readOnly with //tool:writes; if it changes nothing that matters, add //tool:nolint %s", diag.ReadOnlyWrites)
		}
	}
}

// write is a chain of calls that ends in one.
type write struct {
	chain       []string
	first, last token.Pos // of the chain's calls
}

// search looks for a write. It enters a function once for each set of known arguments,
// since one helper may send a GET and a DELETE, or remove a temporary file and a user's.
type search struct {
	*program
	results  map[visit]*write
	open     map[ast.Node]bool // the bodies that are being searched
	returned map[*function]purpose
	calls    int
}

type visit struct {
	fn        *function
	arguments string
}

// frame is one call of a function.
type frame struct {
	*search
	*code
	arguments map[*types.Var]value
	variables map[*types.Var]value // those that have been evaluated
	found     *write
}

func (s *search) newFrame(c *code, arguments map[*types.Var]value) *frame {
	return &frame{search: s, code: c, arguments: arguments, variables: map[*types.Var]value{}}
}

func (s *search) enter(fn *function, arguments map[*types.Var]value) *write {
	key := visit{fn, arguments[fn.signature.Recv()].String()}
	for param := range fn.signature.Params().Variables() {
		key.arguments += arguments[param].String()
	}
	if w, known := s.results[key]; known || s.open[fn.decl.Body] || s.calls > mostCalls {
		return w
	}
	s.calls++
	s.results[key] = s.newFrame(fn.code, arguments).searchBody(fn.decl.Body)
	return s.results[key]
}

func (f *frame) searchBody(body *ast.BlockStmt) *write {
	if !f.open[body] {
		f.open[body] = true
		f.walk(body)
		delete(f.open, body)
	}
	return f.found
}

// walk visits the code that may run.
func (f *frame) walk(node ast.Node) {
	ast.Inspect(node, func(node ast.Node) bool {
		if f.found != nil {
			return false
		}
		switch node := node.(type) {
		case *ast.FuncLit:
			return false // It is searched where it is called or passed.
		case *ast.BlockStmt:
			f.walkList(node.List)
			return false
		case *ast.CaseClause:
			f.walkList(node.Body)
			return false
		case *ast.CallExpr:
			f.found = f.call(node)
		case *ast.AssignStmt:
			for i := range min(len(node.Lhs), len(node.Rhs)) {
				if target, ok := node.Lhs[i].(*ast.SelectorExpr); ok {
					f.setField(target.Sel, node.Rhs[i])
				}
			}
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok {
				f.setField(key, node.Value)
			}
		}
		return true
	})
}

// walkList reports whether the statements are sure to leave the list early.
func (f *frame) walkList(list []ast.Stmt) (leaves bool) {
	for _, statement := range list {
		if init, taken, known := f.branchTaken(statement); known {
			if f.walkList(init) || f.walkList(taken) {
				return true
			}
			continue
		}
		switch statement := statement.(type) {
		case *ast.BlockStmt:
			leaves = f.walkList(statement.List)
		case *ast.ReturnStmt:
			f.walk(statement)
			leaves = true
		case *ast.BranchStmt:
			leaves = statement.Tok == token.CONTINUE
		default:
			f.walk(statement)
		}
		if leaves {
			return true
		}
	}
	return false
}

func (f *frame) setField(name *ast.Ident, expr ast.Expr) {
	if v, ok := f.Uses[name].(*types.Var); ok && v.IsField() && v.Name() == "Method" && pathOf(v) == "net/http" && f.found == nil {
		if method := writingMethod(f.eval(expr)); method != "" {
			f.found = &write{[]string{"http.Request (" + method + ")"}, name.Pos(), name.Pos()}
		}
	}
}

func (f *frame) call(call *ast.CallExpr) *write {
	if literal := f.literal(call.Fun); literal != nil {
		return f.searchLiteral(literal, f.argumentsOf(call))
	}
	callee, _ := typeutil.Callee(f.Info, call).(*types.Func)
	if callee != nil {
		if w := f.callFunction(call, callee); w != nil {
			return w
		}
		if pathOf(callee) == "sync" && strings.HasPrefix(receiverName(callee)+callee.Name(), "Once") { // It sets the program up.
			return nil
		}
	}
	// A function that is passed is taken to be called, as one for a transaction or for each file in a folder is.
	for _, argument := range call.Args {
		if literal := f.literal(argument); literal != nil {
			if w := f.searchLiteral(literal, func(int) value { return value{purpose: f.eval(call).purpose} }); w != nil {
				return w
			}
		}
	}
	return nil
}

// argumentsOf evaluates the arguments of a call on demand. Nothing is known of one that it lacks.
func (f *frame) argumentsOf(call *ast.CallExpr) func(i int) value {
	return func(i int) value {
		if 0 <= i && i < len(call.Args) {
			return f.eval(call.Args[i])
		}
		return value{}
	}
}

// literal returns the function literal that an expression is, or that a local variable always holds.
func (f *frame) literal(expr ast.Expr) *ast.FuncLit {
	if name, ok := ast.Unparen(expr).(*ast.Ident); ok {
		if v, ok := f.Uses[name].(*types.Var); ok && v.Kind() == types.LocalVar && len(f.assignmentsTo(v)) == 1 {
			expr = f.assignmentsTo(v)[0].from
		}
	}
	literal, _ := ast.Unparen(expr).(*ast.FuncLit)
	return literal
}

func (f *frame) searchLiteral(literal *ast.FuncLit, argument func(i int) value) *write {
	signature, ok := f.TypeOf(literal).(*types.Signature)
	if !ok {
		return nil
	}
	arguments := map[*types.Var]value{}
	maps.Copy(arguments, f.arguments)
	for i := range signature.Params().Len() {
		arguments[signature.Params().At(i)] = argument(i)
	}
	return f.newFrame(f.code, arguments).searchBody(literal.Body)
}

func (f *frame) callFunction(call *ast.CallExpr, callee *types.Func) *write {
	name, fn := displayName(callee), f.function(callee)
	why, isWrite := marked(fn.directives)
	if !isWrite && (!fn.hasBody() || isDatabaseCall(callee)) {
		why, isWrite = f.libraryWrite(call, callee)
	}
	switch {
	case isWrite && why != "":
		return &write{[]string{name + " (" + why + ")"}, call.Pos(), call.Pos()}
	case isWrite:
		return &write{[]string{name}, call.Pos(), call.Pos()}
	case !fn.hasBody() || isLogging(callee) || slices.Contains(fn.directives.Get(directive.Nolint).Texts(), string(diag.ReadOnlyWrites)):
		return nil
	}
	arguments := map[*types.Var]value{}
	if receiver := f.receiver(call); receiver != nil {
		arguments[fn.signature.Recv()] = f.eval(receiver)
	}
	for i, argument := range call.Args {
		param, v := fn.parameter(f.code, call, i), f.eval(argument)
		if fn.signature.Variadic() && param == lastParameter(fn.signature) {
			v = value{purpose: v.purpose | arguments[param].purpose}
		}
		if param != nil {
			arguments[param] = v
		}
	}
	if w := f.enter(fn, arguments); w != nil {
		return &write{append([]string{name}, w.chain...), call.Pos(), w.last}
	}
	return nil
}

// receiver returns what a method is called on, or nil.
func (c *code) receiver(call *ast.CallExpr) ast.Expr {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := c.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			return selector.X
		}
	}
	return nil
}

func marked(directives directive.Set) (why string, isWrite bool) {
	if d := directives.Get(directive.Destructive); d != nil && d.Text() != "false" {
		return "a destructive tool", true
	}
	if directives.Has(directive.Writes) {
		return "marked //tool:writes", true
	}
	return "", false
}

func displayName(fn *types.Func) string {
	name := fn.Name()
	if receiver := receiverName(fn); receiver != "" {
		name = receiver + "." + name
	}
	if fn.Pkg() != nil {
		name = fn.Pkg().Name() + "." + name
	}
	return name
}
