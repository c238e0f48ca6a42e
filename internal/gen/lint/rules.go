package lint

import (
	"fmt"
	"go/types"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// A Validate method does not silence this: it may well check something else.
func unenforcedRule(p *pass) {
	for _, t := range append(p.tools(), p.schemas()...) {
		uncalledValidate(p, t)
	}
	unreadTags(p)
	p.walk(arguments, func(s site) {
		schemaMethod(p, s)
		if s.field == nil || s.field.Type.EncodedAs() != s.value {
			return
		}
		// Not through addf: a field may have several, and those of another module's struct are all at one place.
		for _, u := range s.field.Unenforced {
			what := fmt.Sprintf("the rule %s:%q, which is", u.Tag, u.Rule)
			hint := "say it with directives, or check it in a Validate() error method; then add //tool:nolint " + string(p.rule)
			if u.Rule == "" {
				what, hint = fmt.Sprintf("elements with %s tags, which are", u.Tag), fmt.Sprintf(`add dive to its %s tag, or make that "-"`, u.Tag)
			}
			p.report.Warnf(s.field.Pos, p.rule, "%s has %s not enforced: %s", s, what, u.Why).Hintf("%s", hint)
		}
	})
}

// unreadTags reports one field for each name that //tool:tags lacks, since that name mends them all.
func unreadTags(p *pass) {
	reported := map[string]bool{}
	p.walk(arguments, func(s site) {
		if s.field == nil {
			return
		}
		for _, tag := range s.field.UnreadTags {
			if !reported[tag.Name] {
				reported[tag.Name] = true
				p.warnf(s, "has %s, which toolgen does not read", tag.What).
					Hintf("put //tool:tags %s on the package clause; if the tag is for something else, add //tool:nolint %s", tag.Name, p.rule)
			}
		}
	})
}

// schemaMethod reports a type that gives a reflector its schema, if no directive has taken the method's place.
func schemaMethod(p *pass, s site) {
	t := s.value
	if t.Go == nil || t.Types != nil || t.Rules.OnString() || t.Rules.Has(keyword.Numbers) || t.Kind == model.WellKnown {
		return
	}
	for _, name := range []string{"JSONSchema", "JSONSchemaExtend", "JSONSchemaAlias"} {
		if model.Method(t.Go, name) != nil {
			p.addf(s.pos(), "%s has a type with a %s method, whose schema is neither shown nor enforced", s, name).
				Hintf("say it with directives such as //tool:enum or //tool:type, or add //tool:nolint %s", p.rule)
		}
	}
}

// uncalledValidate reports the parameters, and what they hold or embed, whose Validate method has the wrong form.
func uncalledValidate(p *pass, t *model.Tool) {
	t.Guarded.Walk(func(v *model.GuardedValue, path []*model.Step) bool {
		isArgumentStruct := len(path) == 0 && t.Func != nil // For that, it is a mistake.
		if v.Matched && v.Validation != model.ValidateInjected && !isArgumentStruct && model.UncalledValidate(v.Go) != nil {
			p.addf(t.Pos, "the Validate method of %s is not called for %s", types.TypeString(v.Go, (*types.Package).Name), t.Name).
				Hintf("give it the form Validate() error; or call it in the tool, and add //tool:nolint %s", p.rule)
		}
		return v.Has(model.HasMatched)
	})
}
