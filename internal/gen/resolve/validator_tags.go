package resolve

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/interpret"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
	"github.com/toolgen/toolgen/internal/gen/tags"
)

// otherLibraries holds the package's settings for structs that were written for other libraries.
type otherLibraries struct {
	tags      tags.Set
	overrides []*override
	required  requiredTags

	unvalidated []string                     // the validators that would not reach the type being resolved
	refusesZero map[*model.Field]func() bool // whether a validator fails the field if it is left out
}

func (r *typeResolver) addTags(s scan.Setting) {
	r.dependOn(s.File, s.Pos, "//tool:tags")
	r.tags = append(r.tags, s.Texts()...)
	r.out.Validators, r.refusesZero = r.tags.Validators(), map[*model.Field]func() bool{}
}

// unvalidatedUse is the key of a Def for a use that some validators do not reach, so that their rules are left out.
type unvalidatedUse struct {
	source             any
	goType, validators string
}

// enterValidated is called when a Def starts. It extends the Def's key with the validators that do not reach it.
func (r *typeResolver) enterValidated(source any, goType types.Type) (_ any, leave func()) {
	outer := r.unvalidated
	r.unvalidated = slices.DeleteFunc(slices.Clone(outer), func(key string) bool { return !tags.HasRules(goType, key) })
	if len(r.unvalidated) > 0 {
		source = unvalidatedUse{source, goType.String(), strings.Join(r.unvalidated, " ")}
	}
	return source, func() { r.unvalidated = outer }
}

// taggedField resolves a field, and gives an argument the rules of its validate and binding tags.
func (r *typeResolver) taggedField(owner types.Type, m *member, selected selection) *model.Field {
	if r.checkOnly || r.direction == results {
		return r.field(owner, m, selected)
	}
	outer, unenforced := r.unvalidated, r.tags.Unenforced(m.tag)
	var reaching, unvalidated []string
	for _, key := range r.tags.Validators() {
		reaches := !slices.Contains(outer, key) && m.isValidated(key)
		if reaches {
			reaching = append(reaching, key)
		}
		enters, needsDive := tags.Parse(m.tag, key).Enters(m.Type())
		if !reaches || !enters {
			unvalidated = append(unvalidated, key)
		}
		if reaches && needsDive && tags.HasRules(m.Type(), key) {
			unenforced = append(unenforced, model.Unenforced{Tag: key, Why: "the validator enters a list or a map only after dive"})
		}
	}
	bare := *m
	bare.directives = m.directives.Without(directive.Example) // They are checked below, once the tag's rules apply.
	r.unvalidated = unvalidated
	f := r.field(owner, &bare, selected)
	r.unvalidated, f.Unenforced = outer, unenforced
	f.UnreadTags = r.tags.Unread(m.tag, m.Type(), m.directives)
	if !r.tags.AllOptional() {
		r.noteRequired(f, m)
	} else if !m.directives.Has(directive.Required) {
		f.Required = false
	}
	if reaching != nil {
		r.validate(f, m, reaching)
	}
	r.addExamples(f.Type, m.directives, f.Nullable)
	return f
}

// isValidated reports whether a validator enters each embedded struct on the way to m.
func (m *member) isValidated(key string) bool {
	for i, tag := range m.viaTags {
		if enters, _ := tags.Parse(tag, key).Enters(m.via[i].Type()); !enters {
			return false
		}
	}
	return true
}

// mayGoUnchecked reports whether a validator passes over an embedded struct on the way to m, if none of its fields is given.
func (m *member) mayGoUnchecked(key string) bool {
	for i, tag := range m.viaTags {
		if tags.Parse(tag, key).SkipsAbsent(m.via[i].Type()) {
			return true
		}
	}
	return false
}

func (r *typeResolver) validate(f *model.Field, m *member, validators []string) {
	own := slices.DeleteFunc(slices.Clone(m.directives), func(d *directive.Directive) bool { return d.FromTag })
	refusals := map[string]func() bool{}
	for _, key := range validators {
		rules := tags.Parse(m.tag, key).Translate(&f.Type, own, m.tagPos)
		for _, value := range rules.Values {
			r.narrow(value, m, key)
		}
		f.Unenforced = append(f.Unenforced, rules.Unenforced...)
		if rules.RefusesZero && (f.Nullable || f.ReadsNull || f.Type.JSONTypes() == nil) && !own.Has(directive.Nullable) {
			f.Unenforced = append(f.Unenforced, model.Unenforced{Tag: key, Rule: "required", Why: "null is a value of this type"})
		}
		if rules.Optional && !m.directives.Has(directive.Required) {
			f.Required = false
		}
		refusals[key] = func() bool { return rules.RefusesZero || !rules.Optional && r.holdsRefusedZero(f.Type) }
	}
	r.refusesZero[f] = func() bool {
		return slices.ContainsFunc(validators, func(key string) bool { return refusals[key]() && !m.mayGoUnchecked(key) })
	}
	if own.Has(directive.Optional) || m.directives.Has(directive.Default) {
		return
	}
	// A union is checked at once, and a struct that is still being built only later.
	require := func() { f.Required = f.Required || r.refusesZero[f]() }
	require()
	r.deferred = append(r.deferred, func() {
		require()
		if i := slices.IndexFunc(validators, func(key string) bool { return refusals[key]() }); i >= 0 && !f.Required {
			f.Unenforced = append(f.Unenforced, model.Unenforced{
				Tag: validators[i], Rule: "required", Why: "it is needed only if another field of its embedded struct is given",
			})
		}
	})
}

// holdsRefusedZero reports whether t is a struct, or an array of them, that fails validation if it is left out.
func (r *typeResolver) holdsRefusedZero(t *model.Type) bool {
	if t.Kind == model.Array {
		return t.Len > 0 && r.holdsRefusedZero(t.Elem)
	}
	return t.Kind == model.Struct && slices.ContainsFunc(t.Def.Fields, func(f *model.Field) bool {
		return r.refusesZero[f] != nil && r.refusesZero[f]()
	})
}

// narrow adds keywords to a copy of a type, to which the examples of its declaration do not apply.
func (r *typeResolver) narrow(value tags.Value, m *member, key string) {
	t := new(**value.Type)
	*value.Type = t
	if value.Impossible {
		r.report.Addf(m.tagPos, diag.Unsatisfiable, "no %s satisfies the %s tag of %s", r.spell(t.Go), key, m.Name()).Hintf("loosen or remove a rule")
		return
	}
	zero := map[model.Kind]string{model.String: `""`, model.Int: "0", model.Float: "0"}[t.Kind]
	keepsZero := zero != "" && value.AdmitsZero && t.Rules.EnumFrom == nil && interpret.Refusal(t, zero, false) == ""
	t.RulesName, t.Rules.OrZero = "", false
	r.constrain(t, value.Keywords)
	t.Rules.OrZero = keepsZero && interpret.Refusal(t, zero, false) != ""
	if t.Rules.Enum != nil {
		t.Unlisted = nil
	}
}
