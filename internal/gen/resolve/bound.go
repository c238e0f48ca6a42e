package resolve

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// bindInjections finds the bound values among those that a tool has injected.
func (r *toolResolver) bindInjections(t *model.Tool) {
	r.binding, r.toolNolint = true, t.Nolint
	defer func() { r.binding = false }()
	for i := range t.Injections {
		injection, before := &t.Injections[i], len(t.BoundValues)
		r.start(results, injection.Pos, t.Func.Name(), injection.Selector)
		whole := model.BoundValue{Name: injection.Name, Selector: injection.Selector}
		r.bind(t, whole, injection.Go, injection.Bound, nil)
		injection.Bound = len(t.BoundValues) > before
		for _, v := range t.BoundValues[before:] {
			r.checkBindable(v.Type, v.Selector, injection.Secret)
		}
		r.behindInterfaces(injection.Go, directive.Bound, func(path string, holder types.Type, d *directive.Directive) {
			selector := injection.Selector + path
			if !slices.ContainsFunc(t.BoundValues, func(v model.BoundValue) bool { return strings.HasPrefix(selector+".", v.Selector+".") }) {
				r.warnOfUnbound(d, selector, "an interface that may hold a "+r.spell(holder))
			}
		})
		injection.Scalars = r.bindableScalars(part{goType: injection.Go})
	}
}

// bindableScalars returns the paths of the strings and numbers in a struct of the user's, and in the structs that it exports.
func (r *toolResolver) bindableScalars(p part) (paths []string) {
	fields, enter := r.fieldsOf(p)
	for _, field := range fields {
		if !r.IsOwn(field.Pkg()) {
			continue
		}
		set := slices.Concat(r.everyDirectiveOf(field), r.ownDirectives(model.Pointee(field.Type())))
		switch {
		case set.Has(directive.Secret), slices.Contains(nolintOf(set), diag.UnboundValue):
		case model.IsStringOrNumber(model.Pointee(field.Type())):
			paths = append(paths, enter(field).path)
		case field.Exported() || field.Embedded():
			paths = append(paths, r.bindableScalars(enter(field))...)
		}
	}
	return paths
}

// bind binds a value of type goType if it is marked or has a bound type. Otherwise it looks in the value's fields.
func (r *toolResolver) bind(t *model.Tool, v model.BoundValue, goType types.Type, marked bool, within []types.Type) {
	if marked || r.isMadeOf(goType, directive.Bound) {
		if slices.ContainsFunc(t.BoundValues, func(other model.BoundValue) bool { return other.Name == v.Name }) {
			v.Name = v.Selector
		}
		v.Type = r.typeOf(goType, use{})
		t.BoundValues = append(t.BoundValues, v)
		return
	}
	inner := r.directiveIn(goType, directive.Bound)
	if inner == nil {
		return
	}
	target := model.Pointee(goType)
	s, isStruct := target.Underlying().(*types.Struct)
	if !isStruct || model.IsAmong(target, within) {
		r.warnOfUnbound(inner, v.Selector, "which is not a struct that generated code can follow")
		return
	}
	if target != goType {
		v.Pointers = append(slices.Clone(v.Pointers), v.Selector)
	}
	r.layers(target)
	r.pin(types.Unalias(target))
	for field := range s.Fields() {
		mark := r.everyDirectiveOf(field).Get(directive.Bound)
		if mark == nil && r.directiveIn(field.Type(), directive.Bound) == nil {
			continue
		}
		inside := model.BoundValue{Name: v.Name + "." + field.Name(), Selector: v.Selector + "." + field.Name(), Pointers: v.Pointers}
		switch {
		case model.Visible(field, r.Types) && field.Name() != "_":
			r.bind(t, inside, field.Type(), mark != nil, append(within, target))
		case mark != nil:
			r.report.Addf(r.at, diag.UnsafeHiding, "%s has //tool:bound, and this package cannot reach it", inside.Selector).
				Hintf("export the field, or inject its value as a parameter or field of its own")
		default:
			r.warnOfUnbound(r.directiveIn(field.Type(), directive.Bound), inside.Selector, "which this package cannot reach")
		}
	}
}

// warnOfUnbound is only a warning, since an injected service may well hold every tenant in a cache.
func (r *toolResolver) warnOfUnbound(d *directive.Directive, selector, why string) {
	if !slices.Contains(r.toolNolint, diag.UnenforcedRule) && r.firstReport(r.at, "unbound "+selector) {
		r.report.Warnf(r.at, diag.UnenforcedRule, "the //tool:bound at %s does not apply inside %s, %s", shortPosition(d.Pos), selector, why).
			Hintf("inject that value as a parameter or field of its own; if approvals do not depend on it, add //tool:nolint %s to the tool", diag.UnenforcedRule)
	}
}

func shortPosition(pos token.Position) string {
	pos.Filename, pos.Column = pos.Filename[strings.LastIndexAny(pos.Filename, `/\`)+1:], 0
	return pos.String()
}

// checkBindable refuses a bound value whose JSON would leave some of it out, so that two different values would pass for one.
func (r *toolResolver) checkBindable(bound *model.Type, selector string, inSecret bool) {
	refuse := func(hint, format string, args ...any) {
		if r.firstReport(r.at, "bound "+selector+format) {
			r.report.Addf(r.at, diag.UnsafeHiding, "%s cannot be bound: "+format, append([]any{selector}, args...)...).Hintf("%s", hint)
		}
	}
	if inSecret || hidesSecrets(bound) {
		refuse("bind a name or an ID that may be shown, and inject the secret apart", "a bound value is shown and stored, and it is or holds a //tool:secret")
		return
	}
	bound.Walk(map[*model.Def]bool{}, func(t *model.Type) {
		if t.Kind != model.Struct || model.IsMessage(t.Go) {
			return
		}
		const hint = "export the field and give it a JSON name of its own, mark it //tool:omit, or give the type a MarshalText method"
		if name := r.unencodedField(t.Go, nil, map[string]bool{}); name != "" {
			refuse(hint, "its field %s is not in its JSON, so a change to that would go unseen", name)
		} else if t == bound.EncodedAs() && len(t.Def.Fields) == 0 {
			refuse(hint, "its JSON is always {}")
		}
	})
}

// unencodedField returns the name of a field that a struct's JSON lacks though no directive says so, or "".
func (r *toolResolver) unencodedField(t types.Type, within []*types.Struct, names map[string]bool) string {
	s := structBeneath(t)
	if s == nil || slices.Contains(within, s) {
		return ""
	}
	for i := range s.NumFields() {
		field, tag := s.Field(i), r.tags.JSON(s.Tag(i))
		promotes := field.Embedded() && tag == "" && structBeneath(field.Type()) != nil
		switch {
		case field.Name() == "_" || r.everyDirectiveOf(field).Has(directive.Omit):
		case promotes:
			if name := r.unencodedField(field.Type(), append(within, s), names); name != "" {
				return name
			}
		case tag == "-" || !field.Exported() || r.everyDirectiveOf(field).Has(directive.Inject):
			return field.Name()
		default:
			name, _, _ := strings.Cut(tag, ",")
			if name = cmp.Or(name, field.Name()); names[name] { // One shadows the other.
				return field.Name()
			}
			names[name] = true
		}
	}
	return ""
}

// refuseSecretAndBound reports a declaration that has both directives.
func (r *source) refuseSecretAndBound(set directive.Set) {
	if d := set.Get(directive.Bound); d != nil && set.Has(directive.Secret) {
		r.report.Addf(d.Pos, diag.UnsafeHiding, "a value cannot be both secret and bound, since a bound value is shown and stored").
			Hintf("bind a name or an ID that may be shown, and inject the secret apart")
	}
}
