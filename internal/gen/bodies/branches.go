package bodies

import (
	"go/ast"
	"go/constant"
	"go/token"
)

// branchTaken returns what an if or a switch runs, when the known arguments decide that.
func (f *frame) branchTaken(statement ast.Stmt) (init, taken []ast.Stmt, known bool) {
	switch statement := statement.(type) {
	case *ast.IfStmt:
		holds, known := f.eval(statement.Cond).boolean()
		if holds {
			return listOf(statement.Init), statement.Body.List, known
		}
		return listOf(statement.Init), listOf(statement.Else), known
	case *ast.SwitchStmt:
		taken, known = f.caseTaken(statement)
		return listOf(statement.Init), taken, known
	}
	return nil, nil, false
}

func (f *frame) caseTaken(statement *ast.SwitchStmt) (taken []ast.Stmt, known bool) {
	tag := constantValue(constant.MakeBool(true))
	if statement.Tag != nil {
		tag = f.eval(statement.Tag)
	}
	for _, clause := range statement.Body.List {
		clause, ok := clause.(*ast.CaseClause)
		if !ok {
			return nil, false
		}
		if clause.List == nil {
			taken = clause.Body
		}
		for _, expr := range clause.List {
			if matches, known := compare(tag, token.EQL, f.eval(expr)).boolean(); matches || !known {
				return clause.Body, known
			}
		}
	}
	return taken, true
}

func listOf(statement ast.Stmt) []ast.Stmt {
	if statement == nil {
		return nil
	}
	return []ast.Stmt{statement}
}
