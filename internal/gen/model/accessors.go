package model

import "go/types"

func methodOf(t types.Type, name string) *types.Signature {
	if method := Method(t, name); method != nil {
		return method.Signature()
	}
	return nil
}

// Held returns the T of a method Get() (T, bool) or Get() (T, error), or nil if t has neither.
func Held(t types.Type) types.Type {
	get := methodOf(t, "Get")
	if get == nil || get.Params().Len() != 0 || get.Results().Len() != 2 {
		return nil
	}
	if status := get.Results().At(1).Type(); !types.Identical(status, types.Typ[types.Bool]) && !types.Identical(status, types.Universe.Lookup("error").Type()) {
		return nil
	}
	return get.Results().At(0).Type()
}

// HasSetter reports whether t has SetTo(T) beside its Get, as ogen's optional and nullable types do.
func HasSetter(t types.Type) bool {
	held, set := Held(t), methodOf(t, "SetTo")
	return held != nil && set != nil && set.Results().Len() == 0 && !set.Variadic() &&
		set.Params().Len() == 1 && types.Identical(set.Params().At(0).Type(), held)
}

// IsOgen reports whether ogen wrote the JSON methods of t.
func IsOgen(t types.Type) bool {
	decode := methodOf(t, "Decode")
	return decode != nil && decode.Params().Len() > 0 && decode.Params().At(0).Type().String() == "*github.com/go-faster/jx.Decoder"
}
