package resolve

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// guardFinder builds the graph of the guarded values in a package's arguments. It follows
// the model's types where a value has a schema, and Go's types where it has none.
type guardFinder struct {
	*typeResolver
	ofDefs   map[defContents]*model.Contents
	ofOthers map[scope]*typeutil.Map // to *model.Contents, for declared types that have no Def
	open     []*model.Contents

	values      []*model.GuardedValue // all of them, inner ones first
	unreachable []unreachable

	field    *types.Var           // the nearest one above, or nil
	nolint   []diag.Rule          // of the tool
	inferred map[*model.Step]bool // the variants that no oneOf lists
}

// scope is where a value lies, and so which guards apply to it.
type scope struct {
	inSignature bool // see model.GuardedValue
	validation  model.Validation
	byMethod    bool // the UnmarshalJSON of a struct with a fields directive has made it, and so may have filled any field
}

var signatureScope = scope{inSignature: true, validation: model.ValidateRuns}

// inner returns the scope of an item, a key or an embedded value, which has a Validate method of its own.
func (s scope) inner() scope {
	switch {
	case s.validation == model.ValidateInjected:
		return s
	case s.inSignature:
		return scope{true, model.ValidateRuns, s.byMethod}
	}
	return s.field()
}

// field returns the scope of an ordinary field.
func (s scope) field() scope {
	if s.validation == model.ValidateInjected {
		return scope{validation: model.ValidateInjected}
	}
	return scope{false, model.ValidateSkipped, s.byMethod}
}

type defContents struct {
	def *model.Def
	scope
}

// unreachable is a value that generated code cannot get at. That is a mistake if it has one of the guards.
type unreachable struct {
	value  *model.GuardedValue
	guards model.Guards
	at     token.Position
	why    string
	hint   string
	nolint []diag.Rule // of the tool

	inferred bool // it lies in a type that an interface may hold, and perhaps never does
}

func newGuardFinder(r *typeResolver) *guardFinder {
	return &guardFinder{typeResolver: r, ofDefs: map[defContents]*model.Contents{}, ofOthers: map[scope]*typeutil.Map{}, inferred: map[*model.Step]bool{}}
}

// arguments returns the guarded values of a tool's arguments, or of structured output.
func (f *guardFinder) arguments(args *model.Type, at token.Position, nolint []diag.Rule) *model.GuardedValue {
	f.start(arguments, at, args.Def.Name)
	f.nolint = nolint
	if args.Go != nil {
		return f.value(args.Go, args, signatureScope)
	}
	fields := map[string]*model.Field{}
	for _, field := range args.Def.Fields {
		fields[field.Selector] = field
	}
	root := &model.GuardedValue{Type: args, Contents: &model.Contents{}}
	for _, param := range args.Def.Params {
		step := &model.Step{Selector: param.Field, Property: param.Property, Field: fields[param.Field]}
		if step.Field != nil {
			f.at = step.Field.Pos
			step.Value = f.value(param.Go, step.Field.Type, signatureScope)
		} else {
			f.at = at
			step.Value = f.value(param.Go, nil, scope{inSignature: true, validation: model.ValidateInjected})
		}
		root.Contents.Steps = append(root.Contents.Steps, step)
	}
	f.values = append(f.values, root)
	return root
}

// value returns a guarded value with its contents. t is nil where it has no schema.
func (f *guardFinder) value(goType types.Type, t *model.Type, s scope) *model.GuardedValue {
	if f.stopsAt(goType) {
		return &model.GuardedValue{Go: goType}
	}
	v := f.itself(goType, t, s)
	s.validation, s.byMethod = v.Validation, s.byMethod || t != nil && t.Unmarshals
	v.Contents = f.contents(goType, t, s)
	if v.Validation != model.ValidateInjected && (model.IsPointerLike(goType) || f.newStructWalk(goType, t, s).validateDepth > 0) {
		v.Validation = model.ValidatePromoted
	}
	f.values = append(f.values, v)
	return v
}

// itself returns a guarded value without its contents.
func (f *guardFinder) itself(goType types.Type, t *model.Type, s scope) *model.GuardedValue {
	_, unnamedPointer := types.Unalias(goType).(*types.Pointer)
	v := &model.GuardedValue{
		Go: goType, Type: t, Matched: s.inSignature && !unnamedPointer, Validation: s.validation,
		Conditions: f.typeConditions(goType), HasValidateDirective: f.hasValidateDirective(goType),
	}
	if v.Validation == model.ValidateSkipped && (v.HasValidateDirective || f.promotesValidated(goType)) {
		v.Validation = model.ValidateRuns
	}
	return v
}

// element is value for an item, a key or a variant. tool.ApproveWhen does not see the strings of a []string.
func (f *guardFinder) element(kind model.StepKind, goType types.Type, t *model.Type, s scope) *model.Step {
	if s.inSignature && !namesAType(goType) {
		s = s.field()
	}
	return &model.Step{Kind: kind, Value: f.value(goType, t, s)}
}

// namesAType reports whether t is or holds a declared type.
func namesAType(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	return named || slices.ContainsFunc(model.Components(t), namesAType)
}

// contents returns what is inside a value. It is made once for each declared type and scope.
func (f *guardFinder) contents(goType types.Type, t *model.Type, s scope) *model.Contents {
	if _, basic := goType.Underlying().(*types.Basic); basic && (t == nil || t.Kind != model.Codec) {
		return nil
	}
	if _, isStruct := goType.Underlying().(*types.Struct); !model.IsPointerLike(goType) && (!isStruct || len(validateIndex(goType)) < 2) {
		s = s.inner() // Whether its own method runs makes no difference inside it.
	}
	c := &model.Contents{Go: goType}
	if s != signatureScope {
		c.Variant = fmt.Sprint(s.inSignature, s.validation, s.byMethod)
	}
	_, declared := types.Unalias(goType).(*types.Named)
	switch {
	case t != nil && t.Def != nil:
		if known := f.ofDefs[defContents{t.Def, s}]; known != nil {
			return known
		}
		f.ofDefs[defContents{t.Def, s}] = c
		if t.Def.HasFunction(f.Types) {
			c.Name, c.Go, c.Variant = t.Def.Name, t.Def.Go, t.Def.Variant+c.Variant
		}
	case t == nil && declared:
		if f.ofOthers[s] == nil {
			f.ofOthers[s] = new(typeutil.Map)
		}
		if known, ok := f.ofOthers[s].At(goType).(*model.Contents); ok && (slices.Contains(f.open, known) || !mentionsAlias(goType)) {
			return f.reenter(known)
		}
		f.ofOthers[s].Set(goType, c)
		if model.Nameable(goType, f.Types) {
			c.Name = f.defName(goType)
		}
	}
	f.open = append(f.open, c)
	c.Steps = f.steps(goType, t, s)
	f.open = f.open[:len(f.open)-1]
	return c
}

// reenter returns the contents of a type with no schema again. If that closes a cycle, a function on it has to end the walk.
func (f *guardFinder) reenter(c *model.Contents) *model.Contents {
	start := slices.Index(f.open, c)
	if start < 0 {
		return c
	}
	if i := slices.IndexFunc(f.open[start:], func(open *model.Contents) bool { return open.Name != "" }); i >= 0 {
		f.open[start+i].MayCycle = true
		return c
	}
	again := &model.GuardedValue{Go: c.Go, Contents: c}
	f.values = append(f.values, again)
	f.cannotReach(again, f.spell(c.Go)+" is recursive, and this package cannot name it", "export the type")
	return nil
}

func (f *guardFinder) steps(goType types.Type, t *model.Type, s scope) (steps []*model.Step) {
	if t != nil && t.Kind == model.Recursive {
		t = t.Def.Body
	}
	var elem, key *model.Type
	switch {
	case t == nil:
	case t.Kind == model.Codec:
		converted := f.element(model.ToConverted, t.Elem.Go, t.Elem, s.inner())
		if t.Converted == nil || s.inSignature { // One decoder serves every scope.
			t.Converted = converted.Value
		}
		steps, t = append(steps, converted), nil
	case t.Kind == model.Wrapper || t.Kind == model.Nullable:
		return append(f.structSteps(goType, t, s), f.wrapped(t, s.inner())...)
	default:
		elem, key = t.Elem, t.Key
	}
	switch under := goType.Underlying().(type) {
	case *types.Pointer:
		return append(steps, &model.Step{Kind: model.ToPointee, Value: f.value(under.Elem(), elem, s)})
	case *types.Slice, *types.Array:
		return append(steps, f.element(model.ToItem, model.Components(under)[0], elem, s))
	case *types.Map:
		return append(steps, f.element(model.ToKey, under.Key(), key, s), f.element(model.ToMapValue, under.Elem(), elem, s))
	case *types.Interface:
		return append(steps, f.variants(goType, t, s)...)
	case *types.Struct:
		return append(steps, f.structSteps(goType, t, s)...)
	}
	return steps
}

// variants returns the steps into a union. The Validate method of an interface runs as that of its variant.
func (f *guardFinder) variants(goType types.Type, t *model.Type, s scope) (steps []*model.Step) {
	if !model.HasValidate(goType) {
		s = s.inner()
	}
	if (t == nil || s.byMethod && t.Kind == model.Any) && f.variantTypes(goType) == nil {
		return f.inferredVariants(goType, s)
	}
	add := func(variant types.Type, t *model.Type, pointer bool) {
		if pointer {
			variant = types.NewPointer(variant)
		}
		if pointer && t != nil {
			t = &model.Type{Kind: model.Pointer, Go: variant, Elem: t}
		}
		step := f.element(model.ToVariant, variant, t, s)
		if model.Nameable(variant, f.Types) {
			steps = append(steps, step)
		} else {
			f.cannotReach(step.Value, "this package cannot name "+f.spell(variant), "export the type")
		}
	}
	if t != nil && t.Kind == model.Union {
		for _, variant := range t.Def.Variants {
			add(variant.Type.Go, variant.Type, variant.Pointer)
			if s.byMethod && types.AssignableTo(variant.Type.Go, goType) { // The method may store the other form.
				add(variant.Type.Go, variant.Type, !variant.Pointer)
			}
		}
		return steps
	}
	for _, variant := range f.variantTypes(goType) { // The application has made the value, in either form.
		for i, form := range []types.Type{variant, types.NewPointer(variant)} {
			if !types.IsInterface(variant) && types.AssignableTo(form, goType) {
				add(variant, nil, i == 1)
			}
		}
	}
	return steps
}

// cannotReach notes that a directive in v could not be applied.
func (f *guardFinder) cannotReach(v *model.GuardedValue, why, hint string) {
	f.unreachable = append(f.unreachable, unreachable{value: v, at: f.at, why: why, hint: hint, nolint: f.nolint})
}
