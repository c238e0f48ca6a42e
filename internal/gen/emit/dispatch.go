package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

func (e *emitter) defType(def *model.Def) *jen.Statement {
	if def.Go == nil {
		return jen.Id(e.argTypes[def])
	}
	return e.typeCode(def.Go)
}

// typedArgs writes the type assertion on what Decode returned for a tool.
func (e *emitter) typedArgs(t *model.Tool) *jen.Statement {
	return jen.Id(e.args).Assert(jen.Op("*").Add(e.defType(t.Args.Def)))
}

// byName switches on the tool's name, over the tools for which body gives any statement.
func (e *emitter) byName(body func(*model.Tool) []jen.Code) *jen.Statement {
	return jen.Switch(jen.Id(e.name)).BlockFunc(func(g *jen.Group) {
		for _, t := range e.tools {
			clear(e.names.locals)
			if statements := body(t); statements != nil {
				g.Case(jen.Id(e.constants[t])).Block(statements...)
			}
		}
	})
}

func (e *emitter) decodeSwitch() {
	e.section("Decode reads and validates a tool's arguments.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("Decode").
		Params(jen.Id(e.name).String(), e.readerParam()).Any().Block(
		e.byName(func(t *model.Tool) []jen.Code {
			if t.Form == model.NoArguments {
				return []jen.Code{call(e.r, "Object", jen.Nil(), jen.Nil())}
			}
			return slices.Concat(
				[]jen.Code{jen.Var().Id(e.args).Add(e.defType(t.Args.Def))},
				e.decode(t.Args, place{expr: e.args}),
				[]jen.Code{jen.Return(jen.Op("&").Id(e.args))},
			)
		}),
		jen.Return(jen.Nil()),
	)
}

func (e *emitter) injectSwitch() {
	head := e.section("Inject fills in the arguments that come from the context, and never from a model.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("Inject")
	if !slices.ContainsFunc(e.pkg.Tools, func(t *model.Tool) bool { return len(t.Injections) > 0 }) {
		head.Params(e.qual("context", "Context"), jen.String(), jen.Any()).Error().Block(jen.Return(jen.Nil()))
		return
	}
	a, err := e.names.local("a"), e.names.local("err")
	head.Params(jen.Id(e.ctx).Add(e.qual("context", "Context")), jen.Id(e.name).String(), jen.Id(e.args).Any()).
		Params(jen.Id(err).Error()).Block(
		e.byName(func(t *model.Tool) (body []jen.Code) {
			for i, injection := range t.Injections {
				if i == 0 {
					body = append(body, jen.Id(a).Op(":=").Add(e.typedArgs(t)))
				}
				field, value := jen.Id(a+"."+injection.Selector), e.object(injection.Func).Call(jen.Id(e.ctx))
				e.needsRevision3 = e.needsRevision3 || injection.OfType
				if injection.Allocates {
					field = jen.Op("*").Add(e.codec("New")).Call(jen.Op("&").Add(field))
				}
				if injection.Fails {
					body = append(body, jen.If(jen.List(field, jen.Id(err)).Op("=").Add(value), e.failed(err)).Block(jen.Return(jen.Id(err))))
				} else {
					body = append(body, field.Op("=").Add(value))
				}
			}
			return body
		}),
		jen.Return(jen.Nil()),
	)
}

// readsCallSwitch writes the method of codec.CallReader.
func (e *emitter) readsCallSwitch() {
	var names []string
	for _, t := range e.tools {
		if len(t.Injections) > 0 || t.Context && e.pkg.MayReadCall {
			names = append(names, e.constants[t])
		}
	}
	if names == nil {
		return
	}
	e.section("ReadsCall reports whether a tool, or an inject function of it, may ask its context about the call.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("ReadsCall").Params(jen.Id(e.name).String()).Bool().Block(
		jen.Switch(jen.Id(e.name)).Block(jen.Case(jen.Op(strings.Join(linesOf(names), ",\n"))).Block(jen.Return(jen.True()))),
		jen.Return(jen.False()),
	)
}

func (e *emitter) callSwitch() {
	// used names a parameter only if some tool needs it.
	used := func(name string, needs func(*model.Tool) bool) *jen.Statement {
		if slices.ContainsFunc(e.pkg.Tools, needs) {
			return jen.Id(name)
		}
		return jen.Id("_")
	}
	receiver := jen.Null()
	if len(e.pkg.Receivers) > 0 {
		receiver.Id(e.names.local("t"))
	}
	e.section("Call runs a tool, and encodes its result.").
		Func().Params(receiver.Op("*").Id(e.dispatch)).Id("Call").Params(
		used(e.ctx, func(t *model.Tool) bool { return t.Context }).Add(e.qual("context", "Context")),
		jen.Id(e.name).String(),
		used(e.args, func(t *model.Tool) bool { return t.Form != model.NoArguments }).Any(),
		used(e.w, func(t *model.Tool) bool { return t.Result != nil }).Op("*").Add(e.codec("Writer")),
	).Error().Block(e.byName(e.callTool), jen.Return(jen.Nil()))
}

func (e *emitter) callTool(t *model.Tool) (body []jen.Code) {
	var args []jen.Code
	if t.Context {
		args = append(args, jen.Id(e.ctx))
	}
	switch t.Form {
	case model.ByValue:
		args = append(args, jen.Op("*").Add(e.typedArgs(t)))
	case model.ByPointer:
		args = append(args, e.typedArgs(t))
	case model.Plain:
		a := e.names.local("a")
		body = append(body, jen.Id(a).Op(":=").Add(e.typedArgs(t)))
		args = append(args, paramValues(a, t.Args.Def.Params, t.Spreads)...)
	}
	run := jen.Id(t.Func.Name()).Call(args...)
	if t.Receiver != nil {
		run = jen.Id(e.names.local("t")).Dot(e.receivers[t.Receiver]).Dot(t.Func.Name()).Call(args...)
	}
	out, err := e.names.local("out"), e.names.local("err")
	switch {
	case t.Result == nil && t.Fails:
		return append(body, jen.Return(run))
	case t.Result == nil:
		return append(body, run)
	case t.Fails:
		values := []jen.Code{jen.Id(out), jen.Id(err)}
		if t.Drops {
			values = slices.Insert(values, 1, jen.Code(jen.Id("_")))
		}
		body = append(body, jen.List(values...).Op(":=").Add(run), jen.If(e.failed(err)).Block(jen.Return(jen.Id(err))))
	default:
		body = append(body, jen.Id(out).Op(":=").Add(run))
	}
	return append(body, e.encode(t.Result, place{expr: out})...)
}

// paramValues writes the fields of the struct a that hold plain parameters, as a call's arguments.
func paramValues(a string, params []model.Param, spreads bool) (args []jen.Code) {
	for i, param := range params {
		arg := jen.Id(a).Dot(param.Field)
		if spreads && i == len(params)-1 {
			arg.Op("...")
		}
		args = append(args, arg)
	}
	return args
}
