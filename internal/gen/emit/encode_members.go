package emit

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func jsonKey(name string) string { return jsontree.NewString(name).String() + ":" }

func (e *emitter) encodeMembers(def *model.Def, p place) (body []jen.Code) {
	e.needsRevision3 = e.needsRevision3 || slices.ContainsFunc(def.Hidden, func(h model.Hidden) bool { return h.Secret })
	for _, field := range def.Fields {
		if field.Proto != nil {
			body = append(body, e.encodeProtoField(field, p))
			continue
		}
		value, tests := p.field(field.Selector), e.presenceTests(field, p)
		null, notNull := nullTests(field.Type, value, field.Nullable)
		if function := optionalWriter(field.Type); function != "" && slices.Equal(tests, []string{notNull}) {
			body = append(body, e.newCodec(function).Call(jen.Id(e.w), literal(jsonKey(field.Name)), value.value()))
			continue
		}
		member := e.member(field.Name, field.Type, value, null != "" && !slices.Contains(tests, notNull), field.Nullable)
		if len(tests) > 0 {
			member = one(jen.If(jen.Id(allOf(tests))).Block(member...))
		}
		body = append(body, member...)
	}
	return append(body, call(e.w, "EndObject"))
}

// optionalWriter returns the function that writes a pointer to a basic type unless it is nil, or "".
func optionalWriter(t *model.Type) string {
	if _, unnamed := types.Unalias(t.Go).(*types.Pointer); !unnamed || t.Kind != model.Pointer {
		return ""
	}
	return map[model.Kind]string{
		model.String: "WriteOptionalString", model.Bool: "WriteOptionalBool", model.Int: "WriteOptionalInt", model.Float: "WriteOptionalFloat",
	}[t.Elem.Kind]
}

// member writes a property's name and value, in one statement if the value takes one call.
func (e *emitter) member(name string, t *model.Type, p place, mayBeNull, nullable bool) []jen.Code {
	key := literal(jsonKey(name))
	if mayBeNull {
		return append(one(call(e.w, "Key", key)), e.encodeOrNull(t, p, nullable)...)
	}
	inner := t
	if t.Kind == model.Pointer || t.Kind == model.Nullable {
		inner = t.Elem
	}
	if !e.takesOneCall(inner) {
		return append(one(call(e.w, "Key", key)), e.encodePresent(t, p)...)
	}
	e.needsRevision2 = true
	p.writer = e.w + ".Member(" + quote(jsonKey(name)) + ")"
	return e.encodePresent(t, p)
}

// takesOneCall reports whether a value is written by one call, so that the call for its key can be chained to it.
func (e *emitter) takesOneCall(t *model.Type) bool {
	switch t.Kind {
	case model.Pointer, model.Nullable, model.Codec:
		return false
	case model.Struct, model.Union, model.Recursive:
		return e.hasFunction(t)
	case model.NamedInt:
		return model.Nameable(t.Go, e.pkg.Types)
	}
	return true
}

// writer returns the expression for the writer of the value at p, and p without it, for the values inside.
func (e *emitter) writer(p place) (string, place) {
	w := cmp.Or(p.writer, e.w)
	p.writer = ""
	return w, p
}
