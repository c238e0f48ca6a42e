package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// typeCode spells a type that model.Nameable accepts.
func (e *emitter) typeCode(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case *types.Alias:
		if !model.Visible(t.Obj(), e.pkg.Types) || !e.nameableArgs(t.TypeArgs()) {
			return e.typeCode(t.Rhs())
		}
		return e.instance(t.Obj(), t.TypeArgs())
	case *types.Named:
		return e.instance(t.Obj(), t.TypeArgs())
	case *types.Pointer:
		return jen.Op("*").Add(e.typeCode(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(e.typeCode(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Lit(int(t.Len()))).Add(e.typeCode(t.Elem()))
	case *types.Map:
		return jen.Map(e.typeCode(t.Key())).Add(e.typeCode(t.Elem()))
	case *types.Chan:
		arrow := map[types.ChanDir]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}[t.Dir()]
		if _, nested := t.Elem().(*types.Chan); nested {
			return jen.Op(arrow).Parens(e.typeCode(t.Elem()))
		}
		return jen.Op(arrow).Add(e.typeCode(t.Elem()))
	case *types.Signature:
		return jen.Func().Add(e.signature(t))
	case *types.Struct:
		return e.structCode(t)
	case *types.Interface:
		return jen.InterfaceFunc(func(g *jen.Group) {
			for method := range t.Methods() {
				g.Id(method.Name()).Add(e.signature(method.Signature()))
			}
		})
	}
	if t == types.Typ[types.UnsafePointer] {
		return e.qual("unsafe", "Pointer")
	}
	return jen.Id(t.String())
}

func (e *emitter) nameableArgs(args *types.TypeList) bool {
	for arg := range args.Types() {
		if !model.Nameable(arg, e.pkg.Types) {
			return false
		}
	}
	return true
}

func (e *emitter) instance(name *types.TypeName, args *types.TypeList) *jen.Statement {
	return e.object(name).TypesFunc(func(g *jen.Group) {
		for arg := range args.Types() {
			g.Add(e.typeCode(arg))
		}
	})
}

func (e *emitter) structCode(s *types.Struct) *jen.Statement {
	return jen.StructFunc(func(g *jen.Group) {
		for i := range s.NumFields() {
			line := g.Null()
			if !s.Field(i).Embedded() {
				line.Id(s.Field(i).Name())
			}
			line.Add(e.typeCode(s.Field(i).Type()))
			if s.Tag(i) != "" {
				line.Add(literal(s.Tag(i)))
			}
		}
	})
}

// signature spells parameters and results without their names, after any leading parameters.
func (e *emitter) signature(s *types.Signature, leading ...jen.Code) *jen.Statement {
	params := leading
	for i := range s.Params().Len() {
		t := s.Params().At(i).Type()
		if slice, ok := t.(*types.Slice); ok && s.Variadic() && i == s.Params().Len()-1 {
			params = append(params, jen.Op("...").Add(e.typeCode(slice.Elem())))
		} else {
			params = append(params, e.typeCode(t))
		}
	}
	code := jen.Params(params...)
	if s.Results().Len() == 0 {
		return code
	}
	return code.ParamsFunc(func(g *jen.Group) {
		for result := range s.Results().Variables() {
			g.Add(e.typeCode(result.Type()))
		}
	})
}
