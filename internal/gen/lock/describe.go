package lock

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// describe adds to s what t does to a value, apart from what the types beneath it do.
func (a *annotator) describe(s *jsontree.Value, t *model.Type) {
	add := func(keyword string, names ...string) {
		for _, name := range names {
			if name != "" {
				push(s, keyword, jsontree.NewString(name))
			}
		}
	}
	addValues := func(keyword string, texts ...string) {
		for _, text := range texts {
			if t.Is("string") {
				push(s, keyword, jsontree.NewString(text))
			} else {
				push(s, keyword, jsontree.NewNumber(text))
			}
		}
	}
	add(GoType, a.goType(t))
	if a.output {
		add(Encoder, a.converter(t, t.Encode, "Marshal"))
		addValues(Value, t.Rules.EnumTexts()...)
		return
	}
	addValues(OmitValue, t.Rules.Omitted...)
	if t.Rules.OrZero && t.Is("string") {
		addValues(AlsoAccepts, "")
	} else if t.Rules.OrZero {
		addValues(AlsoAccepts, "0")
	}
	add(Decoder, a.converter(t, t.Decode, "Unmarshal"))
	if source := t.Rules.EnumFrom; source != nil {
		add(EnumFrom, objectName(source.Func, a.home))
	}
}

// goType returns the value of GoType, or "" if the schema and the other keywords say all that there is to say.
func (a *annotator) goType(t *model.Type) string {
	switch t.Kind {
	case model.String, model.Bool, model.NamedInt, model.Text,
		model.Slice, model.Array, model.Map, model.Struct, model.Union, model.Recursive:
		return ""
	case model.Int, model.Float, model.Any, model.JSON:
		return a.capacity(t)
	case model.Bytes:
		return "[]byte"
	case model.WellKnown:
		if t.Scalar == wellknown.Number { // It holds every number.
			return ""
		}
		return t.Scalar.Name
	case model.Quoted:
		return Quoted + scalarName(t.Elem)
	}
	if t != t.EncodedAs() {
		return ""
	}
	return typeName(t.Go, a.home)
}

// capacity names the type whose size limits an argument. In a result, a number is a number.
func (a *annotator) capacity(t *model.Type) string {
	switch {
	case a.output:
	case t.Kind == model.Any:
		return Any
	case t.Kind == model.JSON && model.IsRawJSON(t.Go):
		return RawJSON
	case t.Kind == model.Float, t.Kind == model.Int && strings.HasSuffix(scalarName(t), "64"): // The schema has a smaller integer's range.
		return scalarName(t)
	}
	return ""
}

// scalarName spells a scalar so that types with the same values have the same name.
func scalarName(t *model.Type) string {
	switch t.Kind {
	case model.WellKnown:
		return t.Scalar.Name
	case model.Int:
		least, _, bits := model.IntegerRange(t.Go)
		if least.Sign() == 0 {
			return fmt.Sprint("uint", bits)
		}
		return fmt.Sprint("int", bits)
	}
	return t.Go.Underlying().String()
}

// converter names the user's code that reads or writes t, or returns "". The verb is Marshal or Unmarshal.
func (a *annotator) converter(t *model.Type, codec types.Object, verb string) string {
	switch {
	case codec != nil:
		return objectName(codec, a.home)
	case t.Kind == model.Text:
		return a.method(t.Go, verb+"Text")
	case t.Kind == model.JSON && !model.IsRawJSON(t.Go), t.Kind == model.Wrapper && t.Methods != model.Setters, t.Unmarshals:
		return a.method(t.Go, verb+"JSON")
	}
	return ""
}

// method names a method by the type that declares it, which may be one that t embeds.
func (a *annotator) method(t types.Type, name string) string {
	if method := model.Method(t, name); method != nil {
		t = method.Signature().Recv().Type()
	}
	return "(" + typeName(model.Pointee(t), a.home) + ")." + name
}
