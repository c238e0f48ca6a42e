package bodies

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// assignment is one place where a variable or a field gets a value.
type assignment struct {
	from ast.Expr // may be nil
	kind assignmentKind
}

type assignmentKind uint8

const (
	derived  assignmentKind = iota // from a part of the expression, or in some way that is not followed
	whole                          // the expression, or its first result
	appended                       // with +=
	removed                        // it is no assignment: the variable names a file that a deferred call removes
)

var kindOfOperator = map[token.Token]assignmentKind{token.ASSIGN: whole, token.DEFINE: whole, token.ADD_ASSIGN: appended}

// assignmentsTo returns those in the whole package.
func (c *code) assignmentsTo(v *types.Var) []assignment {
	if c.assignments == nil {
		c.assignments = map[*types.Var][]assignment{}
		for _, file := range c.files {
			for node := range ast.Preorder(file.AST) {
				c.noteAssignments(node)
			}
		}
	}
	return c.assignments[v.Origin()]
}

func (c *code) noteAssignments(node ast.Node) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			c.noteOneOf(target, node.Rhs, i, kindOfOperator[node.Tok])
		}
	case *ast.ValueSpec:
		for i, name := range node.Names {
			c.noteOneOf(name, node.Values, i, whole)
		}
	case *ast.KeyValueExpr:
		if key, ok := node.Key.(*ast.Ident); ok {
			if v, ok := c.Uses[key].(*types.Var); ok && v.IsField() {
				c.note(key, assignment{node.Value, whole})
			}
		}
	case *ast.RangeStmt:
		c.note(node.Key, assignment{node.X, derived})
		c.note(node.Value, assignment{node.X, derived})
	case *ast.IncDecStmt:
		c.note(node.X, assignment{})
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			c.note(node.X, assignment{})
		}
	case *ast.DeferStmt:
		for inner := range ast.Preorder(node) {
			call, ok := inner.(*ast.CallExpr)
			if !ok || len(call.Args) != 1 {
				continue
			}
			if callee := typeutil.StaticCallee(c.Info, call); callee != nil && isRemoval(callee) {
				c.note(call.Args[0], assignment{kind: removed})
			}
		}
	}
}

func (c *code) noteOneOf(target ast.Expr, values []ast.Expr, i int, kind assignmentKind) {
	switch {
	case i < len(values):
		c.note(target, assignment{values[i], kind})
	case len(values) > 0:
		c.note(target, assignment{values[0], derived})
	default:
		c.note(target, assignment{})
	}
}

func (c *code) note(target ast.Expr, a assignment) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if v, ok := c.ObjectOf(target).(*types.Var); ok {
			c.assignments[v.Origin()] = append(c.assignments[v.Origin()], a)
		}
	case *ast.SelectorExpr:
		c.note(target.Sel, a)
		c.note(target.X, assignment{})
	case *ast.IndexExpr:
		c.note(target.X, assignment{a.from, derived})
	}
}
