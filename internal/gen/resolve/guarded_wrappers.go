package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// held returns the guarded values for the value in a wrapper or a nullable struct. It refuses
// a wrapper that gives no way to its value, since a guard on that would never run.
func (f *guardFinder) held(t *model.Type) []*model.Guarded {
	held := t.Elem.Go
	if !namesAType(held) || !model.Nameable(held, f.Types) || t.NeverNull || t.Kind == model.Nullable && t.Elem.Kind == model.WellKnown {
		return nil
	}
	inner := f.value(held, t.Elem)
	switch pointer, value := f.onlyField(t.Go, types.NewPointer(held)), f.onlyField(t.Go, held); {
	case t.Kind == model.Nullable:
		return []*model.Guarded{{Form: model.ThroughWrapper, Go: held, Value: t.ValueField, Status: "Valid", Inner: inner}}
	case hasGetter(t.Go, held):
		return []*model.Guarded{{Form: model.ThroughWrapper, Go: held, Value: "Get()", Inner: inner}}
	case pointer != "":
		return []*model.Guarded{{Form: model.ThroughPointer, Go: held, Selector: pointer, Inner: inner}}
	case value != "" && !anyValidates(inner): // Whether it is set is unknown, and only Validate must not see a zero value.
		for _, g := range inner {
			g.Selector = value
		}
		return inner
	}
	f.report.Addf(f.param.Pos, diag.BadSignature, "Validate and ApproveWhen cannot reach the %s in the parameter %s", f.spell(held), f.param.Name).
		Hintf("give %s a method Get() (T, bool); or take an argument struct, and check this field in its Validate method", f.spell(t.Go))
	return nil
}

// hasGetter reports whether a wrapper has Get() (T, bool) or Get() (T, error).
func hasGetter(wrapper, held types.Type) bool {
	found, _, _ := types.LookupFieldOrMethod(wrapper, true, nil, "Get")
	method, ok := found.(*types.Func)
	if !ok {
		return false
	}
	results := method.Signature().Results()
	return method.Signature().Params().Len() == 0 && results.Len() == 2 && types.Identical(results.At(0).Type(), held) &&
		(isError(results.At(1).Type()) || types.Identical(results.At(1).Type(), types.Typ[types.Bool]))
}

// onlyField returns the name of a struct's one field of a type, if generated code can see it.
func (f *guardFinder) onlyField(owner, t types.Type) string {
	s, ok := owner.Underlying().(*types.Struct)
	if !ok {
		return ""
	}
	fields := slices.DeleteFunc(slices.Collect(s.Fields()), func(field *types.Var) bool { return !types.Identical(field.Type(), t) })
	if len(fields) != 1 || fields[0].Name() == "_" || !model.Visible(fields[0], f.Types) {
		return ""
	}
	return fields[0].Name()
}
