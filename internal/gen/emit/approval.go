package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// implements has the compiler check a method that the dispatcher finds at run time, and that an older runtime would ignore.
func (e *emitter) implements(name string) {
	e.section().Var().Id("_").Add(e.guardCodec(name)).Op("=").Parens(jen.Op("*").Id(e.dispatch)).Call(jen.Nil())
}

// boundSwitch writes the method of codec.Binder.
func (e *emitter) boundSwitch() {
	if !slices.ContainsFunc(e.pkg.Tools, func(t *model.Tool) bool { return len(t.BoundValues) > 0 }) {
		return
	}
	e.section("Bound returns what writes the injected values that a tool's approval is bound to.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("Bound").Params(jen.Id(e.name).String()).Func().Params(jen.Op("*").Add(e.codec("Writer")), jen.Any()).Block(
		e.byName(func(t *model.Tool) []jen.Code {
			if len(t.BoundValues) == 0 {
				return nil
			}
			a := e.names.local("a")
			var members []jen.Code
			for _, v := range t.BoundValues {
				members = append(members, e.boundMember(v, place{expr: a, pointer: true})...)
			}
			assertion := jen.Id(a).Op(":=").Add(e.typedArgs(t))
			object := jen.If(assertion, call(e.w, "BeginObject")).Block(append(members, call(e.w, "EndObject"))...)
			return one(jen.Return(closure(one(object), e.writerParam(), jen.Id(e.args).Any())))
		}),
		jen.Return(jen.Nil()),
	)
	e.implements("Binder")
}

func (e *emitter) boundMember(v model.BoundValue, args place) []jen.Code {
	value := args.field(v.Selector)
	null, _ := nullTests(v.Type, value, false)
	return unlessNil(args, v.Pointers, e.member(v.Name, v.Type, value, null != "", false))
}

// unlessNil returns statements that run only if none of some pointers in the arguments is nil.
func unlessNil(args place, pointers []string, body []jen.Code) []jen.Code {
	var tests []string
	for _, pointer := range pointers {
		tests = append(tests, args.field(pointer).expr+" != nil")
	}
	if tests == nil {
		return body
	}
	return one(jen.If(jen.Id(allOf(tests))).Block(body...))
}

// previewSwitch writes the method of codec.Previewer.
func (e *emitter) previewSwitch() {
	some := func(needs func(*model.Tool) bool) bool {
		return slices.ContainsFunc(e.pkg.Tools, func(t *model.Tool) bool { return t.Preview != nil && needs(t) })
	}
	if !some(func(*model.Tool) bool { return true }) {
		return
	}
	receiver, args, copyArgs := jen.Null(), "_", "_"
	if some(func(t *model.Tool) bool { return t.Preview.OnReceiver }) {
		receiver.Id(e.names.local("t"))
	}
	if some(func(t *model.Tool) bool { return t.Preview.Form != model.NoArguments }) {
		copyArgs = e.names.local("withoutSecrets")
	}
	if some(func(t *model.Tool) bool { return len(t.PreviewedInjections()) > 0 }) {
		args = e.args
	}
	e.section("Preview words the question about a call that needs approval.").
		Func().Params(receiver.Op("*").Id(e.dispatch)).Id("Preview").
		Params(jen.Id(e.ctx).Add(e.qual("context", "Context")), jen.Id(e.name).String(), jen.Id(args).Any(), jen.Id(copyArgs).Func().Params().Any()).
		Params(jen.String(), jen.Error()).Block(
		e.byName(func(t *model.Tool) []jen.Code {
			if t.Preview == nil {
				return nil
			}
			return e.callPreview(t, copyArgs)
		}),
		jen.Return(jen.Lit(""), jen.Nil()),
	)
	e.implements("Previewer")
}

func (e *emitter) callPreview(t *model.Tool, copyArgs string) (body []jen.Code) {
	preview, a := t.Preview, e.names.local("a")
	if preview.Form != model.NoArguments {
		body = one(jen.Id(a).Op(":=").Id(copyArgs).Call().Assert(jen.Op("*").Add(e.defType(t.Args.Def))))
	}
	for _, injection := range t.PreviewedInjections() {
		body = append(body, jen.Id(a+"."+injection.Selector).Op("=").Add(e.typedArgs(t)).Id("."+injection.Selector))
	}
	args := one(jen.Id(e.ctx))
	switch preview.Form {
	case model.ByValue:
		args = append(args, jen.Op("*").Id(a))
	case model.ByPointer:
		args = append(args, jen.Id(a))
	case model.Plain:
		args = append(args, paramValues(a, preview.Params, preview.Spreads)...)
	}
	function := jen.Id(e.names.local("t")).Dot(e.receivers[t.Receiver]).Dot(preview.Func.Name())
	if !preview.OnReceiver {
		function = e.object(preview.Func)
	}
	if preview.Fails {
		return append(body, jen.Return(function.Call(args...)))
	}
	return append(body, jen.Return(function.Call(args...), jen.Nil()))
}
