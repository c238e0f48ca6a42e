package resolve

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// addToolCondition applies a tool's own approvalWhen to its argument struct, or to each parameter of the type that it takes.
func (r *toolResolver) addToolCondition(t *model.Tool, d *directive.Directive) {
	if d == nil {
		return
	}
	condition, takes := r.conditionFunc(d, nil)
	if condition == nil {
		return
	}
	condition.OfTool = true
	values := []*model.GuardedValue{t.Guarded}
	if t.Args.Go == nil {
		values = lists.Map(t.Guarded.Contents.Steps, func(step *model.Step) *model.GuardedValue { return step.Value })
	}
	applies := false
	var others []int
	for i, v := range values {
		fitted := fitCondition(*condition, takes, v.Go)
		if fitted == nil && types.Identical(takes, model.Pointee(v.Go)) { // A model must not avoid it by leaving the parameter out.
			fitted = new(*condition)
			fitted.OrZero = true
		}
		if fitted != nil {
			v.Conditions, applies = append(v.Conditions, fitted), true
		} else {
			others = append(others, i)
		}
	}
	if !applies {
		r.report.Addf(d.Words[0].Pos, diag.BadSignature, "%s takes a %s, which is neither the argument struct of %s nor the type of a parameter", d.Text(), r.spell(takes), t.Func.Name()).
			Hintf("to judge several parameters together, gather them in a struct; for a value deeper in the arguments, put the directive on its type")
		return
	}
	for _, i := range others {
		r.warnOfUnasked(t, d, condition, model.Pointee(takes), t.Guarded.Contents.Steps[i])
	}
}

// warnOfUnasked finds a value of the declared type that a tool's own condition takes, inside a parameter of another type.
func (r *toolResolver) warnOfUnasked(t *model.Tool, d *directive.Directive, condition *model.Condition, takes types.Type, param *model.Step) {
	_, declared := types.Unalias(takes).(*types.Named)
	if !declared || t.NeedsApproval || slices.Contains(t.Nolint, diag.UnenforcedRule) ||
		slices.ContainsFunc(r.typeConditions(takes), func(own *model.Condition) bool { return own.Func == condition.Func }) {
		return
	}
	found := false
	param.Value.Walk(func(v *model.GuardedValue, _ []*model.Step) bool {
		// Where the application's own code makes a value, there are steps only to the guards on types.
		opaque := v.Validation == model.ValidateInjected || v.Type != nil && slices.Contains([]model.Kind{model.JSON, model.Text, model.Codec}, v.Type.Kind)
		found = found || types.Identical(v.Go, takes) || opaque && r.holds(v.Go, takes, new(typeutil.Map))
		return !found
	})
	for _, injection := range t.Injections {
		found = found || strings.HasPrefix(injection.Selector, param.Selector+".") && r.holds(injection.Go, takes, new(typeutil.Map))
	}
	if found {
		r.report.Warnf(d.Pos, diag.UnenforcedRule, "%s is not asked about the %s inside the parameter %s", d.Text(), r.spell(takes), cmp.Or(param.Property, naming.Snake(param.Selector))).
			Hintf("put the directive on %s, where it applies at any depth, or judge an argument struct as a whole; if that value needs no approval, add //tool:nolint %s",
				r.spell(takes), diag.UnenforcedRule)
	}
}

// holds reports whether t is the wanted type, or has it in an element or a field that this package can see.
func (r *toolResolver) holds(t, wanted types.Type, seen *typeutil.Map) bool {
	if types.Identical(t, wanted) {
		return true
	}
	if r.stopsAt(t) || r.isPlainStandard(t) || seen.Set(t, true) != nil {
		return false
	}
	var inside []types.Type
	switch under := t.Underlying().(type) {
	case *types.Struct:
		for field := range under.Fields() {
			if model.Visible(field, r.Types) {
				inside = append(inside, field.Type())
			}
		}
	case *types.Interface:
		return !under.Empty() && types.AssignableTo(types.NewPointer(wanted), t)
	case *types.Pointer, *types.Slice, *types.Array, *types.Map:
		inside = model.Components(under)
	}
	return slices.ContainsFunc(inside, func(inner types.Type) bool { return r.holds(inner, wanted, seen) })
}
