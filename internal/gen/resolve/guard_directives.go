package resolve

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// typeGuards are the directives that guard every value of a type.
var typeGuards = []directive.Name{directive.ApprovalWhen, directive.Validate, directive.Inject, directive.Secret, directive.Bound}

// innerDirective is a guard on a field, or on a type, somewhere in another type.
type innerDirective struct {
	*directive.Directive
	onType bool
}

// directivesInside returns the guards in the Go structure of t, without those on t itself. It is for
// a type that is not decoded field by field, so that the resolver does not come to them by itself.
func (r *typeResolver) directivesInside(root types.Type) (found []innerDirective) {
	if known, ok := r.inside.At(root).([]innerDirective); ok && !mentionsAlias(root) {
		return known
	}
	var seen typeutil.Map
	var enter func(t types.Type)
	visit := func(t types.Type) {
		for _, d := range r.ownDirectives(t).Only(typeGuards...) {
			found = append(found, innerDirective{d, true})
		}
		enter(t)
	}
	enter = func(t types.Type) {
		if _, named := types.Unalias(t).(*types.Named); r.stopsAt(t) || r.isPlainStandard(t) || named && seen.Set(t, true) != nil {
			return
		}
		switch under := t.Underlying().(type) {
		case *types.Struct:
			for field := range under.Fields() {
				for _, d := range r.everyDirectiveOf(field).Only(directive.Omit, directive.Inject, directive.Secret, directive.Bound) {
					found = append(found, innerDirective{d, false})
				}
				visit(field.Type())
			}
		case *types.Interface:
			for _, variant := range r.variantTypes(t) {
				visit(variant)
			}
		case *types.Pointer, *types.Slice, *types.Array, *types.Map:
			for _, component := range model.Components(under) {
				visit(component)
			}
		}
	}
	enter(root)
	if !mentionsAlias(root) { // Box[Password] may be Box[string] to Go.
		r.inside.Set(root, found)
	}
	return found
}

// isMadeOf reports whether t has a directive, or is a pointer to such a type or a list of them.
func (r *source) isMadeOf(t types.Type, name directive.Name) bool {
	for seen := []types.Type(nil); !slices.Contains(seen, t); {
		if r.ownDirectives(t).Has(name) {
			return true
		}
		switch under := t.Underlying().(type) {
		case *types.Pointer, *types.Slice, *types.Array:
			seen, t = append(seen, t), model.Components(under)[0]
		default:
			return false
		}
	}
	return false
}

// isPlainStandard reports whether t is of the standard library, and cannot hold a type of anyone else's.
func (r *source) isPlainStandard(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && r.IsStandard(named.Obj().Pkg()) && named.TypeArgs().Len() == 0
}

// conditionFunc returns the function of an approvalWhen directive and the type that it takes, or nil after a mistake.
// A generic function gets the type arguments of t.
func (r *source) conditionFunc(d *directive.Directive, t types.Type) (*model.Condition, types.Type) {
	fn := r.lookup(d.Words[0], r.origins[d])
	if fn == nil {
		return nil, nil
	}
	signature := signatureOf(fn)
	if named, ok := types.Unalias(t).(*types.Named); ok && isGeneric(fn) {
		generic, isFunc := fn.Type().(*types.Signature)
		if args := slices.Collect(named.TypeArgs().Types()); isFunc && len(args) == generic.TypeParams().Len() {
			if instance, err := types.Instantiate(nil, generic, args, true); err == nil {
				signature, _ = instance.(*types.Signature)
			}
		}
	}
	params, results := signature.Params(), signature.Results()
	fails := results.Len() == 2 && isError(results.At(1).Type())
	if params.Len() != 2 || !isContext(params.At(0).Type()) || results.Len() != 1 && !fails || !types.Identical(results.At(0).Type(), types.Typ[types.Bool]) {
		r.report.Addf(d.Words[0].Pos, diag.BadSignature, "%s cannot decide on approval: it is a %s", d.Text(), r.spell(fn.Type())).
			Hintf("name a func(context.Context, T) bool, or a func(context.Context, T) (bool, error)")
		return nil, nil
	}
	return &model.Condition{Func: fn, Fails: fails, Pos: d.Pos}, params.At(1).Type()
}

// fitCondition returns the condition as it applies to a value of type t, or nil if it takes neither a t nor a pointer to one.
func fitCondition(condition model.Condition, takes, t types.Type) *model.Condition {
	condition.Pointer = !types.Identical(takes, t)
	if condition.Pointer && !types.Identical(takes, types.NewPointer(t)) {
		return nil
	}
	return &condition
}

// typeConditions returns the approvalWhen functions of a type.
func (r *source) typeConditions(t types.Type) (conditions []*model.Condition) {
	for _, d := range r.ownDirectives(t).Only(directive.ApprovalWhen) {
		condition, takes := r.conditionFunc(d, t)
		if condition == nil {
			continue
		}
		if condition = fitCondition(*condition, takes, t); condition != nil {
			conditions = append(conditions, condition)
		} else {
			r.report.Addf(d.Words[0].Pos, diag.BadSignature, "%s cannot judge a %s: it takes a %s", d.Text(), r.spell(t), r.spell(takes)).
				Hintf("name a func(context.Context, %s) bool", r.spell(t))
		}
	}
	return conditions
}

// hasValidateDirective reports whether t has that directive, and refuses one that has no method to run.
func (r *source) hasValidateDirective(t types.Type) bool {
	d := r.ownDirectives(t).Get(directive.Validate)
	if d != nil && !model.HasValidate(t) {
		r.report.Addf(d.Pos, diag.BadSignature, "//tool:validate needs a method Validate() error, and %s has none", declaredName(t).Name()).
			Hintf("give it that method, or remove the directive")
	}
	return d != nil
}

// checkGuardDirectives reports a wrong guard on a type of this package, whether or not a tool takes it.
func (r *packageResolver) checkGuardDirectives(annotated []string) {
	for _, name := range annotated {
		object, ok := r.Types.Scope().Lookup(name).(*types.TypeName)
		if !ok || isInvalid(object.Type()) {
			continue
		}
		r.start(arguments, r.position(object.Pos()), name)
		if r.stopsAt(object.Type()) {
			continue
		}
		r.hasValidateDirective(object.Type())
		if isGeneric(object) { // Its functions are checked for each instance.
			continue
		}
		r.typeConditions(object.Type())
		if d := r.directivesOf(object).Get(directive.Inject); d != nil && !r.reached[object] {
			r.addTypeInjection(&model.Def{}, d, model.Injection{Go: types.NewPointer(object.Type())})
		}
	}
}
