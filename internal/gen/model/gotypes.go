package model

import (
	"go/constant"
	"go/types"
	"math/big"
	"strconv"
	"strings"
)

// IsPointerLike reports whether t is a pointer or an interface.
func IsPointerLike(t types.Type) bool {
	_, pointer := t.Underlying().(*types.Pointer)
	return pointer || types.IsInterface(t)
}

// Pointee returns what t points to, or t itself if it is not written as a pointer.
func Pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// IsStringOrNumber reports whether t is one of those, under any name.
func IsStringOrNumber(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsString|types.IsNumeric) != 0
}

// CanBeNil reports whether t has nil among its values.
func CanBeNil(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Slice, *types.Map, *types.Chan, *types.Signature:
		return true
	}
	return IsPointerLike(t)
}

// Sizeof returns the bytes that a value takes on a 64-bit machine, so that the output is the same on all.
func Sizeof(t types.Type) int { return int(types.SizesFor("gc", "amd64").Sizeof(t)) }

// IntegerRange returns the limits of an integer type. An int counts as 64 bits on every machine.
func IntegerRange(t types.Type) (least, most *big.Int, bits int) {
	basic, _ := t.Underlying().(*types.Basic)
	bits = 8 * Sizeof(basic)
	least, limit := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(bits))
	if basic.Info()&types.IsUnsigned == 0 {
		least.Neg(limit.Rsh(limit, 1))
	}
	return least, limit.Sub(limit, big.NewInt(1)), bits
}

// HasMethod reports whether an addressable t has the method, with a signature such as "([]byte) error".
func HasMethod(t types.Type, name, signature string) bool {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, ok := found.(*types.Func)
	if !ok {
		return false
	}
	tuple := func(list *types.Tuple) string {
		var terms []string
		for v := range list.Variables() {
			terms = append(terms, strings.ReplaceAll(types.Unalias(v.Type()).String(), "uint8", "byte"))
		}
		return strings.Join(terms, ", ")
	}
	return "("+tuple(method.Signature().Params())+") "+tuple(method.Signature().Results()) == signature
}

// HasValidate reports whether t has the Validate method that runs on arguments.
func HasValidate(t types.Type) bool { return HasMethod(t, "Validate", "() error") }

// UncalledValidate returns a Validate method of t that has another form, or nil. One that
// needs more than a context belongs to some other framework, and was not meant for toolgen.
func UncalledValidate(t types.Type) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, "Validate")
	method, ok := found.(*types.Func)
	if !ok || HasValidate(t) {
		return nil
	}
	if params := method.Signature().Params(); params.Len() > 1 || params.Len() == 1 && types.Unalias(params.At(0).Type()).String() != "context.Context" {
		return nil
	}
	return method
}

// Visible reports whether code in package from can refer to an object.
func Visible(object types.Object, from *types.Package) bool {
	pkg := object.Pkg()
	if pkg == nil || pkg.Path() == from.Path() {
		return true
	}
	if _, isField := object.(*types.Var); isField && object.Parent() == nil {
		return object.Exported()
	}
	path := "/" + pkg.Path() + "/"
	if i := strings.LastIndex(path, "/internal/"); i >= 0 && (i == 0 || !strings.HasPrefix("/"+from.Path()+"/", path[:i+1])) {
		return false
	}
	return object.Exported()
}

// Nameable reports whether code in package from can spell the type.
func Nameable(t types.Type, from *types.Package) bool {
	all := func(list *types.TypeList) bool {
		for arg := range list.Types() {
			if !Nameable(arg, from) {
				return false
			}
		}
		return true
	}
	tuple := func(list *types.Tuple) bool {
		for v := range list.Variables() {
			if !Nameable(v.Type(), from) {
				return false
			}
		}
		return true
	}
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid
	case *types.Alias:
		return Visible(t.Obj(), from) && all(t.TypeArgs()) || Nameable(t.Rhs(), from)
	case *types.Named:
		return Visible(t.Obj(), from) && all(t.TypeArgs())
	case *types.Map:
		return Nameable(t.Key(), from) && Nameable(t.Elem(), from)
	case interface{ Elem() types.Type }:
		return Nameable(t.Elem(), from)
	case *types.Signature:
		return tuple(t.Params()) && tuple(t.Results())
	case *types.Struct:
		for field := range t.Fields() {
			if !Visible(field, from) || !Nameable(field.Type(), from) {
				return false
			}
		}
		return true
	case *types.Interface:
		for method := range t.Methods() {
			if !method.Exported() && method.Pkg() != from || !Nameable(method.Type(), from) {
				return false
			}
		}
		return true
	}
	return false
}

// HasFunction reports whether a Def gets a decoder or encoder of its own, as opposed to code where it is used.
func (d *Def) HasFunction(from *types.Package) bool {
	if d.Go == nil {
		return true
	}
	_, anonymous := d.Go.(*types.Struct)
	return (!anonymous || d.IsRecursive) && Nameable(d.Go, from)
}

// ShortestFloat returns the shortest number that reads back as a floating-point constant.
func ShortestFloat(c *types.Const) string {
	value, _ := constant.Float64Val(c.Val())
	if c.Type().Underlying() == types.Typ[types.Float32] {
		return strconv.FormatFloat(value, 'g', -1, 32)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// The signatures of the methods that Go 1.27 added, for HasMethod.
const (
	MarshalToSignature     = "(*encoding/json/jsontext.Encoder) error"
	UnmarshalFromSignature = "(*encoding/json/jsontext.Decoder) error"
)

// IsRawJSON knows json.RawMessage under both of its names, since which is the alias depends on the toolchain.
func IsRawJSON(t types.Type) bool {
	name := types.Unalias(t).String()
	return name == "encoding/json.RawMessage" || name == "encoding/json/jsontext.Value"
}

// SameObject reports whether two package-level objects are one declaration, though one may be from export data and one from source.
func SameObject(a, b types.Object) bool {
	return a.Name() == b.Name() && a.Pkg().Path() == b.Pkg().Path()
}
