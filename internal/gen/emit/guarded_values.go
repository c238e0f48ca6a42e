package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/wire"
)

func (e *emitter) guardedSwitch() {
	if !slices.ContainsFunc(e.pkg.Tools, func(t *model.Tool) bool { return len(t.Guarded) > 0 }) {
		return
	}
	a, p := e.names.local("a"), e.names.local("p")
	e.section("ListParts lists the parameters and embedded structs of a tool's arguments, for Validate and tool.ApproveWhen.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("ListParts").
		Params(jen.Id(e.name).String(), jen.Id(e.args).Any(), e.visitorParam()).Block(
		e.byName(func(t *model.Tool) []jen.Code {
			if len(t.Guarded) == 0 {
				return nil
			}
			return append(one(jen.Id(a).Op(":=").Add(e.typedArgs(t))), e.listGuarded(t.Guarded, p, place{expr: a, pointer: true})...)
		}),
	)
}

func (e *emitter) visitorParam() jen.Code { return jen.Id(e.names.local("p")).Add(e.newCodec("Parts")) }

var stepFunctions = map[model.Step]string{
	model.ThroughPointer: "OptionalPart", model.ThroughEmbeddedPointer: "EmbeddedPart", model.EachItem: "ItemParts",
	model.EachArrayItem: "ItemParts", model.EachEntry: "EntryParts", model.EachValue: "ValueParts", model.IfVariant: "VariantPart",
	model.ThroughWrapper: "OptionalPart",
}

// listGuarded returns the statements that add the guarded values of the value at outer to the codec.Parts that list spells.
func (e *emitter) listGuarded(guarded []*model.Guarded, list string, outer place) (body []jen.Code) {
	for _, g := range guarded {
		at, value := list, outer
		if g.Selector != "" {
			value = outer.field(g.Selector)
		}
		if g.Injected {
			at += ".Injected()"
		} else if g.Property != "" {
			at += ".At(" + quote("/"+wire.EscapePointer(g.Property)) + ")"
		}
		if g.Form == model.Itself {
			add := "Add"
			if g.Promoted {
				add = "AddPromoted"
			}
			body = append(append(body, call(at, add, value.addr())), e.listGuarded(g.Inner, at, value)...)
			continue
		}
		holder := value.value()
		switch {
		case g.Form == model.EachArrayItem:
			holder = jen.Id(operand(value.expr) + "[:]")
		case g.Form == model.ThroughWrapper && g.Status == "":
			holder = e.codec("WrapperValue").Call(value.field(g.Value).value())
		case g.Form == model.ThroughWrapper:
			holder = e.codec("WrapperValue").Call(value.field(g.Value).value(), value.field(g.Status).value())
		}
		inner := e.listGuarded(g.Inner, e.names.local("p"), place{expr: e.v, pointer: true})
		body = append(body, e.newCodec(stepFunctions[g.Form]).Call(jen.Id(at), holder,
			closure(inner, e.visitorParam(), jen.Id(e.v).Op("*").Add(e.typeCode(g.Go)))))
	}
	return body
}
