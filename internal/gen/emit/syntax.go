package emit

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// place is an addressable value in generated code.
type place struct {
	expr    string
	pointer bool // expr is its address

	depth int    // of the loops around it
	label string // what to call a table of its rules
}

func (p place) addr() *jen.Statement {
	if p.pointer {
		return jen.Id(p.expr)
	}
	return jen.Op("&").Id(p.expr)
}

func (p place) text() string {
	if p.pointer {
		return "*" + p.expr
	}
	return p.expr
}

func (p place) value() *jen.Statement { return jen.Id(p.text()) }

// operand is the text of the value, fit to stand before a dot or a bracket.
func operand(expr string) string {
	if strings.HasPrefix(expr, "*") {
		return "(" + expr + ")"
	}
	return expr
}

func (p place) at(expr string, pointer bool) place {
	p.expr, p.pointer = expr, pointer
	return p
}

func (p place) field(selector string) place { return p.at(operand(p.expr)+"."+selector, false) }

// index is an element of the slice or array of type t at p.
func (p place) index(t types.Type, i string) place {
	p.depth++
	if _, isArray := t.Underlying().(*types.Array); isArray { // Go indexes through a pointer to one.
		return p.at(operand(p.expr)+"["+i+"]", false)
	}
	return p.at(operand(p.text())+"["+i+"]", false)
}

// target is what a pointer of type t at p points to.
func (p place) target(t types.Type) place {
	if _, unnamed := types.Unalias(t).(*types.Pointer); unnamed {
		return p.at(p.text(), true)
	}
	return p.at("*"+p.text(), false) // A named pointer type lacks its element's methods.
}

func call(receiver, method string, args ...jen.Code) *jen.Statement {
	return jen.Id(receiver).Dot(method).Call(args...)
}

// closure writes a function literal.
func closure(body []jen.Code, params ...jen.Code) *jen.Statement {
	return jen.Func().Params(params...).Block(body...)
}

// stacked writes a composite literal with one element a line.
func stacked(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

func keyed(key string, value jen.Code) jen.Code { return jen.Id(key).Op(":").Add(value) }

// literal writes a string in whichever quotes need fewer escapes.
func literal(s string) *jen.Statement {
	if strings.ContainsAny(s, `"\`) && strconv.CanBackquote(s) && !strings.Contains(strconv.QuoteToGraphic(s), `\u`) {
		return jen.Op("`" + s + "`")
	}
	return jen.Op(strconv.Quote(s))
}

// concatenated writes one constant over several lines.
func concatenated(pieces []string) *jen.Statement {
	code := literal(pieces[0])
	for _, piece := range pieces[1:] {
		code.Op("+").Line().Add(literal(piece))
	}
	return code
}

func stringList(items []string) *jen.Statement {
	const lineBytes = 100
	var elements []jen.Code
	for _, item := range items {
		elements = append(elements, literal(item))
	}
	if len(strings.Join(items, `", "`)) > lineBytes {
		return jen.Index().String().Add(stacked(elements...))
	}
	return jen.Index().String().Values(elements...)
}

// typeCode spells a type that model.Nameable accepts.
func (e *emitter) typeCode(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case *types.Alias:
		if !model.Visible(t.Obj(), e.pkg.Types) || !e.nameableArgs(t.TypeArgs()) {
			return e.typeCode(t.Rhs())
		}
		return e.instance(t.Obj(), t.TypeArgs())
	case *types.Named:
		return e.instance(t.Obj(), t.TypeArgs())
	case *types.Pointer:
		return jen.Op("*").Add(e.typeCode(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(e.typeCode(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Lit(int(t.Len()))).Add(e.typeCode(t.Elem()))
	case *types.Map:
		return jen.Map(e.typeCode(t.Key())).Add(e.typeCode(t.Elem()))
	case *types.Chan:
		arrow := map[types.ChanDir]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()]
		if _, nested := t.Elem().(*types.Chan); nested {
			return jen.Op(arrow).Parens(e.typeCode(t.Elem()))
		}
		return jen.Op(arrow).Add(e.typeCode(t.Elem()))
	case *types.Signature:
		return jen.Func().Add(e.signature(t))
	case *types.Struct:
		return e.structCode(t)
	case *types.Interface:
		return jen.InterfaceFunc(func(g *jen.Group) {
			for method := range t.Methods() {
				g.Id(method.Name()).Add(e.signature(method.Signature()))
			}
		})
	}
	if t == types.Typ[types.UnsafePointer] {
		return e.qual("unsafe", "Pointer")
	}
	return jen.Id(t.String())
}

func (e *emitter) nameableArgs(args *types.TypeList) bool {
	for arg := range args.Types() {
		if !model.Nameable(arg, e.pkg.Types) {
			return false
		}
	}
	return true
}

func (e *emitter) instance(name *types.TypeName, args *types.TypeList) *jen.Statement {
	return e.object(name).TypesFunc(func(g *jen.Group) {
		for arg := range args.Types() {
			g.Add(e.typeCode(arg))
		}
	})
}

func (e *emitter) structCode(s *types.Struct) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for i := range s.NumFields() {
			line := g.Null()
			if !s.Field(i).Embedded() {
				line.Id(s.Field(i).Name())
			}
			if line.Add(e.typeCode(s.Field(i).Type())); s.Tag(i) != "" {
				line.Add(literal(s.Tag(i)))
			}
		}
	})
}

// signature spells parameters and results without their names, after any leading parameters.
func (e *emitter) signature(s *types.Signature, leading ...jen.Code) *jen.Statement {
	params := leading
	for i := range s.Params().Len() {
		t := s.Params().At(i).Type()
		if slice, ok := t.(*types.Slice); ok && s.Variadic() && i == s.Params().Len()-1 {
			params = append(params, jen.Op("...").Add(e.typeCode(slice.Elem())))
		} else {
			params = append(params, e.typeCode(t))
		}
	}
	code := jen.Params(params...)
	if s.Results().Len() == 0 {
		return code
	}
	return code.ParamsFunc(func(g *jen.Group) {
		for result := range s.Results().Variables() {
			g.Add(e.typeCode(result.Type()))
		}
	})
}
