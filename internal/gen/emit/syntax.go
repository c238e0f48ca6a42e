package emit

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

// wrapAt is how many bytes of a line are filled before the next is started.
const wrapAt = 100

// place is an addressable value in generated code.
type place struct {
	expr    string
	pointer bool // expr is its address

	writer string // an expression that writes its key and returns the writer; empty if the key is already written

	depth int // of the loops around it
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

// held is the value in the nullable struct at p.
func (p place) held(t *model.Type) place {
	if t.ValueField == wellknown.Itself {
		return p
	}
	return p.field(t.ValueField)
}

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

// filled writes a composite literal with as many elements on a line as fit.
func filled(elements []string) *jen.Statement {
	var lines []jen.Code
	for _, line := range linesOf(elements) {
		lines = append(lines, jen.Op(line))
	}
	return stacked(lines...)
}

// linesOf joins as many elements with commas as fit on each line.
func linesOf(elements []string) (lines []string) {
	const width = 120
	for start, i := 0, 1; i <= len(elements); i++ {
		if i == len(elements) || len(strings.Join(elements[start:i+1], ", ")) > width {
			lines, start = append(lines, strings.Join(elements[start:i], ", ")), i
		}
	}
	return lines
}

func keyed(key string, value jen.Code) jen.Code { return jen.Id(key).Op(":").Add(value) }

// quote writes a string in whichever quotes need fewer escapes.
func quote(s string) string {
	if strings.ContainsAny(s, `"\`) && strconv.CanBackquote(s) && !strings.Contains(strconv.QuoteToGraphic(s), `\u`) {
		return "`" + s + "`"
	}
	return strconv.Quote(s)
}

func literal(s string) *jen.Statement { return jen.Op(quote(s)) }

// concatenated writes one constant over several lines.
func concatenated(pieces []string) *jen.Statement {
	code := literal(pieces[0])
	for _, piece := range pieces[1:] {
		code.Op("+").Line().Add(literal(piece))
	}
	return code
}

func stringList(items []string) *jen.Statement {
	var elements []string
	for _, item := range items {
		elements = append(elements, quote(item))
	}
	if line := strings.Join(elements, ", "); len(line) <= wrapAt {
		return jen.Index().String().Values(jen.Op(line))
	}
	return jen.Index().String().Add(filled(elements))
}
