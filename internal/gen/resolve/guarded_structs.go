package resolve

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// role is what a field of a struct is to the guards.
type role uint8

const (
	unset     role = iota // nothing fills it
	promoting             // an embedded struct whose fields are promoted
	sent                  // the model sends it, or the struct's own unmarshaler fills it
	injected              // an inject function fills it
	derived               // it is no property, and the UnmarshalJSON of a struct with a fields directive may fill it from one
)

// structWalk lists the guarded values in one struct, and in those that it embeds.
type structWalk struct {
	*guardFinder
	members map[string]*member // nil if the struct is not decoded field by field
	scope   scope              // of the struct

	embeddedOnly bool // it is a wrapper, whose value has a step of its own

	// A Validate method that is promoted through embedded fields is called only once along them.
	validateIndex []int            // the way to it from the outermost struct
	validateDepth int              // how many fields down that way it is called; 0 if on the struct that has it promoted
	validation    model.Validation // what becomes of it there
}

// position is a struct inside the one that a structWalk is on, or that one itself.
type position struct {
	index  []int        // from the outermost struct
	base   types.Type   // what selectors start from: that struct, or the nearest one behind an embedded pointer
	via    []*types.Var // the embedded fields from base
	within []types.Type // the structs on the way
}

func (p position) enter(field *types.Var, i int) position {
	p.index, p.via = append(slices.Clone(p.index), i), append(slices.Clone(p.via), field)
	return p
}

// isWithin reports whether a field embeds a struct that it lies in.
func (p position) isWithin(field *types.Var) bool {
	return model.IsAmong(model.Pointee(field.Type()), p.within)
}

func (f *guardFinder) structSteps(goType types.Type, t *model.Type, s scope) []*model.Step {
	return f.newStructWalk(goType, t, s).steps(goType, position{base: goType, within: []types.Type{goType}}, s.inner())
}

func (f *guardFinder) newStructWalk(goType types.Type, t *model.Type, s scope) *structWalk {
	w := &structWalk{guardFinder: f, scope: s}
	if t != nil {
		w.members, w.embeddedOnly = f.members[t.Def], t.Kind == model.Wrapper || t.Kind == model.Nullable
	}
	w.followValidate(goType, position{base: goType}, s.validation)
	return w
}

// validateIndex returns the embedded fields through which t has its Validate method, and then that method.
func validateIndex(t types.Type) []int {
	if !model.HasValidate(t) {
		return nil
	}
	_, index, _ := types.LookupFieldOrMethod(t, true, nil, "Validate")
	return index
}

// promotesValidated reports whether t has its Validate method from an embedded type with a validate directive.
func (f *guardFinder) promotesValidated(t types.Type) bool {
	if model.IsPointerLike(t) {
		return false
	}
	index := validateIndex(t)
	for _, i := range index[:max(0, len(index)-1)] {
		t = model.Pointee(structBeneath(t).Field(i).Type())
		if f.ownDirectives(t).Has(directive.Validate) {
			return true
		}
	}
	return false
}

// followValidate decides where the Validate method of the struct at p is called. That is on the struct itself, unless
// the method is promoted through a field that may be nil or has a path of its own. Then it is on the last such field.
func (w *structWalk) followValidate(goType types.Type, p position, validation model.Validation) {
	index := validateIndex(goType)
	w.validateIndex, w.validateDepth, w.validation = slices.Concat(p.index, index), 0, validation
	for _, i := range index[:max(0, len(index)-1)] {
		field, tag := structBeneath(goType).Field(i), structBeneath(goType).Tag(i)
		p, goType = p.enter(field, i), field.Type()
		role, property := w.roleOf(field, tag, p.index)
		reachable := w.selector(p) != ""
		if role != promoting && role != sent || !reachable && isPointerField(field) {
			return
		}
		if reachable && (isPointerField(field) || property != "" && (w.members != nil || !types.IsInterface(goType))) {
			w.validateDepth = len(p.index)
		}
		if role == sent {
			return
		}
	}
}

// promotesValidateFrom reports whether the Validate method that w follows comes through the field at p.
func (w *structWalk) promotesValidateFrom(p position) bool {
	return len(w.validateIndex) > len(p.index) && slices.Equal(w.validateIndex[:len(p.index)], p.index)
}

// roleOf returns the role of a field, and its name in JSON if it has one.
func (w *structWalk) roleOf(field *types.Var, tag string, index []int) (role, string) {
	if w.members == nil {
		name, _, _ := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
		switch {
		case field.Name() == "_", w.embeddedOnly && !field.Embedded(), field.Embedded() && w.IsStandard(field.Pkg()):
			return unset, ""
		case name == "-":
			return sent, ""
		case field.Embedded() && name == "" && structBeneath(field.Type()) != nil:
			return promoting, ""
		}
		return sent, name
	}
	switch m := w.members[memberKey(index)]; {
	case m == nil:
	case m.promotes:
		return promoting, ""
	case m.typeInjection != nil || m.directives.Has(directive.Inject):
		return injected, ""
	case len(m.properties) > 0:
		return sent, m.properties[0].Name
	case w.scope.byMethod && !m.directives.Has(directive.Omit) && field.Name() != "_":
		return derived, ""
	}
	return unset, ""
}

func (w *structWalk) selector(p position) string {
	return w.shortestSelector(p.base, p.via, p.index[len(p.index)-len(p.via):])
}

// steps returns the steps to the fields of the struct at p. embedded is the scope of what that embeds.
func (w *structWalk) steps(goType types.Type, p position, embedded scope) (steps []*model.Step) {
	s, _ := goType.Underlying().(*types.Struct)
	if s == nil || w.isPlainStandard(goType) && w.members == nil {
		return nil
	}
	for i := range s.NumFields() {
		field, at := s.Field(i), p.enter(s.Field(i), i)
		role, property := w.roleOf(field, s.Tag(i), at.index)
		inner := embedded
		switch {
		case role == injected:
			inner = scope{inSignature: embedded.inSignature && field.Embedded(), validation: model.ValidateInjected}
		case !field.Embedded():
			inner = embedded.field()
		case embedded.validation == model.ValidateInjected:
		case w.promotesValidateFrom(at) && len(at.index) == w.validateDepth:
			inner.validation = w.validation
		case w.promotesValidateFrom(at):
			inner.validation = model.ValidatePromoted
		}
		switch {
		case role == unset, role == promoting && p.isWithin(field) && w.members != nil:
		case role == promoting && !p.isWithin(field):
			steps = append(steps, w.embedded(field, at, inner)...)
		case role == sent && w.members != nil:
			steps = append(steps, w.properties(w.members[memberKey(at.index)], at, inner)...)
		default:
			steps = append(steps, w.withoutSchema(field, property, at, inner)...)
		}
	}
	return steps
}

// embedded returns the step to a struct whose fields are promoted.
func (w *structWalk) embedded(field *types.Var, at position, s scope) []*model.Step {
	goType := model.Pointee(field.Type())
	step := &model.Step{Kind: model.ToEmbedded, Selector: w.selector(at), Value: w.itself(goType, nil, s)}
	v := step.Value
	at.within = append(slices.Clone(at.within), goType)
	if isPointerField(field) {
		step.Kind, at.base, at.via = model.ToEmbeddedPointer, goType, nil
	}
	inner := *w
	if !w.promotesValidateFrom(at) && step.Selector != "" { // The outer struct does not have this one's method.
		inner.followValidate(goType, at, v.Validation)
		if inner.validateDepth > 0 && v.Validation != model.ValidateInjected {
			v.Validation = model.ValidatePromoted
		}
	}
	v.Contents = &model.Contents{Steps: inner.steps(goType, at, s.inner())}
	w.values = append(w.values, v)
	if step.Selector != "" {
		return []*model.Step{step}
	}
	why, hint := "this package cannot reach the embedded "+w.spell(goType), "export that type"
	if step.Kind == model.ToEmbeddedPointer {
		w.unreachableField(v, why, hint)
		return nil
	}
	own := *v
	own.Contents = nil
	if len(validateIndex(goType)) > 1 && !w.promotesValidateFrom(at) { // It runs on the struct that it comes from.
		own.Validation, v.Validation = model.ValidatePromoted, model.ValidatePromoted
	}
	w.values = append(w.values, &own)
	w.unreachableField(&own, why, hint)
	v.Matched, v.Conditions = false, nil
	if v.Validation == model.ValidateRuns {
		v.Validation = model.ValidateSkipped
	}
	return []*model.Step{step}
}

// unreachableField is cannotReach, except inside an injected value, where only what is exported counts.
func (w *structWalk) unreachableField(v *model.GuardedValue, why, hint string) {
	if w.scope.validation != model.ValidateInjected {
		w.cannotReach(v, why, hint)
	}
}

// properties returns the steps to what the model sends for a field.
func (w *structWalk) properties(m *member, at position, s scope) (steps []*model.Step) {
	defer w.enterField(m.Var)()
	for _, field := range m.properties {
		leave := w.enter(m.Name(), field.Pos)
		step := &model.Step{Selector: w.selector(at), Property: field.Name, Field: field}
		if m.Embedded() && field.Type.Kind == model.Pointer {
			step.Kind, step.Value = model.ToEmbeddedPointer, w.value(field.Type.Elem.Go, field.Type.Elem, s)
		} else {
			step.Value = w.value(field.Type.Go, field.Type, s)
		}
		steps = append(steps, step)
		leave()
	}
	return steps
}

// withoutSchema returns the step to a field that the application's own code fills, if a guard applies inside it.
func (w *structWalk) withoutSchema(field *types.Var, property string, at position, s scope) []*model.Step {
	if w.scope.validation == model.ValidateInjected && !field.Exported() && !field.Embedded() {
		return nil // It is the private state of a service or a connection.
	}
	if !s.inSignature && s.validation != model.ValidateRuns && w.directiveIn(field.Type(), judges...) == nil && !w.mayHideGuard(field, w.scope) {
		return nil
	}
	defer w.enterField(field)()
	step := &model.Step{Selector: w.selector(at), Property: property}
	if field.Embedded() && isPointerField(field) && !at.isWithin(field) {
		step.Kind, step.Value = model.ToEmbeddedPointer, w.value(model.Pointee(field.Type()), nil, s)
	} else {
		step.Value = w.value(field.Type(), nil, s)
	}
	if step.Selector == "" {
		w.unreachableField(step.Value, "this package cannot reach the unexported field "+field.Name()+" of "+w.spell(at.within[len(at.within)-1]), "export the field")
		return nil
	}
	return []*model.Step{step}
}
