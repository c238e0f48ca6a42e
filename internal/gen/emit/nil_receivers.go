package emit

import (
	"go/types"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// nilReceiverSwitch writes the method of codec.Receivers.
func (e *emitter) nilReceiverSwitch() {
	var cases []jen.Code
	for _, receiver := range e.pkg.Receivers {
		var names []string
		for _, t := range e.pkg.Tools {
			if t.Receiver == receiver && failsOnNil(t) {
				names = append(names, e.constants[t])
			}
		}
		if names == nil {
			continue
		}
		typeName := e.pkg.Types.Name() + "." + receiver.Name.Name()
		if receiver.Pointer {
			typeName = "*" + typeName
		}
		isNil := jen.Id(e.names.local("t")).Dot(e.receivers[receiver]).Op("==").Nil()
		cases = append(cases, jen.Case(jen.Op(strings.Join(linesOf(names), ",\n"))).Block(jen.If(isNil).Block(jen.Return(jen.Lit(typeName)))))
	}
	if cases == nil {
		return
	}
	e.section("NilReceiver returns the type of a tool's receiver, if "+e.pkg.Constructor+" was given nil for it.").
		Func().Params(jen.Id(e.names.local("t")).Op("*").Id(e.dispatch)).Id("NilReceiver").Params(jen.Id(e.name).String()).String().Block(
		jen.Switch(jen.Id(e.name)).Block(cases...),
		jen.Return(jen.Lit("")),
	)
}

// failsOnNil reports whether a method's receiver can be nil, and its declaration does not show that nil would do.
func failsOnNil(t *model.Tool) bool {
	owner, receiver := t.Receiver.Name.Type(), t.Func.Signature().Recv()
	if !t.Receiver.Pointer {
		return types.IsInterface(owner)
	}
	if _, takesPointer := types.Unalias(receiver.Type()).(*types.Pointer); !takesPointer {
		return true
	}
	s, isStruct := owner.Underlying().(*types.Struct)
	return receiver.Name() != "" && receiver.Name() != "_" && (!isStruct || s.NumFields() > 0)
}
