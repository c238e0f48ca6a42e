package emit

import (
	"fmt"
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// function returns the name of a decoder or encoder, and has it written later if it is new.
func (e *emitter) function(key any, preferred string, first jen.Code, goType func() *jen.Statement, body func(place) []jen.Code) *jen.Statement {
	if e.functions[key] == "" {
		name := e.names.global(preferred)
		e.functions[key] = name
		e.pending = append(e.pending, func() {
			clear(e.names.locals)
			e.section().Func().Id(name).Params(first, jen.Id(e.v).Op("*").Add(goType())).Block(body(place{expr: e.v, pointer: true})...)
		})
	}
	return jen.Id(e.functions[key])
}

// enumKey identifies the function for an integer enum.
type enumKey struct {
	verb, goType, values string
}

func (e *emitter) enumFunction(verb string, t *model.Type, first jen.Code, body func(place) []jen.Code) *jen.Statement {
	named, _ := types.Unalias(t.Go).(*types.Named)
	key := enumKey{verb, named.String(), fmt.Sprintf("%q", t.Rules.EnumTexts())}
	return e.function(key, verb+naming.Pascal(named.Obj().Name()), first, func() *jen.Statement { return e.typeCode(t.Go) }, body)
}

// hasFunction reports whether a type has a decoder or encoder of its own, as opposed to code where it is used.
func (e *emitter) hasFunction(t *model.Type) bool {
	return t.Def != nil && t.Def.HasFunction(e.pkg.Types) && (t.Kind != model.Struct || len(t.Def.Fields) > 0)
}
