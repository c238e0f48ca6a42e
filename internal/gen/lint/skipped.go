package lint

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// reach is what the way to a value says of the guards on it.
type reach struct {
	validate    bool // a skipped Validate method matters: nothing around the value has its own, which may call it
	approveWhen bool // a skipped tool.ApproveWhen matters: the tool does not always ask
	selfDecoded bool // the value lies in a type with an unmarshaler or a codec
	injected    bool // it is, or lies in, an injected value
}

// guardWalk looks for skipped guards in the arguments of one package's tools.
type guardWalk struct {
	*pass
	seen map[reached]bool
}

type reached struct {
	contents *model.Contents
	reach
}

func skippedGuard(p *pass) {
	w := guardWalk{p, map[reached]bool{}}
	for _, t := range append(p.tools(), p.schemas()...) {
		if t.Guarded != nil {
			w.value(site{tool: t}, t.Guarded, reach{validate: true, approveWhen: t.Func != nil && !t.NeedsApproval})
			w.injections(t)
		}
	}
}

// injections searches the injected values, which are never validated. The model has a step to one only if a guard runs on or in it.
func (w guardWalk) injections(t *model.Tool) {
	if t.NeedsApproval || w.skips(t.Args) {
		return
	}
	guarded := map[string]*model.GuardedValue{}
	t.Guarded.Walk(func(v *model.GuardedValue, path []*model.Step) bool {
		if v.Validation != model.ValidateInjected {
			return true
		}
		var selectors []string
		for _, step := range path {
			if step.Kind != model.ToEmbedded {
				selectors = append(selectors, step.Selector)
			}
		}
		guarded[strings.Join(selectors, ".")] = v
		return false
	})
	for _, injection := range t.Injections {
		s, r := site{tool: t, injection: &injection}, reach{approveWhen: true, injected: true}
		switch v := guarded[injection.Selector]; {
		case w.silenced(injection.Nolint):
		case v != nil:
			w.value(s, v, r)
		default:
			w.unguarded(s, injection.Go, r, new([]types.Type))
		}
	}
}

func (w guardWalk) value(s site, v *model.GuardedValue, r reach) {
	if v.Validation == model.ValidateInjected && !r.injected || v.Type != nil && w.skips(v.Type) {
		return
	}
	if v.Go != nil {
		w.judge(s, v.Go, reach{validate: r.validate && v.Validation == model.ValidateSkipped, approveWhen: r.approveWhen && !v.Matched && v.Conditions == nil})
		r.validate = r.validate && !declaresValidate(v.Go)
	}
	if v.Type != nil {
		r.selfDecoded = v.Type.Kind == model.JSON || v.Type.Kind == model.Codec
	}
	if v.Contents == nil || w.seen[reached{v.Contents, r}] {
		return
	}
	w.seen[reached{v.Contents, r}] = true
	for _, step := range v.Contents.Steps {
		switch {
		case step.Field == nil:
			w.value(s, step.Value, r)
		case !w.silenced(step.Field.Nolint):
			w.value(site{tool: s.tool, field: step.Field}, step.Value, r)
		}
	}
	if r.selfDecoded || r.injected {
		w.unguardedFields(s, v.Go, v.Contents.Steps, r, new([]types.Type))
	}
}

// unguardedFields searches a type that decodes itself, or is injected. The model has steps only to those of its fields that hold a guard which runs.
func (w guardWalk) unguardedFields(s site, t types.Type, steps []*model.Step, r reach, seen *[]types.Type) {
	fields, _ := t.Underlying().(*types.Struct)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		field := fields.Field(i)
		hasStep := slices.ContainsFunc(steps, func(step *model.Step) bool { return strings.HasSuffix("."+step.Selector, "."+field.Name()) })
		if field.Exported() && !hasStep && (r.injected || reflect.StructTag(fields.Tag(i)).Get("json") != "-") {
			w.unguarded(s, field.Type(), r, seen)
		}
	}
}

// unguarded reports t and what it holds, where no guard runs.
func (w guardWalk) unguarded(s site, t types.Type, r reach, seen *[]types.Type) {
	if r.injected && w.pkg.ApproveWhenTypes == nil || model.IsAmong(t, *seen) {
		return
	}
	*seen = append(*seen, t)
	w.judge(s, t, r)
	r.validate = r.validate && !declaresValidate(t)
	if m, ok := t.Underlying().(*types.Map); ok {
		w.unguarded(s, m.Key(), r, seen)
	}
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		w.unguarded(s, container.Elem(), r, seen)
	}
	w.unguardedFields(s, t, nil, r, seen)
}

// judge reports a value of type t, if it has one of the guards that are skipped there.
func (w guardWalk) judge(s site, t types.Type, skipped reach) {
	if model.IsPointerLike(t) { // It is what the value points to that is judged.
		return
	}
	name := types.TypeString(t, (*types.Package).Name)
	if skipped.validate && model.HasValidate(t) {
		w.warnf(s, "holds a %s, whose Validate method does not run there", name).
			Hintf("put //tool:validate on %s, or call the method from a Validate method of the struct that holds it", name)
	}
	if skipped.approveWhen && w.hasApproveWhen(t) {
		w.warnf(s, "holds a %s, and the tool.ApproveWhen for that type does not apply there", name).
			Hintf("put //tool:approvalWhen FUNC on %s, which applies at any depth; if no approval is needed here, add //tool:nolint %s", name, w.rule)
	}
}

// declaresValidate reports whether t has a Validate method that is its own, and not that of a type which it embeds.
func declaresValidate(t types.Type) bool {
	return model.DeclaresMethod(t, "Validate") && !model.IsPointerLike(t) && model.HasValidate(t)
}

func (p *pass) hasApproveWhen(t types.Type) bool {
	return slices.ContainsFunc(p.pkg.ApproveWhenTypes, func(takes types.Type) bool { return matches(takes, t) })
}

// matches reports whether a tool.ApproveWhen for one type is meant for a value of another.
func matches(takes, t types.Type) bool {
	if _, declared := types.Unalias(t).(*types.Named); !declared {
		return false
	}
	if methods, ok := takes.Underlying().(*types.Interface); ok {
		return !methods.Empty() && types.Implements(types.NewPointer(t), methods)
	}
	// The two may come from separate checks of one package.
	return types.Unalias(model.Pointee(takes)).String() == types.Unalias(t).String()
}
