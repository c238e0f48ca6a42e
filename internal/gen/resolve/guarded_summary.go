package resolve

import (
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// finishGuards works out which guards each value holds, which recursion leaves open until all are built.
func (r *packageResolver) finishGuards() {
	f := r.guards
	for changed := true; changed; {
		changed = false
		for _, v := range f.values {
			before := v.Guards
			v.Guards = guardsOf(v)
			changed = changed || v.Guards != before
		}
	}
	for _, u := range f.unreachable {
		if name := firstDirective(u.value, nil); name != "" && u.guards == 0 && (u.inferred || firstDirective(u.value, f.inferred) == "") {
			if !slices.Contains(u.nolint, diag.UnenforcedRule) && r.firstReport(u.at, u.why) {
				r.report.Warnf(u.at, diag.UnenforcedRule, "//tool:%s cannot apply to what an interface here may hold: %s", name, u.why).
					Hintf("%s; if it never holds such a value, add //tool:nolint %s to the tool", u.hint, diag.UnenforcedRule)
			}
			continue
		}
		// A wrapper's plain field can be reached, and only Validate needs to know whether it is set.
		if name := firstDirective(u.value, nil); name != "" && u.guards != model.HasValidated {
			r.report.Addf(u.at, diag.UnsafeHiding, "//tool:%s cannot apply here: %s", name, u.why).Hintf("%s, or put the directive on the type that holds it", u.hint)
		} else if u.value.Has(u.guards) {
			r.report.Addf(u.at, diag.BadSignature, "Validate and ApproveWhen cannot apply here: %s", u.why).
				Hintf("%s; or take an argument struct, and check this field in its Validate method", u.hint)
		}
	}
	for _, t := range r.out.Tools {
		t.MayNeedApproval = t.Guarded.Has(model.HasConditions)
	}
	for _, s := range r.out.Schemas {
		if s.Guarded.Has(model.HasConditions) {
			r.report.Addf(s.Pos, diag.MisplacedDirective, "%s reaches //tool:approvalWhen, and structured output is not a call that could wait for approval", s.TypeName.Name()).
				Hintf("give the structured output a type without it")
		}
	}
}

// guardsOf returns the guards on v, and those that are known so far inside it.
func guardsOf(v *model.GuardedValue) (guards model.Guards) {
	if v.Matched {
		guards |= model.HasMatched | model.NeedsWalk
	}
	if v.Go != nil && v.Validated() {
		guards |= model.HasValidated | model.NeedsWalk
	}
	if v.Conditions != nil {
		guards |= model.HasConditions | model.NeedsWalk
	}
	if v.Contents == nil {
		return guards
	}
	for _, step := range v.Contents.Steps {
		if step.Kind == model.ToConverted {
			v.Contents.Guards |= step.Value.Guards &^ model.NeedsWalk
		} else {
			v.Contents.Guards |= step.Value.Guards
		}
	}
	return guards | v.Contents.Guards
}

// firstDirective returns the name of a directive that would have run on v or inside it, or "". It takes none of the skipped steps.
func firstDirective(v *model.GuardedValue, skipped map[*model.Step]bool) (name string) {
	v.Walk(func(inner *model.GuardedValue, path []*model.Step) bool {
		if len(path) > 0 && skipped[path[len(path)-1]] {
			return false
		}
		if inner.Conditions != nil {
			name = directive.ApprovalWhen.String()
		} else if inner.HasValidateDirective && inner.Has(model.HasValidated) {
			name = directive.Validate.String()
		}
		return name == ""
	})
	return name
}
