package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

func (e *emitter) readerParam() jen.Code { return jen.Id(e.r).Op("*").Add(e.codec("Reader")) }

// decode returns the statements that read a value into p.
func (e *emitter) decode(t *model.Type, p place) []jen.Code {
	if t.Secret {
		return one(call(e.r, "Secret", closure(e.decodeKind(t, p))))
	}
	return e.decodeKind(t, p)
}

func (e *emitter) decodeKind(t *model.Type, p place) []jen.Code {
	r := jen.Id(e.r)
	switch t.Kind {
	case model.Pointer:
		return e.decodePointer(t, p)
	case model.Nullable:
		if t.NeverNull {
			return e.decode(t.Elem, p.held(t))
		}
		return append([]jen.Code{p.field("Valid").value().Op("=").True()}, e.decode(t.Elem, p.held(t))...)
	case model.Wrapper:
		return one(e.decodeWrapper(t, p))
	case model.Codec:
		return one(e.codec("Convert").Call(r, p.addr(), e.object(t.Decode), e.decodeInto("carried", t.Elem, e.keepConverted(t)...)))
	case model.Slice:
		i := e.names.index(p.depth)
		return one(e.codec("Slice").Call(r, p.addr(), e.arrayRules(t), closure(e.decode(t.Elem, p.index(t.Go, i)), jen.Id(i).Int())))
	case model.Array:
		i := e.names.index(p.depth)
		return one(call(e.r, "Array", jen.Lit(t.Len), jen.Lit(t.Rules.Unique()), closure(e.decode(t.Elem, p.index(t.Go, i)), jen.Id(i).Int())))
	case model.Map:
		return one(e.codec("Map").Call(r, p.addr(), e.size(t.Rules.Size()), e.decodeInto("key", t.Key), e.decodeInto("item", t.Elem)))
	case model.Struct, model.Union, model.Recursive:
		if t.Unmarshals {
			return one(e.decodeByMethod(t, p))
		}
		body := e.decodeDef(t, p)
		if t.Kind == model.Struct && t.Rules.Size() != (model.Range{}) {
			return one(call(e.r, "Counted", e.size(t.Rules.Size()), closure(body)))
		}
		return body
	case model.NamedInt:
		if !model.Nameable(t.Go, e.pkg.Types) {
			return e.decodeNamedInt(t, p)
		}
		body := func(v place) []jen.Code { return e.decodeNamedInt(t, v) }
		return one(e.enumFunction("decode", t, e.readerParam(), body).Call(r, p.addr()))
	}
	return one(e.decodeScalar(t, p))
}

func one(code jen.Code) []jen.Code { return []jen.Code{code} }

// decodeInto writes a function literal that reads a value into its parameter, and then runs some statements.
func (e *emitter) decodeInto(param string, t *model.Type, then ...jen.Code) jen.Code {
	name := e.names.local(param)
	body := e.decode(t, place{expr: name, pointer: true})
	return closure(append(body, then...), jen.Id(name).Op("*").Add(e.typeCode(t.Go)))
}

func (e *emitter) decodePointer(t *model.Type, p place) []jen.Code {
	address := "&" + p.expr
	if p.pointer {
		address = p.expr
	}
	allocate := e.imports[codecPath] + ".New(" + address + ")"
	if isLarge(t.Elem) {
		allocate = e.reserved(allocate)
	}
	switch elem := t.Elem; {
	case elem.Kind == model.Slice, elem.Kind == model.Array, elem.Kind == model.Nullable, elem.Kind == model.Pointer,
		elem.Def != nil && !e.hasFunction(elem), elem.Kind == model.WellKnown && strings.Count(elem.Scalar.Read, "$v") > 1,
		elem.Kind == model.NamedInt && !model.Nameable(elem.Go, e.pkg.Types):
		// Their code does not use the pointer exactly once, so it is allocated first.
		return append(one(jen.Id(allocate)), e.decode(elem, p.target(t.Go))...)
	}
	return e.decode(t.Elem, p.at(allocate, true))
}

// isLarge reports whether a value takes much more memory than the reader would guess from its properties.
func isLarge(t *model.Type) bool {
	properties := 0
	if t.Kind == model.Struct {
		properties = len(t.Def.Fields)
	}
	return model.Sizeof(t.Go) > max(256, 32*properties)
}

// reserved counts what a pointer points to toward the limit on memory.
func (e *emitter) reserved(pointer string) string {
	e.needsRevision2 = true
	return e.imports[codecPath] + ".Reserve(" + e.r + ", " + pointer + ")"
}

func (e *emitter) decodeScalar(t *model.Type, p place) jen.Code {
	r := jen.Id(e.r)
	switch t.Kind {
	case model.String:
		return e.codec("String").Call(r, p.addr(), e.stringRules(t))
	case model.Bool:
		return e.codec("Bool").Call(r, p.addr())
	case model.Int:
		return e.codec("Int").Call(r, p.addr(), e.numberRules(t))
	case model.Float:
		return e.codec("Float").Call(r, p.addr(), e.numberRules(t))
	case model.WellKnown:
		return e.scalarCode(t.Scalar.Read, t, p)
	case model.Bytes:
		return e.codec("Bytes").Call(r, p.addr(), e.stringRules(t))
	case model.Quoted:
		return call(e.r, "Quoted", e.stringRules(t), closure(e.decode(t.Elem, p)))
	case model.Any:
		return p.value().Op("=").Add(call(e.r, "Any", e.jsonTypes(t.Types)))
	case model.JSON:
		check := call(e.r, "Skip", e.jsonTypes(t.Types))
		if t.Is("string") {
			check = call(e.r, "String", e.stringRules(t))
		} else if t.Is("number") || t.Is("integer") {
			check = call(e.r, "Number", e.jsonTypes(t.Types), e.numberRules(t))
		}
		if t.OrNull {
			e.needsRevision2 = true
			check = jen.If(jen.Op("!").Add(call(e.r, "Null"))).Block(check)
		}
		return call(e.r, "JSON", e.unmarshaler(t, p), closure(one(check)))
	}
	return call(e.r, "Text", p.addr(), e.stringRules(t))
}

func (e *emitter) constant(value model.EnumValue) *jen.Statement {
	if model.Visible(value.Const, e.pkg.Types) {
		return e.object(value.Const)
	}
	return jen.Op(value.Value.ExactString())
}

func (e *emitter) decodeNamedInt(t *model.Type, p place) []jen.Code {
	return one(jen.Switch(call(e.r, "String", e.stringRules(t))).BlockFunc(func(g *jen.Group) {
		for _, value := range t.Rules.Enum {
			g.Case(literal(value.Text)).Block(p.value().Op("=").Add(e.constant(value)))
		}
	}))
}

func (e *emitter) decodeDef(t *model.Type, p place) []jen.Code {
	if !e.hasFunction(t) {
		return e.decodeBody(t, p)
	}
	return one(e.decoder(t).Call(jen.Id(e.r), p.addr()))
}

func (e *emitter) decoder(t *model.Type) *jen.Statement {
	goType := func() *jen.Statement { return e.defType(t.Def) }
	return e.function(t.Def, "decode", e.defLabel(t.Def), e.readerParam(), goType, func(p place) []jen.Code { return e.decodeBody(t, p) })
}

// decoderValue returns a func(*codec.Reader, *T) for a struct.
func (e *emitter) decoderValue(t *model.Type) jen.Code {
	if e.hasFunction(t) && !t.Rules.Has(keyword.Objects) && !t.Unmarshals {
		return e.decoder(t)
	}
	return closure(e.decode(t, place{expr: e.v, pointer: true}), e.readerParam(), jen.Id(e.v).Op("*").Add(e.typeCode(t.Go)))
}

func (e *emitter) decodeBody(t *model.Type, p place) []jen.Code {
	switch {
	case t.Kind == model.Struct && len(t.Def.Fields) == 0:
		return one(call(e.r, "Object", jen.Nil(), jen.Nil()))
	case t.Kind == model.Struct:
		return e.decodeStruct(t.Def, p)
	case t.Kind == model.Union:
		return e.decodeUnion(t.Def, p)
	}
	return e.decode(t.Def.Body, p)
}

func (e *emitter) switchOnName(cases []jen.Code) jen.Code {
	return closure(one(jen.Switch(jen.Id(e.name)).Block(cases...)), jen.Id(e.name).String())
}

func (e *emitter) decodeStruct(def *model.Def, p place) []jen.Code {
	properties := jen.Op("&").Add(e.propertyTable(def))
	var cases []jen.Code
	for _, field := range def.Fields {
		var body []jen.Code
		for _, pointer := range field.Embedded {
			embedded := p.field(pointer.Selector)
			allocate := e.imports[codecPath] + ".New(&" + embedded.expr + ")"
			if isLarge(&model.Type{Go: pointer.Struct}) {
				body = append(body, jen.If(jen.Id(embedded.expr+" == nil")).Block(jen.Id(e.reserved(allocate))))
			} else {
				body = append(body, jen.Id(allocate))
			}
		}
		target := p.field(field.Selector)
		if field.Oneof() != "" {
			body = append(body, e.decodeOneof(field, p, target)...)
		} else {
			body = append(body, e.decode(field.Type, target)...)
		}
		cases = append(cases, jen.Case(literal(field.Name)).Block(body...))
	}
	return one(call(e.r, "Object", properties, e.switchOnName(cases)))
}

func (e *emitter) decodeUnion(def *model.Def, p place) []jen.Code {
	variants := e.variantTable(def)
	var cases []jen.Code
	// A union with no function of its own may lie inside another's variant.
	name := e.names.fresh("variant")
	for _, v := range def.Variants {
		variant := place{expr: name}
		held := variant.value()
		if v.Pointer {
			held = variant.addr()
		}
		declare := one(jen.Var().Id(name).Add(e.typeCode(v.Type.Go)))
		if isLarge(v.Type) {
			declare = append(declare, jen.Id(e.reserved("&"+name)))
		}
		cases = append(cases, jen.Case(jen.Lit(v.Name)).Block(slices.Concat(
			declare, e.decode(v.Type, variant), one(p.value().Op("=").Add(held)),
		)...))
	}
	if def.Discriminator != "" {
		return one(call(e.r, "Tagged", literal(def.Discriminator), variants, e.switchOnName(cases)))
	}
	return one(call(e.r, "Union", variants, e.switchOnName(cases)))
}
