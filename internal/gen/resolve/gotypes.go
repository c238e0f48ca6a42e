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

func isInvalid(t types.Type) bool {
	return t.Underlying() == types.Typ[types.Invalid] || slices.ContainsFunc(model.Components(t), isInvalid)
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
