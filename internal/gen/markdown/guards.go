package markdown

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Conditions names the approvalWhen functions that a tool's calls are put to.
func Conditions(t *model.Tool) (names []string) {
	t.Guarded.Walk(func(v *model.GuardedValue, _ []*model.Step) bool {
		for _, condition := range v.Conditions {
			names = lists.AppendNew(names, model.NameFrom(condition.Func, t.Func.Pkg()))
		}
		return true
	})
	return names
}

// Validated names the types in a tool's arguments that have a validate directive.
func Validated(t *model.Tool) (names []string) {
	t.Guarded.Walk(func(v *model.GuardedValue, _ []*model.Step) bool {
		if declared, ok := types.Unalias(v.Go).(*types.Named); ok && v.HasValidateDirective && v.Validation != model.ValidateInjected {
			names = lists.AppendNew(names, model.NameFrom(declared.Obj(), t.Func.Pkg()))
		}
		return true
	})
	return names
}

// Injected names the parameters and fields that the inject directive of their type fills.
func Injected(t *model.Tool) (names []string) {
	for _, injection := range t.Injections {
		if injection.OfType {
			names = append(names, injection.Selector)
		}
	}
	return names
}

// Secrets names the properties, at any depth of the arguments and the result, that hold a secret, and the injected secrets.
func Secrets(t *model.Tool) (names []string) {
	for _, injection := range t.Injections {
		for _, secret := range injection.Secrets {
			names = lists.AppendNew(names, injection.Name+secret.Path)
		}
	}
	for _, root := range []*model.Type{t.Args, t.Result} {
		if root == nil {
			continue
		}
		root.Walk(map[*model.Def]bool{}, func(inner *model.Type) {
			if inner.Def == nil {
				return
			}
			for _, f := range inner.Def.Fields {
				if inner.Secret && inner == root || holdsSecret(f.Type, map[*model.Def]bool{}) {
					names = lists.AppendNew(names, f.Name)
				}
			}
			for _, hidden := range inner.Def.Hidden {
				if hidden.Secret {
					names = lists.AppendNew(names, hidden.Name)
				}
			}
		})
	}
	return names
}

// holdsSecret reports whether t, or what it holds short of another struct, is secret.
func holdsSecret(t *model.Type, seen map[*model.Def]bool) bool {
	if t.Secret || t.Kind == model.Struct || t.Def != nil && seen[t.Def] {
		return t.Secret
	}
	seen[t.Def] = true
	return t.Def != nil && t.Def.SecretVariants != nil || slices.ContainsFunc(t.Children(), func(child *model.Type) bool { return holdsSecret(child, seen) })
}

// Bound names the injected values that a tool's approval is bound to.
func Bound(t *model.Tool) []string {
	return lists.Map(t.BoundValues, func(v model.BoundValue) string { return v.Name })
}

// Preview names a tool's preview function, or returns "".
func Preview(t *model.Tool) string {
	switch {
	case t.Preview == nil:
		return ""
	case t.Preview.OnReceiver:
		return t.Receiver.Name.Name() + "." + t.Preview.Func.Name()
	}
	return model.NameFrom(t.Preview.Func, t.Func.Pkg())
}
