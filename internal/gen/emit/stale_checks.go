package emit

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// versionCheck stops the file from compiling with a runtime that lacks what it needs.
func (e *emitter) versionCheck() {
	version := e.codec("SupportsFormat1")
	if e.needsRevision2 {
		version.Op("&&").Add(e.codec("SupportsRevision2"))
	}
	if e.needsRevision3 {
		version.Op("&&").Add(e.codec("SupportsRevision3"))
	}
	e.section(
		"An error here means that the toolgen runtime in go.mod is too old or too new",
		"for this file. Update it, and run go generate.",
	).Const().Id("_").Op("=").Add(version)
}

// staleChecks writes the checks that stop a stale file from compiling. They call a function whose name the compiler quotes.
func (e *emitter) staleChecks() {
	name := e.names.global("stale_run_go_generate")
	stale := func(t jen.Code) *jen.Statement { return jen.Id(name).Types(t) }
	var signatures []jen.Code
	for _, t := range e.tools {
		signature, function := e.signatureOf(t)
		signatures = append(signatures, stale(signature).Call(function))
	}
	shapes, constants := declarations{}, declarations{}
	for _, t := range e.pkg.PinnedTypes {
		if check := e.shapeCheck(t, stale); check != nil {
			shapes[model.TypeFrom(t, e.pkg.Types)+" "+t.String()] = jen.Var().Add(check)
		}
	}
	for _, c := range e.pkg.PinnedConstants {
		constants[c.Name()+" "+c.Pkg().Path()] = e.constantCheck(c)
	}
	e.section(
		"An error here means that a tool, or one of its types, has changed since this",
		"file was written. Run go generate.",
	).Func().Id("_").Params().Block(slices.Concat(signatures, shapes.sorted(), constants.sorted())...)
	e.section().Func().Id(name).Op("[T any](...T) (_ T) { return }")
}

// signatureOf returns the type of a tool's function, and the function.
func (e *emitter) signatureOf(t *model.Tool) (signature, function jen.Code) {
	if t.Receiver == nil {
		return jen.Func().Add(e.signature(t.Func.Signature())), jen.Id(t.Func.Name())
	}
	owner := e.receiverType(t.Receiver)
	if t.Receiver.Pointer {
		owner = jen.Parens(owner)
	}
	return jen.Func().Add(e.signature(t.Func.Signature(), e.receiverType(t.Receiver))), owner.Dot(t.Func.Name())
}

// constantCheck relies on the rule that a map literal cannot have one key twice.
func (e *emitter) constantCheck(c *types.Const) jen.Code {
	var value jen.Code
	name := e.object(c)
	switch c.Val().Kind() {
	case constant.String:
		value = literal(constant.StringVal(c.Val()))
	case constant.Float:
		value = jen.Op(model.ShortestFloat(c))
		if c.Type() == types.Typ[types.UntypedFloat] { // It has more digits than any literal that is worth writing.
			name = jen.Float64().Call(name)
		}
	default:
		value = jen.Op(c.Val().ExactString())
	}
	return jen.Id("_").Op("=").Map(jen.Bool()).Int().Values(
		jen.False().Op(":").Lit(0), name.Op("==").Add(value).Op(":").Lit(1))
}

// shapeCheck returns nil for a type that this package cannot spell out.
func (e *emitter) shapeCheck(t types.Type, stale func(jen.Code) *jen.Statement) jen.Code {
	shape := t.Underlying()
	alias, isAlias := t.(*types.Alias)
	if isAlias {
		shape = alias.Rhs()
	}
	if !model.Nameable(t, e.pkg.Types) || !model.Nameable(shape, e.pkg.Types) || isAlias && !model.Visible(alias.Obj(), e.pkg.Types) {
		return nil
	}
	pointerTo := func(t types.Type) *jen.Statement { return jen.Op("*").Add(e.typeCode(t)) }
	if isAlias {
		return jen.Id("_").Add(pointerTo(shape)).Op("=").Add(stale(pointerTo(t))).Call()
	}
	switch shape.(type) {
	case *types.Basic, *types.Pointer:
		return jen.Id("_").Op("=").Parens(pointerTo(shape)).Call(stale(pointerTo(t)).Call())
	case *types.Struct, *types.Slice, *types.Array, *types.Map:
		// An assignment notices a changed tag, which a conversion would not.
		return jen.Id("_").Add(e.typeCode(shape)).Op("=").Add(stale(e.typeCode(t))).Call()
	}
	return nil
}
