package emit

import (
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// secretTexts returns the texts of a tool's injected secrets, with paths that start at its arguments.
func secretTexts(t *model.Tool) (texts []model.SecretText) {
	for _, injection := range t.Injections {
		for _, secret := range injection.Secrets {
			for _, text := range secret.Texts {
				text.Path, text.Pointers = injection.Selector+text.Path, slices.Clone(text.Pointers)
				for i, pointer := range text.Pointers {
					text.Pointers[i] = injection.Selector + pointer
				}
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// injectedSecretsSwitch writes the method of codec.SecretInjector.
func (e *emitter) injectedSecretsSwitch() {
	if !slices.ContainsFunc(e.pkg.Tools, func(t *model.Tool) bool { return secretTexts(t) != nil }) {
		return
	}
	hideType := func() jen.Code { return jen.Func().Params(jen.String()) }
	e.section("InjectedSecrets returns what lists a tool's injected secrets, so that no error repeats them.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("InjectedSecrets").Params(jen.Id(e.name).String()).Func().Params(jen.Any(), hideType()).Block(
		e.byName(func(t *model.Tool) []jen.Code {
			texts := secretTexts(t)
			if texts == nil {
				return nil
			}
			a, hide := e.names.local("a"), e.names.local("hide")
			body := one(jen.Id(a).Op(":=").Add(e.typedArgs(t)))
			for _, text := range texts {
				body = append(body, e.hideText(text, hide, place{expr: a, pointer: true}))
			}
			return one(jen.Return(closure(body, jen.Id(e.args).Any(), jen.Id(hide).Add(hideType()))))
		}),
		jen.Return(jen.Nil()),
	)
	e.implements("SecretInjector")
}

func (e *emitter) hideText(text model.SecretText, hide string, args place) jen.Code {
	pass := func(value string, t types.Type) jen.Code {
		if _, isArray := t.Underlying().(*types.Array); isArray {
			value = operand(value) + "[:]"
		}
		return jen.Id(hide).Call(jen.String().Call(jen.Id(value)))
	}
	p, target := args.field(text.Path), model.Pointee(text.Go)
	p.pointer = target != text.Go
	statement := pass(p.text(), target)
	if container, ok := target.Underlying().(interface{ Elem() types.Type }); ok && text.Each {
		item := e.names.local("item")
		statement = jen.For(jen.List(jen.Id("_"), jen.Id(item)).Op(":=").Range().Add(p.value())).Block(pass(item, container.Elem()))
	}
	return unlessNil(args, text.Pointers, one(statement))[0]
}
