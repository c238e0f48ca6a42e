package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// unmarshaler returns an expression whose UnmarshalJSON method decodes the value at p.
func (e *emitter) unmarshaler(t *model.Type, p place) jen.Code {
	if t.Methods == model.EncodingJSON {
		return e.newCodec("UnmarshalWith").Call(e.qual("encoding/json", "Unmarshal"), p.addr())
	}
	return p.addr()
}

func (e *emitter) marshalWithEncodingJSON(value jen.Code) jen.Code {
	return e.newCodec("MarshalWith").Call(e.qual("encoding/json", "Marshal"), value)
}

// writeJSON writes the value at p through its JSON methods.
func (e *emitter) writeJSON(w string, t *model.Type, p place) jen.Code {
	var marshaler jen.Code = p.addr()
	if t.Methods == model.EncodingJSON {
		marshaler = e.marshalWithEncodingJSON(p.addr())
	}
	names := t.JSONTypes()
	e.needsRevision2 = e.needsRevision2 || names != nil // The first runtime did not let null through.
	return call(w, "JSON", marshaler, e.jsonTypes(names))
}

// decodeByMethod checks a struct with a fields directive, and has its own method read it.
func (e *emitter) decodeByMethod(t *model.Type, p place) jen.Code {
	fields := *t
	fields.Unmarshals, fields.Secret = false, false
	read := e.decodeInto("item", &fields)
	if t.Methods == model.EncodingJSON {
		return e.guardCodec("FieldsWith").Call(jen.Id(e.r), p.addr(), e.qual("encoding/json", "Unmarshal"), read)
	}
	return e.guardCodec("Fields").Call(jen.Id(e.r), p.addr(), read)
}

func (e *emitter) decodeWrapper(t *model.Type, p place) jen.Code {
	read := e.decodeInto("item", t.Elem)
	switch {
	case t.Methods == model.Setters && t.RefusesNull:
		return e.guardCodec("SetTo").Call(p.addr(), read)
	case t.Methods == model.Setters:
		return e.guardCodec("SetToOrNull").Call(jen.Id(e.r), p.addr(), read)
	case t.Methods == model.Accessors:
		return e.newCodec("Nullable").Call(jen.Id(e.r), p.addr(), read)
	}
	return e.newCodec("Wrapped").Call(jen.Id(e.r), e.unmarshaler(t, p), read)
}

func (e *emitter) encodeWrapper(w string, t *model.Type, p place) jen.Code {
	switch t.Methods {
	case model.Setters:
		return e.guardCodec("WriteHeld").Call(jen.Id(w), jen.Id(operand(p.expr)).Dot("Get"), e.encodeFrom("item", t.Elem))
	case model.Accessors:
		return e.newCodec("WriteNullable").Call(jen.Id(w), p.value(), e.encodeFrom("item", t.Elem))
	}
	return e.writeJSON(w, t, p)
}

// writeMarshalerTo writes the value of an `any` if it has MarshalJSONTo, which the runtime cannot name.
func (e *emitter) writeMarshalerTo() jen.Code {
	method := jen.Id("MarshalJSONTo").Params(jen.Op("*").Add(e.qual("encoding/json/jsontext", "Encoder"))).Error()
	return jen.Switch(jen.Id(e.v).Assert(jen.Type())).Block(jen.Case(jen.Interface(method)).Block(
		call(e.w, "JSON", e.marshalWithEncodingJSON(jen.Id(e.v)), e.codec("AnyType")),
		jen.Return(jen.True()),
	))
}
