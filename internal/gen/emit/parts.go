package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/wire"
)

func (e *emitter) partsSwitch() {
	if !slices.ContainsFunc(e.pkg.Tools, func(t *model.Tool) bool { return len(t.Parts) > 0 }) {
		return
	}
	a, p := e.names.local("a"), e.names.local("p")
	e.section("ListParts lists the parameters and embedded structs of a tool's arguments, for Validate and tool.ApproveWhen.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("ListParts").
		Params(jen.Id(e.name).String(), jen.Id(e.args).Any(), e.partsParam()).Block(
		e.byName(func(t *model.Tool) []jen.Code {
			if len(t.Parts) == 0 {
				return nil
			}
			return append(one(jen.Id(a).Op(":=").Add(e.typedArgs(t))), e.listParts(t.Parts, p, place{expr: a, pointer: true})...)
		}),
	)
}

func (e *emitter) partsParam() jen.Code { return jen.Id(e.names.local("p")).Add(e.newCodec("Parts")) }

var partFunctions = map[model.PartForm]string{
	model.PartPointer: "OptionalPart", model.PartEmbeddedPointer: "EmbeddedPart", model.PartItems: "ItemParts",
	model.PartArrayItems: "ItemParts", model.PartEntries: "EntryParts", model.PartValues: "ValueParts", model.PartVariant: "VariantPart",
	model.PartHeld: "OptionalPart",
}

// listParts returns the statements that add the parts of the value at outer to the codec.Parts that list spells.
func (e *emitter) listParts(parts []*model.Part, list string, outer place) (body []jen.Code) {
	for _, part := range parts {
		at, value := list, outer
		if part.Selector != "" {
			value = outer.field(part.Selector)
		}
		if part.Injected {
			at += ".Injected()"
		} else if part.Property != "" {
			at += ".At(" + quote("/"+wire.EscapePointer(part.Property)) + ")"
		}
		if part.Form == model.PartValue {
			add := "Add"
			if part.Promoted {
				add = "AddPromoted"
			}
			body = append(append(body, call(at, add, value.addr())), e.listParts(part.Inner, at, value)...)
			continue
		}
		holder := value.value()
		switch {
		case part.Form == model.PartArrayItems:
			holder = jen.Id(operand(value.expr) + "[:]")
		case part.Form == model.PartHeld && part.Status == "":
			holder = e.codec("WrapperValue").Call(value.field(part.Value).value())
		case part.Form == model.PartHeld:
			holder = e.codec("WrapperValue").Call(value.field(part.Value).value(), value.field(part.Status).value())
		}
		inner := e.listParts(part.Inner, e.names.local("p"), place{expr: e.v, pointer: true})
		body = append(body, e.newCodec(partFunctions[part.Form]).Call(jen.Id(at), holder,
			closure(inner, e.partsParam(), jen.Id(e.v).Op("*").Add(e.typeCode(part.Go)))))
	}
	return body
}
