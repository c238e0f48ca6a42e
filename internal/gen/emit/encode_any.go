package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// dynamicEncoder names the function that encodes this file's own types when an `any` holds one.
func (e *emitter) dynamicEncoder() jen.Code {
	if e.dynamic == "" {
		e.dynamic = e.names.global("encodeDynamic")
		e.pending = append(e.pending, e.writeDynamicEncoder)
	}
	return jen.Id(e.dynamic)
}

func (e *emitter) writeDynamicEncoder() {
	clear(e.names.locals)
	params, attempts := []jen.Code{jen.Op("*").Add(e.codec("Writer")), jen.Any()}, jen.False()
	named, known := []jen.Code{e.writerParam(), jen.Id(e.v).Any()}, e.dynamicTypes()
	for i, t := range known {
		attempt := e.codec("WriteAs").Call(jen.Id(e.w), jen.Id(e.v), e.encoderValue(undeclared(t)))
		if i == 0 {
			params, attempts = named, attempt
		} else {
			attempts.Op("||").Line().Add(attempt)
		}
	}
	body := one(jen.Return(attempts))
	if e.pkg.HasMarshalTo {
		// The file's own encoders come first, since a codec outranks a method.
		params, body = named, []jen.Code{e.writeMarshalerTo(), jen.Return(jen.False())}
		if len(known) > 0 {
			body = append(one(jen.If(attempts).Block(jen.Return(jen.True()))), body...)
		}
	}
	e.section(e.dynamic + " writes the value of an `any`, if it is of a type that this file knows.").
		Func().Id(e.dynamic).Params(params...).Bool().Block(body...)
}

// dynamicTypes returns the named types that the results reach. Unions come last, since their variants match them too.
func (e *emitter) dynamicTypes() []*model.Type {
	var concrete, unions []*model.Type
	seen, listed := map[*model.Def]bool{}, map[string]bool{}
	consider := func(t *model.Type) {
		goType := types.Unalias(t.Go)
		_, named := goType.(*types.Named)
		iface, isInterface := goType.Underlying().(*types.Interface)
		switch {
		case !named && t.Kind != model.Codec && (t.Def == nil || !t.Def.HasFunction(e.pkg.Types)),
			listed[goType.String()], !model.Nameable(t.Go, e.pkg.Types), t.Def != nil && !t.Def.HasFunction(e.pkg.Types),
			isSelected(t), isInterface && iface.Empty(), t.Kind == model.Quoted, t.Kind == model.Content, t.Kind == model.WellKnown && t.Scalar.Plain:
			return
		case isInterface:
			unions = append(unions, t)
		default:
			concrete = append(concrete, t)
		}
		listed[goType.String()] = true
	}
	for _, tool := range e.pkg.Tools {
		if tool.Result != nil {
			tool.Result.Walk(seen, consider)
		}
	}
	for _, s := range e.pkg.Schemas {
		s.Encoded.Walk(seen, consider)
	}
	return append(concrete, unions...)
}

// isSelected reports whether t is, or is a list or map of, a struct with only some of its properties.
func isSelected(t *model.Type) bool {
	return t != nil && (t.Def != nil && t.Def.Selected || isSelected(t.Elem))
}

// undeclared returns t without the JSON types that some field declares for it, which do not bind the value of an `any`.
func undeclared(t *model.Type) *model.Type {
	if t == nil || t.Def != nil {
		return t
	}
	free := *t
	if !t.Is("string") || !model.HasMethod(t.Go, "MarshalText", "() []byte, error") {
		free.Types = nil
	}
	free.Elem = undeclared(t.Elem)
	return &free
}
