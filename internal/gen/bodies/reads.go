package bodies

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/directive"
)

// reads follows the structs in one tool's arguments through variables and calls, without regard to order.
//
// It knows a struct by its type. A value escapes when it is used in any way that is not followed, and then all of it may be read.
type reads struct {
	*program
	fields   map[field]bool
	escaped  map[string]bool // by structKey
	followed map[*types.Var]bool
	read     map[*types.Var]bool // what isRead found
}

type field struct{ owner, name string }

func newReads(p *program) *reads {
	return &reads{program: p, fields: map[field]bool{}, escaped: map[string]bool{}, followed: map[*types.Var]bool{}, read: map[*types.Var]bool{}}
}

// isTraceable reports whether the body shows all that becomes of a parameter.
// That of a generic function hides the types, and a helper under build tags has another body in another build.
func (f *function) isTraceable() bool {
	return f.hasBody() && !f.file.Platform && f.signature.TypeParams().Len()+f.signature.RecvTypeParams().Len() == 0 &&
		(f.file.Constraint == nil || f.directives.Has(directive.ToolName))
}

// typeKey is the same for a type in any type check.
func typeKey(t types.Type) string {
	if t, ok := types.Unalias(t).(*types.Named); ok {
		return pathOf(t.Obj()) + "." + t.Obj().Name()
	}
	return types.TypeString(types.Unalias(t), nil)
}

// structKey names the struct that t is, or holds through pointers, lists and maps. It is "" if there is none.
func structKey(t types.Type) string {
	const deepest = 8 // as in type List []List
	for i := 0; t != nil && i < deepest; i++ {
		switch inner := t.Underlying().(type) {
		case *types.Struct:
			return typeKey(t)
		case *types.Tuple: // of v, ok := m[key]
			if inner.Len() == 0 {
				return ""
			}
			t = inner.At(0).Type()
		case interface{ Elem() types.Type }:
			t = inner.Elem()
		default:
			return ""
		}
	}
	return ""
}

// fieldsOn returns the fields that a selection passes through, and the type of the last.
func fieldsOn(t types.Type, index []int) (path []field, last types.Type) {
	for _, i := range index {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		owner, _ := t.Underlying().(*types.Struct)
		path = append(path, field{typeKey(t), owner.Field(i).Name()})
		t = owner.Field(i).Type()
	}
	return path, t
}

func (r *reads) escape(t types.Type) { r.escaped[structKey(t)] = true }

// follow takes a variable to hold a part of the arguments.
func (r *reads) follow(fn *function, v *types.Var) {
	if r.followed[v] {
		return
	}
	r.followed[v] = true
	for _, at := range fn.usesOf(v) {
		r.use(fn, at, v.Type())
	}
	if fn.unresolved[v.Name()] {
		r.escape(v.Type())
	}
}

// use follows an expression of type t that holds a part of the arguments.
func (r *reads) use(fn *function, at inspector.Cursor, t types.Type) {
	if structKey(t) != "" && !r.followUse(fn, at, t) {
		r.escape(t)
	}
}

// followUse reports false if the value escapes.
func (r *reads) followUse(fn *function, at inspector.Cursor, t types.Type) bool {
	kind, index := at.ParentEdge()
	switch parent := at.Parent().Node().(type) {
	case *ast.ParenExpr, *ast.StarExpr, *ast.UnaryExpr, *ast.SliceExpr, *ast.IndexExpr:
		outer := fn.TypeOf(parent.(ast.Expr))
		if kind == edge.IndexExpr_Index || structKey(outer) != structKey(t) {
			return false
		}
		r.use(fn, at.Parent(), outer)
		return true
	case *ast.SelectorExpr:
		return r.selects(fn, at.Parent(), fn.Selections[parent])
	case *ast.AssignStmt:
		return kind == edge.AssignStmt_Lhs || index < len(parent.Lhs) && r.assigns(fn, parent.Lhs[index], t)
	case *ast.ValueSpec:
		return index < len(parent.Names) && r.assigns(fn, parent.Names[index], t)
	case *ast.RangeStmt:
		_, isStruct := t.Underlying().(*types.Struct)
		return kind != edge.RangeStmt_X || !isStruct && (parent.Value == nil || r.assigns(fn, parent.Value, t))
	case *ast.BinaryExpr:
		return fn.Types[parent.X].IsNil() || fn.Types[parent.Y].IsNil()
	case *ast.CallExpr:
		if builtin, ok := typeutil.Callee(fn.Info, parent).(*types.Builtin); ok {
			return builtin.Name() == "len" || builtin.Name() == "cap"
		}
		callee, param := r.passedTo(fn, at)
		return r.flowsTo(callee, param, t)
	}
	return false
}

func (r *reads) selects(fn *function, at inspector.Cursor, selection *types.Selection) bool {
	if selection == nil {
		return false
	}
	index := selection.Index()
	method, isMethod := selection.Obj().(*types.Func)
	if isMethod {
		index = index[:len(index)-1]
	}
	path, t := fieldsOn(selection.Recv(), index)
	if !isMethod && !r.isConsumed(fn, at) {
		path = path[:len(path)-1]
	}
	for _, f := range path {
		r.fields[f] = true
	}
	if !isMethod {
		r.use(fn, at, t)
	} else if callee := r.function(method); !callee.isTraceable() || !r.flowsTo(callee, callee.signature.Recv(), t) {
		r.escape(t)
	}
	return true
}

func (r *reads) assigns(fn *function, target ast.Expr, t types.Type) bool {
	name, _ := ast.Unparen(target).(*ast.Ident)
	if name == nil || name.Name == "_" { // That is how Go code says that it has not forgotten a value.
		return false
	}
	v, _ := fn.ObjectOf(name).(*types.Var)
	return v != nil && v.Kind() != types.ResultVar && v.Kind() != types.PackageVar && r.flowsTo(fn, v, t)
}

// flowsTo follows a variable that gets a value of type t, unless it has another type, such as an interface.
func (r *reads) flowsTo(fn *function, v *types.Var, t types.Type) bool {
	if v == nil || structKey(v.Type()) != structKey(t) {
		return false
	}
	r.follow(fn, v)
	return true
}

// passedTo returns the parameter that an expression is an argument for, or nil if that cannot be followed.
func (r *reads) passedTo(fn *function, at inspector.Cursor) (*function, *types.Var) {
	kind, index := at.ParentEdge()
	if kind != edge.CallExpr_Args {
		return nil, nil
	}
	call, _ := at.Parent().Node().(*ast.CallExpr)
	callee := r.function(typeutil.StaticCallee(fn.Info, call))
	if !callee.isTraceable() {
		return nil, nil
	}
	return callee, callee.parameter(fn.code, call, index)
}

// isConsumed reports false for an expression that is only assigned to, or is passed to a function that ignores it.
func (r *reads) isConsumed(fn *function, at inspector.Cursor) bool {
	if kind, _ := at.ParentEdge(); kind == edge.AssignStmt_Lhs {
		assign, _ := at.Parent().Node().(*ast.AssignStmt)
		return assign.Tok != token.ASSIGN && assign.Tok != token.DEFINE
	}
	callee, param := r.passedTo(fn, at)
	return param == nil || r.isRead(callee, param)
}

// isRead reports whether a function does anything with a parameter.
func (r *reads) isRead(fn *function, param *types.Var) bool {
	if isRead, known := r.read[param]; known {
		return isRead
	}
	r.read[param] = true // for a recursive call
	isRead := slices.ContainsFunc(fn.usesOf(param), func(at inspector.Cursor) bool { return r.isConsumed(fn, at) })
	r.read[param] = isRead || param.Name() != "_" && fn.unresolved[param.Name()]
	return r.read[param]
}
