package resolve

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// part is an injected value, or a field at some depth of one.
type part struct {
	goType   types.Type
	path     string       // from the injected value, as in ".Auth.Key"
	pointers []string     // the paths of the pointers on the way, and its own if it is one
	within   []types.Type // the structs on the way
}

func (p part) to(name string, t types.Type) part {
	p.goType, p.path = t, p.path+name
	if model.Pointee(t) != t {
		p.pointers = append(slices.Clone(p.pointers), p.path)
	}
	return p
}

// fieldsOf returns the fields of the struct that p is or points to. It gives none for a struct inside itself.
func (r *walk) fieldsOf(p part) (fields []*types.Var, enter func(*types.Var) part) {
	target, s := model.Pointee(p.goType), structBeneath(p.goType)
	if s == nil || r.stopsAt(target) || model.IsAmong(target, p.within) {
		return nil, nil
	}
	p.within = append(slices.Clone(p.within), target)
	fields = slices.DeleteFunc(slices.Collect(s.Fields()), func(field *types.Var) bool { return field.Name() == "_" })
	return fields, func(field *types.Var) part { return p.to("."+field.Name(), field.Type()) }
}

func (r *typeResolver) injectedSecrets(injection model.Injection) []model.InjectedSecret {
	return r.secretsIn(part{}.to("", injection.Go), injection.Secret)
}

// secretsIn returns p if it is secret, and otherwise the secrets in its fields.
func (r *typeResolver) secretsIn(p part, marked bool) (secrets []model.InjectedSecret) {
	m, isMap := p.goType.Underlying().(*types.Map)
	if marked || r.isMadeOf(p.goType, directive.Secret) || isMap && r.isMadeOf(m.Elem(), directive.Secret) {
		return []model.InjectedSecret{{Path: p.path, Texts: r.textsIn(p)}}
	}
	if r.directiveIn(p.goType, directive.Secret) == nil {
		return nil
	}
	fields, enter := r.fieldsOf(p)
	if fields == nil {
		return []model.InjectedSecret{{Path: p.path + "[]"}}
	}
	for _, field := range fields {
		for _, secret := range r.secretsIn(enter(field), r.everyDirectiveOf(field).Has(directive.Secret)) {
			if !model.Visible(field, r.Types) {
				secret.Texts = nil
			}
			secrets = append(secrets, secret)
		}
	}
	return secrets
}

// textsIn returns the strings and bytes that generated code can read in a secret.
func (r *typeResolver) textsIn(p part) (texts []model.SecretText) {
	text := model.SecretText{Path: p.path, Pointers: p.pointers, Go: p.goType}
	switch under := model.Pointee(p.goType).Underlying().(type) {
	case *types.Basic, *types.Slice, *types.Array, *types.Map:
		if container, ok := under.(interface{ Elem() types.Type }); ok {
			text.Each = isText(container.Elem())
		}
		if text.Each || isText(under) {
			return []model.SecretText{text}
		}
	}
	fields, enter := r.fieldsOf(p)
	for _, field := range fields {
		// A library's pointers lead to its connections and its settings, of which there is no end.
		if model.Visible(field, r.Types) && (r.IsOwn(field.Pkg()) || structBeneath(field.Type()) == nil || !isPointerField(field)) {
			texts = append(texts, r.textsIn(enter(field))...)
		}
	}
	return texts
}

// isText reports whether t is a string, or a slice or array of bytes.
func isText(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return under.Info()&types.IsString != 0
	case *types.Slice, *types.Array:
		return types.Identical(model.Components(under)[0].Underlying(), types.Typ[types.Byte])
	}
	return false
}

// warnOfUnreadSecrets finds the injected secrets that the dispatcher cannot take out of an error.
func (r *toolResolver) warnOfUnreadSecrets(t *model.Tool) {
	for _, injection := range t.Injections {
		warn := func(path, why string) {
			if !slices.Contains(slices.Concat(t.Nolint, injection.Nolint), diag.UnenforcedRule) && r.firstReport(injection.Pos, "unread "+path) {
				r.report.Warnf(injection.Pos, diag.UnenforcedRule, "the secret in the injected %s is not taken out of errors: %s", injection.Selector+path, why).
					Hintf("inject it as a string, or in an exported string field; if no error quotes it, add //tool:nolint %s to the tool", diag.UnenforcedRule)
			}
		}
		for _, secret := range injection.Secrets {
			if secret.Texts == nil {
				warn(secret.Path, "it is not a string or bytes that generated code can reach")
			}
		}
		r.behindInterfaces(injection.Go, directive.Secret, func(path string, holder types.Type, _ *directive.Directive) {
			warn(path, "that is an interface, which may hold a "+r.spell(holder))
		})
	}
}
