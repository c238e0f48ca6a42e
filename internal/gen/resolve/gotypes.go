package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
)

func declaredName(t types.Type) *types.TypeName {
	switch t := t.(type) {
	case *types.Alias:
		return t.Obj()
	case *types.Named:
		return t.Obj()
	}
	return nil
}

func isGeneric(name types.Object) bool {
	generic, ok := name.Type().(interface{ TypeParams() *types.TypeParamList })
	return ok && generic.TypeParams().Len() > 0
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path && named.Obj().Name() == name
}

func isContext(t types.Type) bool { return isNamed(t, "context", "Context") }

var errorType = types.Universe.Lookup("error").Type()

func isError(t types.Type) bool { return types.Identical(t, errorType) }

// components returns the types that t is written with.
func components(t types.Type) (list []types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Signature:
		return []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			list = append(list, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			list = append(list, method.Type())
		}
	}
	return list
}

func isInvalid(t types.Type) bool {
	return t.Underlying() == types.Typ[types.Invalid] || slices.ContainsFunc(components(t), isInvalid)
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

func signatureOf(object types.Object) *types.Signature {
	signature, ok := object.Type().Underlying().(*types.Signature)
	if _, isType := object.(*types.TypeName); !ok || isType || signature.TypeParams().Len() > 0 || signature.Variadic() {
		return types.NewSignatureType(nil, nil, nil, nil, nil, false)
	}
	return signature
}

func structBeneath(t types.Type) *types.Struct {
	s, _ := model.Pointee(t).Underlying().(*types.Struct)
	return s
}
