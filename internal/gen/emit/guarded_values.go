package emit

import (
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// hasGuards reports whether there is more to guard than the argument struct, which the dispatcher can see by itself.
func hasGuards(root *model.GuardedValue) bool {
	return root.Conditions != nil || root.Contents != nil && root.Contents.Guards != 0
}

// guardsSwitch writes the method of codec.GuardedTools.
func (e *emitter) guardsSwitch() {
	if !slices.ContainsFunc(e.pkg.Tools, func(t *model.Tool) bool { return hasGuards(t.Guarded) || t.Args.HasSecrets() }) {
		return
	}
	e.section("Guards says where Validate methods, approval conditions and secrets are in a tool's arguments.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("Guards").Params(jen.Id(e.name).String()).Add(e.guardCodec("Guards")).Block(
		e.byName(func(t *model.Tool) []jen.Code {
			if guards := e.guards(t.Guarded, t.Args); guards != nil {
				return one(jen.Return(guards))
			}
			return nil
		}),
		jen.Return(e.codec("Guards").Values()),
	)
}

// guards writes a codec.Guards, or returns nil if it would be empty.
func (e *emitter) guards(root *model.GuardedValue, args *model.Type) *jen.Statement {
	var fields []jen.Code
	flag := func(name string, set bool) {
		if set {
			fields = append(fields, keyed(name, jen.True()))
		}
	}
	flag("Validate", root.Contents != nil && root.Contents.Guards&model.HasValidated != 0)
	flag("ApprovalWhen", root.Has(model.HasConditions))
	flag("Secrets", args.HasSecrets())
	if hasGuards(root) {
		fields = append(fields, e.visitedTypes(root)...)
		a := e.names.local("a")
		assertion := jen.Id(a).Op(":=").Id(e.args).Assert(jen.Op("*").Add(e.defType(args.Def)))
		body := append(one(assertion), e.guard(root, e.names.local("p"), place{expr: a, pointer: true})...)
		fields = append(fields, keyed("Walk", closure(body, e.placeParam(), jen.Id(e.args).Any())))
	}
	if fields == nil {
		return nil
	}
	return e.guardCodec("Guards").Add(stacked(fields...))
}

// visitedTypes writes the lists of the types inside the arguments that tool.ApproveWhen sees.
func (e *emitter) visitedTypes(root *model.GuardedValue) (fields []jen.Code) {
	for _, list := range []string{"Types", "UnvalidatedTypes"} {
		var values []jen.Code
		var listed typeutil.Map
		root.Walk(func(v *model.GuardedValue, _ []*model.Step) bool {
			inList := v.Matched && (v.Validation == model.ValidateRuns) == (list == "Types")
			if inList && v != root && model.Nameable(v.Go, e.pkg.Types) && listed.Set(v.Go, true) == nil {
				values = append(values, e.codec("Zero").Types(e.typeCode(v.Go)).Call())
			}
			return v.Has(model.HasMatched)
		})
		if values != nil {
			fields = append(fields, keyed(list, jen.Index().Any().Values(values...)))
		}
	}
	return fields
}

func (e *emitter) placeParam() jen.Code { return jen.Id(e.names.local("p")).Add(e.guardCodec("Place")) }

// keepConverted returns the statement that hands the value which a codec was given to the guards, if any apply to it.
func (e *emitter) keepConverted(t *model.Type) []jen.Code {
	if !t.Converted.Has(model.NeedsWalk) {
		return nil
	}
	body := e.guard(t.Converted, e.names.local("p"), place{expr: e.v, pointer: true})
	walk := closure(body, e.placeParam(), jen.Id(e.v).Op("*").Add(e.typeCode(t.Elem.Go)))
	return one(e.guardCodec("KeepConverted").Call(jen.Id(e.r), jen.Id(e.names.local("carried")), walk))
}

// guard returns the statements that apply the guards to the value at p, and to those inside it. at is its codec.Place.
func (e *emitter) guard(v *model.GuardedValue, at string, p place) []jen.Code {
	return append(e.guardItself(v, at, p), e.guardContents(v, at, p)...)
}

func (e *emitter) guardItself(v *model.GuardedValue, at string, p place) (body []jen.Code) {
	switch {
	case v.Matched && v.Validation == model.ValidateRuns:
		body = append(body, call(at, "Visit", p.addr()))
	case v.Matched:
		body = append(body, call(at, "VisitUnvalidated", p.addr()))
	case v.Go != nil && v.Validated():
		body = append(body, call(at, "Validate", p.addr()))
	}
	for _, condition := range v.Conditions {
		name, value := "ApprovalWhen", p.value()
		if condition.Fails {
			name = "ApprovalWhenOrError"
		}
		if condition.Pointer {
			value = p.addr()
		} else if condition.OrZero {
			value = e.orZero(p).value()
		}
		ask := e.guardCodec(name).Call(jen.Id(at), e.object(condition.Func), value)
		if model.IsPointerLike(v.Go) && !condition.OfTool {
			ask = jen.If(p.value().Op("!=").Nil()).Block(ask)
		}
		body = append(body, ask)
	}
	return body
}

// guardContents calls the function for a type's contents, or writes its body in place if there is none.
func (e *emitter) guardContents(v *model.GuardedValue, at string, p place) []jen.Code {
	c := v.Contents
	switch {
	case c == nil || c.Guards&model.NeedsWalk == 0:
		return nil
	case c.Name == "":
		return e.guardSteps(c, at, p)
	}
	goType := func() *jen.Statement { return e.typeCode(c.Go) }
	return one(e.function(c, "guard", e.typeLabel(c.Go, c.Name, c.Variant), e.placeParam(), goType, func(p place) (body []jen.Code) {
		at := e.names.local("p")
		if c.MayCycle {
			body = one(jen.If(call(at, "Seen", p.addr())).Block(jen.Return()))
		}
		return append(body, e.guardSteps(c, at, p)...)
	}).Call(jen.Id(at), p.addr()))
}

func (e *emitter) guardSteps(c *model.Contents, at string, p place) (body []jen.Code) {
	var entry, variants []jen.Code
	var key *model.GuardedValue
	item, variant := e.names.local("item"), e.names.local("variant")
	for _, step := range c.Steps {
		v := step.Value
		if step.Kind == model.ToKey {
			key = v
		}
		switch {
		case step.Kind == model.ToConverted || !v.Has(model.NeedsWalk):
		case step.Kind == model.ToKey:
			entry = append(entry, e.guard(v, e.names.local("p"), p.at(item+".Key", false))...)
		case step.Kind == model.ToMapValue:
			entry = append(entry, e.guard(v, e.names.local("p"), p.at(item+".Value", false))...)
		case step.Kind == model.ToVariant:
			variants = append(variants, jen.Case(e.typeCode(v.Go)).Block(e.guard(v, at, p.at(variant, false))...))
		default:
			body = append(body, e.guardStep(c.Go, step, at, p)...)
		}
	}
	if entry != nil {
		entries := e.guardCodec("Entries").Call(jen.Id(at), p.value(), e.codec(keyText(key)))
		body = append(body, jen.For(jen.List(jen.Id(e.names.local("p")), jen.Id(item)).Op(":=").Range().Add(entries)).Block(entry...))
	}
	if variants != nil {
		body = append(body, jen.Switch(jen.Id(variant).Op(":=").Id(operand(p.text())).Assert(jen.Type())).Block(variants...))
	}
	return body
}

// keyText names the function that gives the text of a map's key.
func keyText(key *model.GuardedValue) string {
	basic, _ := key.Go.Underlying().(*types.Basic)
	switch {
	case basic != nil && basic.Info()&types.IsString != 0:
		return "StringKey"
	case basic != nil && basic.Info()&types.IsInteger != 0 && (key.Type == nil || key.Type.Kind == model.Quoted):
		return "IntKey"
	}
	return "TextKey"
}

// guardStep returns the statements for one step from the value at p, which is of type owner.
func (e *emitter) guardStep(owner types.Type, step *model.Step, at string, p place) []jen.Code {
	v, inner := step.Value, p
	if step.Selector != "" {
		inner = p.field(step.Selector)
	}
	if step.Property != "" {
		at += ".At(" + quote(step.Property) + ")"
	}
	switch step.Kind {
	case model.ToEmbedded:
		return append(e.guardItself(v, at, inner), e.guardContents(v, at, p)...)
	case model.ToEmbeddedPointer:
		return e.guardEmbeddedPointer(v, at, inner)
	case model.ToPointee:
		if step.Selector != "" {
			owner = types.NewPointer(v.Go)
		}
		return one(jen.If(inner.value().Op("!=").Nil()).Block(e.guard(v, at, inner.target(owner))...))
	case model.ToItem:
		i := e.names.index(p.depth)
		return one(jen.For(jen.Id(i).Op(":=").Range().Add(p.value())).Block(e.guard(v, at+".Index("+i+")", p.index(owner, i))...))
	case model.ToNullable:
		return one(jen.If(p.field("Valid").value()).Block(e.guard(v, at, inner)...))
	case model.ToWrapped:
		item := e.names.local("item")
		get := jen.Id(item).Op(":=").Add(e.newCodec("WrapperValue")).Call(jen.Id(operand(p.expr)).Dot("Get").Call())
		return one(jen.If(get, jen.Id(item).Op("!=").Nil()).Block(e.guard(v, at, p.at(item, true))...))
	}
	if step.Field != nil && step.Field.Oneof() != "" {
		choice := e.names.local("choice")
		held := jen.List(jen.Id(choice), jen.Id("_")).Op(":=").Id(inner.expr).Assert(jen.Op("*").Add(e.typeCode(step.Field.Proto.Wrapper)))
		return one(jen.If(held, jen.Id(choice).Op("!=").Nil()).Block(e.guard(v, at, p.at(choice+"."+step.Field.Selector, false))...))
	}
	return e.guard(v, at, inner)
}

func (e *emitter) guardEmbeddedPointer(v *model.GuardedValue, at string, pointer place) (body []jen.Code) {
	if v.Matched && v.Validation != model.ValidateInjected && model.HasValidate(v.Go) {
		body = one(e.guardCodec("ValidateNil").Call(jen.Id(at), pointer.value()))
	}
	p := e.names.local("p")
	follow := jen.List(jen.Id(p), jen.Id(e.v)).Op(":=").Add(e.guardCodec("Embedded")).Call(jen.Id(at), pointer.value())
	return append(body, jen.If(follow, jen.Id(e.v).Op("!=").Nil()).Block(e.guard(v, p, pointer.at(e.v, true))...))
}
