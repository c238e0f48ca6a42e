package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

// decodeOneof reads a member of a oneof of the message at p.
func (e *emitter) decodeOneof(field *model.Field, p, target place) []jen.Code {
	choice := e.names.local("choice")
	return slices.Concat(
		[]jen.Code{
			jen.Id(choice).Op(":=").Op("&").Add(e.typeCode(field.Proto.Wrapper)).Values(),
			p.field(field.Proto.OneofSelector).value().Op("=").Id(choice),
		},
		e.decode(field.Type, target.at(choice+"."+field.Selector, false)),
	)
}

// encodeProtoField writes a field of the message at p, if it is set.
func (e *emitter) encodeProtoField(field *model.Field, p place) jen.Code {
	if len(field.Embedded) > 0 {
		inner := *field
		inner.Embedded = nil
		return jen.If(jen.Id(allOf(embeddedTests(field, p)))).Block(e.encodeProtoField(&inner, p))
	}
	if field.Proto.Oneof != "" {
		choice := e.names.local("choice")
		held := jen.List(jen.Id(choice), jen.Id("_")).Op(":=").Id(p.field(field.Proto.OneofSelector).expr).
			Assert(jen.Op("*").Add(e.typeCode(field.Proto.Wrapper)))
		value := p.at(choice+"."+field.Selector, false)
		null, _ := nullTests(field.Type, value, field.Nullable)
		return jen.If(held, jen.Id(choice).Op("!=").Nil()).Block(e.member(field.Name, field.Type, value, null != "", field.Nullable)...)
	}
	value := p.field(field.Selector)
	var isSet jen.Code
	switch t := field.Type; {
	case model.IsPointerLike(t.Go), field.Proto.Presence && model.CanBeNil(t.Go):
		isSet = jen.Id(value.expr + " != nil")
	case t.Scalar == wellknown.ProtoFloat32 || t.Scalar == wellknown.ProtoFloat64:
		isSet = e.codec("ProtoFloatIsSet").Call(value.value())
	default:
		isSet = jen.Id(allOf(e.presenceTests(field, p)))
	}
	return jen.If(isSet).Block(e.member(field.Name, field.Type, value, false, false)...)
}

// orZero returns the place of what the pointer at p points to, or of a zero value.
func (e *emitter) orZero(p place) place {
	e.needsRevision2 = true
	return p.at(e.imports[codecPath]+".ZeroIfNil("+p.text()+")", true)
}
