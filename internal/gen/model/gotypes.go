package model

import (
	"go/constant"
	"go/types"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/lists"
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

// NamedBeneath returns the name of the declared type that t is or points to, or nil.
func NamedBeneath(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(Pointee(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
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

// IsAmong reports whether t is identical to one of some types.
func IsAmong(t types.Type, others []types.Type) bool {
	return slices.ContainsFunc(others, func(other types.Type) bool { return types.Identical(other, t) })
}

// StructFields returns the fields of t, or nil if it is not a struct.
func StructFields(t types.Type) []*types.Var {
	if s, ok := t.Underlying().(*types.Struct); ok {
		return slices.Collect(s.Fields())
	}
	return nil
}

// Components returns the types that t is written with.
func Components(t types.Type) (list []types.Type) {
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

// Method returns the exported method of an addressable t that has that name, or nil.
func Method(t types.Type, name string) *types.Func {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, _ := found.(*types.Func)
	return method
}

// DeclaresMethod reports whether t has the method as its own, and not from a type that it embeds.
func DeclaresMethod(t types.Type, name string) bool {
	_, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return len(index) == 1
}

// HasMethodsOf reports whether an addressable t has each method of an interface, going by their names alone.
func HasMethodsOf(t types.Type, iface *types.Interface) bool {
	for method := range iface.Methods() {
		if found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name()); found == nil {
			return false
		}
	}
	return true
}

// HasMethod reports whether an addressable t has the method, with a signature such as "([]byte) error".
func HasMethod(t types.Type, name, signature string) bool {
	method := Method(t, name)
	if method == nil {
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
	method := Method(t, "Validate")
	if method == nil || HasValidate(t) {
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

// NameFrom returns the name of a package-level object as code in package from writes it.
func NameFrom(object types.Object, from *types.Package) string {
	if object.Pkg() == nil || object.Pkg().Path() == from.Path() {
		return object.Name()
	}
	return object.Pkg().Name() + "." + object.Name()
}

// TypeFrom is [NameFrom] for a type. It has no import paths, so it does not change with the module's name.
func TypeFrom(t types.Type, from *types.Package) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == from.Path() {
			return ""
		}
		return pkg.Name()
	})
}

// Nameable reports whether code in package from can spell the type.
func Nameable(t types.Type, from *types.Package) bool {
	nameable := func(t types.Type) bool { return Nameable(t, from) }
	visible := true // the names that t itself is written with
	switch t := t.(type) {
	case nil, *types.TypeParam, *types.Union:
		return false
	case *types.Basic:
		return t.Kind() != types.Invalid
	case *types.Alias:
		return Visible(t.Obj(), from) && lists.All(slices.Collect(t.TypeArgs().Types()), nameable) || nameable(t.Rhs())
	case *types.Named:
		visible = Visible(t.Obj(), from)
	case *types.Struct:
		visible = lists.All(StructFields(t), func(field *types.Var) bool { return Visible(field, from) })
	case *types.Interface:
		visible = lists.All(slices.Collect(t.Methods()), func(method *types.Func) bool { return method.Exported() || method.Pkg() == from })
	}
	return visible && lists.All(Components(t), nameable)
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
