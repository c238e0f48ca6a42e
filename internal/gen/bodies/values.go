package bodies

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// value is what is known of an expression. The zero value is nothing.
type value struct {
	constant constant.Value
	isNil    bool
	text     string           // a string's constant parts, with a gap for each other one; or a prepared statement's SQL
	fields   map[string]value // of a struct literal; a field that is missing is zero
	purpose  purpose          // what its names and sources suggest, if it is a path
}

// String tells different values apart.
func (v value) String() string {
	return fmt.Sprintf("(%v %t %q %t %v %d)", v.constant, v.isNil, v.text, v.fields != nil, v.fields, v.purpose)
}

// gap stands for a part of a string that is not known.
const gap = "?"

func constantValue(c constant.Value) value {
	v := value{constant: c}
	if c.Kind() == constant.String {
		v.text = constant.StringVal(c)
		v.purpose = purposeOf(v.text)
	}
	return v
}

func (v value) boolean() (holds, known bool) {
	known = v.constant != nil && v.constant.Kind() == constant.Bool
	return known && constant.BoolVal(v.constant), known
}

func (v value) textOrGap() string {
	if v.text == "" && v.constant == nil {
		return gap
	}
	return v.text
}

func zero(t types.Type) value {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return value{fields: map[string]value{}}
	case *types.Array:
		return value{}
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return constantValue(constant.MakeBool(false))
		case t.Info()&types.IsString != 0:
			return constantValue(constant.MakeString(""))
		}
		return constantValue(constant.MakeInt64(0))
	}
	return value{isNil: true}
}

func compare(a value, op token.Token, b value) value {
	switch {
	case a.isNil && b.isNil:
		return constantValue(constant.MakeBool(op == token.EQL))
	case a.constant == nil || b.constant == nil || a.constant.Kind() != b.constant.Kind():
		return value{}
	case op != token.EQL && op != token.NEQ && a.constant.Kind() != constant.Int:
		return value{}
	}
	return constantValue(constant.MakeBool(constant.Compare(a.constant, op, b.constant)))
}

func (f *frame) eval(expr ast.Expr) (v value) {
	switch tv := f.Types[expr]; {
	case tv.IsNil():
		return value{isNil: true}
	case tv.Value != nil:
		v = constantValue(tv.Value)
		v.purpose |= purposeOf(types.ExprString(expr))
		return v
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return f.eval(expr.X)
	case *ast.StarExpr:
		return f.eval(expr.X)
	case *ast.IndexExpr:
		return value{purpose: f.eval(expr.X).purpose}
	case *ast.SliceExpr:
		return value{purpose: f.eval(expr.X).purpose}
	case *ast.Ident:
		if variable, ok := f.Uses[expr].(*types.Var); ok {
			return f.variable(variable)
		}
	case *ast.SelectorExpr:
		return f.evalSelector(expr)
	case *ast.CompositeLit:
		return f.evalLiteral(expr)
	case *ast.UnaryExpr:
		v = f.eval(expr.X)
		if holds, known := v.boolean(); known && expr.Op == token.NOT {
			return constantValue(constant.MakeBool(!holds))
		}
		return value{fields: v.fields, purpose: v.purpose}
	case *ast.BinaryExpr:
		return evalBinary(f.eval(expr.X), expr.Op, f.eval(expr.Y))
	case *ast.CallExpr:
		return f.evalCall(expr)
	}
	return value{}
}

func (f *frame) variable(variable *types.Var) value {
	v, known := f.variables[variable]
	if known {
		return v
	}
	f.variables[variable] = value{} // for x = x + y
	assignments := f.assignmentsTo(variable)
	isParameter := variable.Kind() == types.ParamVar || variable.Kind() == types.RecvVar
	v = f.arguments[variable]
	for i, a := range assignments {
		var from value
		if a.from != nil {
			from = f.eval(a.from)
		}
		purpose := v.purpose | from.purpose
		switch {
		case a.kind == removed && variable.Kind() == types.LocalVar:
			purpose |= temporary
		case a.kind == removed:
		case a.kind == whole && i == 0 && !isParameter:
			v = from
		case a.kind == appended && v.text != "":
			v = value{text: v.text + gap}
		default:
			v = value{}
		}
		v.purpose = purpose
	}
	if variable.IsField() || variable.Kind() == types.PackageVar || variable.Kind() == types.ResultVar { // It has other values than those that are assigned here.
		v = value{text: v.text, purpose: v.purpose}
	}
	v.purpose |= purposeOf(variable.Name())
	f.variables[variable] = v
	return v
}

func (f *frame) evalSelector(expr *ast.SelectorExpr) value {
	variable, ok := f.Uses[expr.Sel].(*types.Var)
	if !ok {
		return value{}
	}
	v, outer := f.variable(variable), f.eval(expr.X)
	purpose := v.purpose | outer.purpose
	if selection := f.Selections[expr]; selection != nil && outer.fields != nil && len(selection.Index()) == 1 {
		if v, ok = outer.fields[variable.Name()]; !ok {
			v = zero(variable.Type())
		}
	} else if variable.IsField() && model.NamedBeneath(variable.Type()) == nil {
		v = value{} // Another value of the struct may have another method or query.
	}
	v.purpose |= purpose
	return v
}

func (f *frame) evalLiteral(literal *ast.CompositeLit) (v value) {
	var fields *types.Struct
	if t := f.TypeOf(literal); t != nil {
		fields, _ = t.Underlying().(*types.Struct)
	}
	if fields != nil {
		v.fields = map[string]value{}
	}
	for i, element := range literal.Elts {
		pair, isKeyed := element.(*ast.KeyValueExpr)
		switch {
		case fields == nil:
			v.purpose |= f.eval(element).purpose
		case isKeyed:
			v.fields[types.ExprString(pair.Key)] = f.eval(pair.Value)
		case i < fields.NumFields():
			v.fields[fields.Field(i).Name()] = f.eval(element)
		}
	}
	return v
}

func evalBinary(a value, op token.Token, b value) value {
	switch op {
	case token.ADD:
		return value{text: a.textOrGap() + b.textOrGap(), purpose: a.purpose | b.purpose}
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return compare(a, op, b)
	case token.LAND, token.LOR:
		x, knowsX := a.boolean()
		y, knowsY := b.boolean()
		if decisive := op == token.LOR; knowsX && x == decisive || knowsY && y == decisive {
			return constantValue(constant.MakeBool(decisive))
		} else if knowsX && knowsY {
			return constantValue(constant.MakeBool(!decisive))
		}
	}
	return value{}
}

func (f *frame) evalCall(call *ast.CallExpr) (v value) {
	if f.Types[call.Fun].IsType() && len(call.Args) == 1 {
		return f.eval(call.Args[0])
	}
	var arguments []value
	for _, argument := range call.Args {
		arguments = append(arguments, f.eval(argument))
		if t := f.TypeOf(argument); t != nil && !types.IsInterface(t) { // A context from a logger is no log file.
			v.purpose |= arguments[len(arguments)-1].purpose
		}
	}
	if receiver := f.receiver(call); receiver != nil {
		v.purpose |= f.eval(receiver).purpose
	}
	callee, ok := typeutil.Callee(f.Info, call).(*types.Func)
	if !ok {
		return v
	}
	v.purpose |= purposeOf(callee.Name()) | f.purposeReturned(callee)
	if callee.FullName() == "fmt.Sprintf" || isDatabaseCall(callee) && isPrepare(callee) {
		if i := slices.IndexFunc(arguments, func(v value) bool { return v.text != "" }); i == 0 || i > 0 && isPrepare(callee) {
			v.text = arguments[i].text
		}
	}
	return v
}

// purposeReturned finds a function that makes a temporary folder, and does not say so in its name.
func (s *search) purposeReturned(callee *types.Func) purpose {
	if !s.source.IsOwn(callee.Pkg()) {
		return 0
	}
	fn := s.function(callee)
	found, known := s.returned[fn]
	if known || !fn.hasBody() || fn.signature.Results().Len() == 0 {
		return found
	}
	s.returned[fn] = 0
	f := s.newFrame(fn.code, nil)
	found = f.variable(fn.signature.Results().At(0)).purpose
	for node := range ast.Preorder(fn.decl.Body) {
		if statement, ok := node.(*ast.ReturnStmt); ok && len(statement.Results) > 0 {
			found |= f.eval(statement.Results[0]).purpose
		}
	}
	s.returned[fn] = found
	return found
}
