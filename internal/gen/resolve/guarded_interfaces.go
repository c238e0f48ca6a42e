package resolve

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// judges are the directives that run a function on a finished value.
var judges = []directive.Name{directive.ApprovalWhen, directive.Validate}

// mayHideGuard reports whether a field has an interface in it that may hold a value to judge. owner is the scope of its struct.
func (f *guardFinder) mayHideGuard(field *types.Var, owner scope) (found bool) {
	if !field.Exported() && !f.IsOwn(field.Pkg()) {
		return false
	}
	seen := new(typeutil.Map)
	f.eachInterface(field.Type(), "", seen, func(iface types.Type, _ string) {
		if isEmptyInterface(iface) { // Most services, and many of a library's types, have one.
			found = found || owner.validation != model.ValidateInjected && f.IsOwn(field.Pkg())
		} else {
			found = found || slices.ContainsFunc(f.implementers(iface), func(t types.Type) bool { return f.mayBeJudged(t, seen) })
		}
	})
	return found
}

// mayBeJudged reports whether validate or approvalWhen is on t, or on anything that it may hold.
func (f *guardFinder) mayBeJudged(t types.Type, seen *typeutil.Map) bool {
	found := f.quietly().directiveIn(t, judges...) != nil
	f.eachInterface(t, "", seen, func(iface types.Type, _ string) {
		found = found || !isEmptyInterface(iface) && slices.ContainsFunc(f.implementers(iface), func(t types.Type) bool { return f.mayBeJudged(t, seen) })
	})
	return found
}

// inferredVariants returns the steps to the guarded types that the application may put in an interface with no oneOf.
func (f *guardFinder) inferredVariants(iface types.Type, s scope) (steps []*model.Step) {
	if isEmptyInterface(iface) {
		f.warnOfAny(iface, s)
		return nil
	}
	s.inSignature = false // Only the directives apply.
	validatesAll := s.validation == model.ValidateRuns && f.ownDirectives(iface).Has(directive.Validate)
	if s.validation == model.ValidateRuns && !validatesAll {
		s = s.field()
	}
	before := len(f.unreachable)
	for _, variant := range f.implementers(iface) {
		if !validatesAll && !f.mayBeJudged(variant, new(typeutil.Map)) {
			continue
		}
		if why := f.whyNoCase(variant); why != "" {
			f.warnOfInterface(f.spell(iface)+" may hold a "+f.spell(variant)+", whose guards do not apply there: "+why, "use a concrete type, or list the types with //tool:oneOf")
			continue
		}
		for _, form := range []types.Type{variant, types.NewPointer(variant)} {
			if types.AssignableTo(form, iface) {
				step := f.element(model.ToVariant, form, nil, s)
				steps, f.inferred[step] = append(steps, step), true
			}
		}
	}
	for i := before; i < len(f.unreachable); i++ {
		f.unreachable[i].inferred = true
	}
	return steps
}

// whyNoCase says why the generated file cannot guard a declared type in a type switch, or returns "".
func (f *guardFinder) whyNoCase(t types.Type) string {
	switch name := declaredName(t); {
	case isGeneric(name):
		return "it is generic"
	case !model.Nameable(t, f.Types):
		return "this package cannot name it"
	case f.Decl(name) != nil && (f.Decl(name).File.Platform || f.Decl(name).File.Constraint != nil):
		return "only some builds have it"
	}
	quiet := f.quietly()
	for _, d := range quiet.directivesInside(types.NewPointer(t)) {
		if d.Name == directive.ApprovalWhen && quiet.lookup(d.Words[0], quiet.origins[d.Directive]) == nil {
			return "this package cannot call " + d.Text()
		}
	}
	return ""
}

// warnOfAny is for an any, which no type switch can cover: it may hold a list or a map of a guarded type too.
func (f *guardFinder) warnOfAny(iface types.Type, s scope) {
	names := judges
	if s.validation == model.ValidateInjected {
		names = []directive.Name{directive.ApprovalWhen}
	}
	for _, t := range f.implementers(iface) {
		if set := f.quietly().ownDirectives(t).Only(names...); len(set) > 0 {
			f.warnOfInterface("if your code puts a "+f.spell(t)+" in this any, its //tool:"+set[0].Name.String()+" does not apply",
				"use a concrete type, or an interface with a method or with //tool:oneOf")
			return
		}
	}
}

// enterField notes where warnOfInterface is to warn, until leave is called.
func (f *guardFinder) enterField(field *types.Var) (leave func()) {
	outer := f.field
	f.field = field
	return func() { f.field = outer }
}

// warnOfInterface warns at the field that holds an interface, or else at the nearest property.
func (f *guardFinder) warnOfInterface(message, hint string) {
	at := f.at
	if f.field != nil && f.IsOwn(f.field.Pkg()) && f.Decl(f.field) != nil {
		if slices.Contains(nolintOf(f.everyDirectiveOf(f.field)), diag.UnenforcedRule) {
			return
		}
		at = f.position(f.Decl(f.field).Pos)
	}
	if !slices.Contains(f.nolint, diag.UnenforcedRule) && f.firstReport(at, message) {
		f.report.Warnf(at, diag.UnenforcedRule, "%s", message).Hintf("%s; if it never holds one, add //tool:nolint %s", hint, diag.UnenforcedRule)
	}
}
