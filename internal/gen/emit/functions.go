package emit

import (
	"fmt"
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// function returns the name of a decoder, an encoder or a guard, and has it written later if it is new.
func (e *emitter) function(key any, verb, label string, first jen.Code, goType func() *jen.Statement, body func(place) []jen.Code) *jen.Statement {
	if e.functions[key] == "" {
		name := e.names.global(verb + label)
		e.functions[key] = name
		e.pending = append(e.pending, func() {
			clear(e.names.locals)
			e.functionDecls[label+" "+name] = jen.Func().Id(name).Params(first, jen.Id(e.v).Op("*").Add(goType())).Block(body(place{expr: e.v, pointer: true})...)
		})
	}
	return jen.Id(e.functions[key])
}

// declareFunctions writes those that have been called, with each type's together.
func (e *emitter) declareFunctions() {
	for i := 0; i < len(e.pending); i++ { // Writing one may add more.
		e.pending[i]()
	}
	for _, decl := range e.functionDecls.sorted() {
		e.section().Add(decl)
	}
}

// enumKey identifies the function for an integer enum.
type enumKey struct {
	verb, label, goType, values string
}

func (e *emitter) enumFunction(verb string, t *model.Type, first jen.Code, body func(place) []jen.Code) *jen.Statement {
	named, _ := types.Unalias(t.Go).(*types.Named)
	values := fmt.Sprintf("%q", t.Rules.EnumTexts())
	variant := values
	if t.RulesName == named.Obj().Name() {
		variant = ""
	}
	label := e.typeLabel(named, naming.Pascal(named.Obj().Name()), variant)
	return e.function(enumKey{verb, label, named.String(), values}, verb, label, first, func() *jen.Statement { return e.typeCode(t.Go) }, body)
}

// hasFunction reports whether a type has a decoder or encoder of its own, as opposed to code where it is used.
func (e *emitter) hasFunction(t *model.Type) bool {
	return t.Def != nil && t.Def.HasFunction(e.pkg.Types) && (t.Kind != model.Struct || len(t.Def.Fields) > 0)
}
