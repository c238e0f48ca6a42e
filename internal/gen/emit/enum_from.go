package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// enumSwitches writes the methods of codec.EnumProvider, if some values are known only at run time.
func (e *emitter) enumSwitches() {
	if len(e.pkg.EnumSources) == 0 {
		return
	}
	e.section("EnumSites returns where a tool's input schema lists values that are known only at run time.").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("EnumSites").Params(jen.Id(e.name).String()).Index().Add(e.newCodec("EnumSite")).Block(
		e.byName(func(t *model.Tool) []jen.Code {
			var sites []jen.Code
			for _, site := range t.EnumSites {
				sites = append(sites, jen.Op(structLiteral(site)))
			}
			if sites == nil {
				return nil
			}
			return one(jen.Return(jen.Index().Add(e.codec("EnumSite")).Add(stacked(sites...))))
		}),
		jen.Return(jen.Nil()),
	)
	e.section("EnumValues returns the values that a function gives the caller of "+e.ctx+".").
		Func().Params(jen.Op("*").Id(e.dispatch)).Id("EnumValues").
		Params(jen.Id(e.ctx).Add(e.qual("context", "Context")), jen.Id(e.name).String()).Params(jen.Index().String(), jen.Error()).Block(
		jen.Switch(jen.Id(e.name)).BlockFunc(func(g *jen.Group) {
			for _, source := range e.pkg.EnumSources {
				g.Case(literal(source.Name)).Block(jen.Return(e.codec("EnumValues").Call(e.object(source.Func).Call(jen.Id(e.ctx)))))
			}
		}),
		jen.Return(jen.Nil(), jen.Nil()),
	)
}
