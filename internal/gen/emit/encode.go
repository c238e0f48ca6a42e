package emit

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func (e *emitter) writerParam() jen.Code { return jen.Id(e.w).Op("*").Add(e.codec("Writer")) }

// nullTests returns the conditions under which the value at p is null, and is not. They are "" if it never is.
func nullTests(t *model.Type, p place, nullable bool) (null, notNull string) {
	switch {
	case t.Kind == model.Nullable && t.NeverNull:
	case t.Kind == model.Nullable:
		return "!" + p.field("Valid").expr, p.field("Valid").expr
	case t.Kind == model.Any || t.Kind == model.Union: // These write their own nil.
	case t.Kind == model.Pointer, t.Kind == model.Codec && model.IsPointerLike(t.Go), nullable && model.CanBeNil(t.Go):
		return p.text() + " == nil", p.text() + " != nil"
	}
	return "", ""
}

// encode returns the statements that write the value at p.
func (e *emitter) encode(t *model.Type, p place) []jen.Code { return e.encodeOrNull(t, p, false) }

func (e *emitter) encodeOrNull(t *model.Type, p place, nullable bool) []jen.Code {
	if t.Kind == model.Pointer && t.NeverNull {
		return e.encode(t.Elem, e.orZero(p))
	}
	if null, _ := nullTests(t, p, nullable); null != "" {
		return one(e.ifNull(jen.Id(null), t, e.encodePresent(t, p)))
	}
	return e.encodePresent(t, p)
}

// ifNull writes null under a condition, and otherwise the value of type t that present writes.
func (e *emitter) ifNull(condition jen.Code, t *model.Type, present []jen.Code) jen.Code {
	code := jen.If(condition).Block(call(e.w, "Null")).Else()
	if t.Kind == model.Pointer || t.Kind == model.Nullable {
		t = t.Elem
	}
	if t.Kind == model.Struct && !e.hasFunction(t) && len(present) == 1 { // It is an if statement.
		return code.Add(present[0])
	}
	return code.Block(present...)
}

// encodePresent is encode for a value that is known not to be null.
func (e *emitter) encodePresent(t *model.Type, p place) []jen.Code {
	switch t.Kind {
	case model.Pointer:
		return e.encode(t.Elem, p.target(t.Go))
	case model.Nullable:
		return e.encode(t.Elem, p.held(t))
	}
	writer, p := e.writer(p)
	w := jen.Id(writer)
	switch t.Kind {
	case model.Codec:
		carried := p.at(e.names.fresh("carried"), false)
		return append(one(carried.value().Op(":=").Add(e.object(t.Encode)).Call(p.value())), e.encode(t.Elem, carried)...)
	case model.Wrapper:
		return one(e.encodeWrapper(writer, t, p))
	case model.Slice, model.Array:
		i := e.names.index(p.depth)
		return one(call(writer, "Array", jen.Len(p.value()), closure(e.encode(t.Elem, p.index(t.Go, i)), jen.Id(i).Int())))
	case model.Map:
		if t.Key.Kind == model.String {
			return one(e.codec("WriteMap").Call(w, p.value(), e.encodeFrom("item", t.Elem)))
		}
		return one(e.codec("WriteKeyedMap").Call(w, p.value(), e.encodeFrom("key", t.Key), e.encodeFrom("item", t.Elem)))
	case model.Struct, model.Union, model.Recursive:
		if !e.hasFunction(t) {
			return e.encodeDef(t, p)
		}
		return one(e.encoder(t).Call(w, p.addr()))
	case model.NamedInt:
		if !model.Nameable(t.Go, e.pkg.Types) {
			return e.encodeNamedInt(t, p)
		}
		body := func(v place) []jen.Code { return e.encodeNamedInt(t, v) }
		return one(e.enumFunction("encode", t, e.writerParam(), body).Call(w, p.addr()))
	}
	return one(e.encodeScalar(writer, t, p))
}

// encodeFrom writes a function literal that writes its parameter.
func (e *emitter) encodeFrom(param string, t *model.Type, leading ...jen.Code) jen.Code {
	name := e.names.local(param)
	return closure(e.encode(t, place{expr: name, pointer: true}), append(leading, jen.Id(name).Op("*").Add(e.typeCode(t.Go)))...)
}

// converted writes the value at p as a basic type.
func converted(t types.Type, p place, kind types.BasicKind) *jen.Statement {
	if types.Identical(t, types.Typ[kind]) {
		return p.value()
	}
	return jen.Id(types.Typ[kind].Name()).Call(p.value())
}

func encodeInteger(w string, t *model.Type, p place) jen.Code {
	if least, _, _ := model.IntegerRange(t.Go); least.Sign() == 0 {
		return call(w, "Uint", converted(t.Go, p, types.Uint64))
	}
	return call(w, "Int", converted(t.Go, p, types.Int64))
}

func (e *emitter) encodeScalar(w string, t *model.Type, p place) jen.Code {
	switch t.Kind {
	case model.String:
		return call(w, "String", converted(t.Go, p, types.String))
	case model.Bool:
		return call(w, "Bool", converted(t.Go, p, types.Bool))
	case model.Int:
		return encodeInteger(w, t, p)
	case model.Float:
		if t.Go.Underlying() == types.Typ[types.Float32] {
			return call(w, "Float32", converted(t.Go, p, types.Float32))
		}
		return call(w, "Float64", converted(t.Go, p, types.Float64))
	case model.WellKnown:
		p.writer = w
		return e.scalarCode(t.Scalar.Write, t, p)
	case model.Bytes:
		return e.codec("WriteBytes").Call(jen.Id(w), p.value())
	case model.Text:
		return call(w, "Text", p.addr())
	case model.Quoted:
		return call(w, "Quoted", closure(e.encode(t.Elem, p)))
	case model.JSON:
		return e.writeJSON(w, t, p)
	case model.Any:
		return call(w, "Any", p.value(), e.anyTypes(t), e.dynamicEncoder())
	}
	return call(w, "Content", p.value())
}

func (e *emitter) anyTypes(t *model.Type) jen.Code {
	if t.WritesNull() && !slices.Contains(t.Types, "null") {
		return e.jsonTypes(append(slices.Clone(t.Types), "null"))
	}
	return e.jsonTypes(t.Types)
}

func (e *emitter) encodeNamedInt(t *model.Type, p place) []jen.Code {
	return one(jen.Switch(p.value()).BlockFunc(func(g *jen.Group) {
		for _, value := range t.Rules.Enum {
			g.Case(e.constant(value)).Block(call(e.w, "String", literal(value.Text)))
		}
		// The schema promises a string, and the digits lose nothing.
		g.Default().Block(call(e.w, "Quoted", closure(one(encodeInteger(e.w, t, p)))))
	}))
}

func (e *emitter) encoder(t *model.Type) *jen.Statement {
	goType := func() *jen.Statement { return e.defType(t.Def) }
	return e.function(t.Def, "encode", e.defLabel(t.Def), e.writerParam(), goType, func(p place) []jen.Code {
		return e.encodeDef(t, p)
	})
}

// encoderValue returns a func(*codec.Writer, *T).
func (e *emitter) encoderValue(t *model.Type) jen.Code {
	if e.hasFunction(t) {
		return e.encoder(t)
	}
	return e.encodeFrom("item", t, e.writerParam())
}

func (e *emitter) encodeDef(t *model.Type, p place) []jen.Code {
	switch t.Kind {
	case model.Struct:
		object := jen.If(call(e.w, "BeginObject")).Block(e.encodeMembers(t.Def, p)...)
		if len(t.Def.Fields) == 0 && !p.pointer && token.IsIdentifier(p.expr) {
			return []jen.Code{jen.Id("_").Op("=").Id(p.expr), object} // Nothing else uses the variable.
		}
		return one(object)
	case model.Union:
		return e.encodeUnion(t.Def, p)
	}
	return e.encode(t.Def.Body, p)
}

func (e *emitter) encodeUnion(def *model.Def, p place) []jen.Code {
	name := e.names.fresh("variant")
	var cases []jen.Code
	for _, v := range def.Variants {
		write := func(p place) []jen.Code {
			if def.Discriminator == "" {
				return e.encode(v.Type, p)
			}
			tag := call(e.w, "Tag", literal(jsonKey(def.Discriminator)+jsontree.NewString(v.Name).String()))
			return append(one(tag), e.encode(v.Type, p)...)
		}
		if iface, _ := def.Go.Underlying().(*types.Interface); types.Implements(v.Type.Go, iface) {
			cases = append(cases, jen.Case(e.typeCode(v.Type.Go)).Block(write(place{expr: name})...))
		}
		cases = append(cases, jen.Case(jen.Op("*").Add(e.typeCode(v.Type.Go))).Block(
			e.ifNull(jen.Id(name).Op("==").Nil(), v.Type, write(place{expr: name, pointer: true})),
		))
	}
	null := one(jen.Nil())
	for _, v := range def.SecretVariants {
		if iface, _ := def.Go.Underlying().(*types.Interface); types.Implements(v.Type.Go, iface) {
			null = append(null, e.typeCode(v.Type.Go))
		}
		null, e.needsRevision3 = append(null, jen.Op("*").Add(e.typeCode(v.Type.Go))), true
	}
	cases = append(cases, jen.Case(null...).Block(call(e.w, "Null")), jen.Default().Block(call(e.w, "NoVariant")))
	return one(jen.Switch(jen.Id(name).Op(":=").Id(operand(p.text())).Assert(jen.Type())).Block(cases...))
}
