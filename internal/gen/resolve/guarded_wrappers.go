package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// wrapped returns the step to the value in a wrapper or a nullable struct. It refuses
// a wrapper that gives no way to its value, since a guard on that would never run.
func (f *guardFinder) wrapped(t *model.Type, s scope) []*model.Step {
	held := t.Elem.Go
	if t.NeverNull || t.Kind == model.Nullable && t.Elem.Kind == model.WellKnown {
		return nil
	}
	step, needsSet := f.element(model.ToNullable, held, t.Elem, s), model.HasMatched
	switch pointer, value := f.onlyField(t.Go, types.NewPointer(held)), f.onlyField(t.Go, held); {
	case t.Kind == model.Nullable:
		step.Selector = t.ValueField
		return []*model.Step{step}
	case hasGetter(t.Go, held):
		step.Kind = model.ToWrapped
		return []*model.Step{step}
	case pointer != "":
		step.Kind, step.Selector = model.ToPointee, pointer
		return []*model.Step{step}
	case value != "": // Whether it is set is unknown, and only Validate must not see a zero value.
		step.Kind, step.Selector, needsSet = model.ToField, value, model.HasValidated
	}
	f.unreachable = append(f.unreachable, unreachable{
		value: step.Value, guards: needsSet, at: f.at, why: "generated code cannot get the " + f.spell(held) + " out of " + f.spell(t.Go),
		hint: "give " + f.spell(t.Go) + " a method Get() (T, bool)",
	})
	if step.Kind == model.ToField {
		return []*model.Step{step}
	}
	return nil
}

// hasGetter reports whether a wrapper has Get() (T, bool) or Get() (T, error).
func hasGetter(wrapper, held types.Type) bool {
	given := model.Held(wrapper)
	return given != nil && types.Identical(given, held)
}

// onlyField returns the name of a struct's one field of a type, if generated code can see it.
func (f *guardFinder) onlyField(owner, t types.Type) string {
	fields := slices.DeleteFunc(model.StructFields(owner), func(field *types.Var) bool { return !types.Identical(field.Type(), t) })
	if len(fields) != 1 || fields[0].Name() == "_" || !model.Visible(fields[0], f.Types) {
		return ""
	}
	return fields[0].Name()
}
