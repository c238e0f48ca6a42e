package lock

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// place is the guarded values that share one part of a schema, such as a pointer, what
// it points to, the structs that this embeds, and the fields of a type that decodes itself.
type place struct {
	values   []*model.GuardedValue
	contents *model.Contents                        // of the value that the schema describes
	inner    map[*model.Type]*model.GuardedValue    // those with a schema of their own, by the type that it is written from
	embedded map[*model.Field][]*model.GuardedValue // the embedded structs on the way to each property
}

func placeOf(v *model.GuardedValue, encoded *model.Type) *place {
	p := &place{inner: map[*model.Type]*model.GuardedValue{}, embedded: map[*model.Field][]*model.GuardedValue{}}
	v.Walk(func(v *model.GuardedValue, path []*model.Step) bool {
		if len(path) > 0 && hasOwnSchema(path[len(path)-1]) {
			p.inner[v.Type.EncodedAs()] = v
			field := path[len(path)-1].Field
			for _, step := range path[:len(path)-1] {
				if field != nil && (step.Kind == model.ToEmbedded || step.Kind == model.ToEmbeddedPointer) {
					p.embedded[field] = append(p.embedded[field], step.Value)
				}
			}
			return false
		}
		if p.values = append(p.values, v); v.Type == encoded {
			p.contents = v.Contents
		}
		return true
	})
	return p
}

func hasOwnSchema(step *model.Step) bool {
	return step.Value.Type != nil &&
		(step.Field != nil || slices.Contains([]model.StepKind{model.ToItem, model.ToKey, model.ToMapValue, model.ToVariant}, step.Kind))
}

// guards adds what judges the values at one place of the arguments.
func (a *annotator) guards(s *jsontree.Value, t *model.Type, here *place) {
	var methods, byDirective []string
	for _, v := range here.values {
		for _, condition := range v.Conditions {
			a.add(s, ApprovalWhen, jsontree.NewString(objectName(condition.Func, a.home)))
		}
		if v.Go == nil {
			continue
		}
		if v.Validated() {
			methods = lists.AppendNew(methods, a.method(v.Go, "Validate"))
		}
		if v.HasValidateDirective && v.Validation != model.ValidateInjected {
			byDirective = lists.AppendNew(byDirective, a.method(v.Go, "Validate"))
		}
		// The entry's own list says it all for the argument struct.
		if isMatched(v) && a.isCall && s != a.root {
			a.add(s, ArgumentType, jsontree.NewString(typeName(v.Go, a.home)))
		}
	}
	for _, name := range a.recordable(s, t, methods, byDirective) {
		if method := jsontree.NewString(name); !holds(s, Validate, method) {
			push(s, Validate, method)
		}
	}
	for _, name := range byDirective {
		a.add(s, ValidateDirective, jsontree.NewString(name))
	}
	if slices.ContainsFunc(layers(t), func(layer *model.Type) bool { return layer.Secret }) {
		a.add(s, Secret, jsontree.NewBool(true))
	}
}

// property adds the facts that come from a property's field, and not from its type.
func (a *annotator) property(s *jsontree.Value, f *model.Field, here *place) {
	if a.output {
		return
	}
	if f.ReadsNull {
		a.add(s, ReadsNull, jsontree.NewBool(true))
	}
	for _, v := range here.embedded[f] {
		validated := model.HasValidate(v.Go) && v.Validation != model.ValidateSkipped
		// In a comparison the property must not seem to have moved where the struct has only lost its guard.
		if v.Conditions != nil || validated || a.baseVersion > 0 {
			a.add(s, EmbeddedIn, jsontree.NewString(typeName(v.Go, a.home)))
		}
	}
}

func isMatched(v *model.GuardedValue) bool {
	_, declared := types.Unalias(v.Go).(*types.Named)
	return declared && v.Matched
}

// argumentTypes names the declared types that tool.ApproveWhen sees in the arguments, each once.
func argumentTypes(arguments *model.GuardedValue, home *types.Package) (names []string) {
	arguments.Walk(func(v *model.GuardedValue, _ []*model.Step) bool {
		if isMatched(v) {
			names = append(names, typeName(v.Go, home))
		}
		return v.Has(model.HasMatched)
	})
	slices.Sort(names)
	return slices.Compact(names)
}
