package lint

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/format"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// The rules about the properties and types that a tool reaches.

func missingEnum(p *pass) {
	p.walk(arguments, func(s site) {
		// A lone constant is a default or a sentinel, and a pattern or format says that the set is open.
		if u := s.value.Unlisted; u != nil && u.Constants > 1 && s.value.Rules.Get(keyword.Pattern)+s.value.Rules.Get(keyword.Format) == "" {
			p.addf(u.Pos, "%s has %d constants and no enum, so %s takes any string", u.Name, u.Constants, s).
				Hintf("add //tool:enum to the type; if other values are valid too, add //tool:nolint %s", p.rule)
		}
	})
}

func unenforcedTag(p *pass) {
	// A Validate method is where one calls the library that reads these tags.
	p.walk(func(t *model.Tool) *model.Type {
		if t.Args.Go != nil && model.HasValidate(t.Args.Go) {
			return nil
		}
		return t.Args
	}, func(s site) {
		if s.field == nil || !s.field.Own {
			return
		}
		for _, key := range []string{"validate", "binding"} {
			if value := reflect.StructTag(s.field.Tag).Get(key); value != "" && value != "-" && value != "omitempty" && !slices.Contains(p.pkg.Validators, key) {
				p.addf(s.field.Pos, "%s has the tag %s:%q, which toolgen does not enforce", s, key, value).
					Hintf("put //tool:tags %s on the package clause, or call your validator from a Validate() error method on the arguments", key)
			}
		}
	})
}

func unenforcedFormat(p *pass) {
	p.walk(arguments, func(s site) {
		rules := &s.value.Rules
		if _, enforced := format.Lookup(rules.Get(keyword.Format)); enforced || !rules.FormatPos.IsValid() || !s.editable() {
			return
		}
		f := p.addf(rules.FormatPos, "%s has the format %s, which is shown to the model and not enforced", s, rules.Get(keyword.Format)).
			Hintf("check it with //tool:pattern or a Validate method, and add //tool:nolint %s; the enforced formats are %s",
				p.rule, strings.Join(format.Names(), ", "))
		if near := suggest.Nearest(rules.Get(keyword.Format), format.Names()); near != nil {
			f.Hintf("did you mean %s? Otherwise %s", near[0], f.Hint)
		}
	})
}

func anyResult(p *pass) {
	const hint = "use a concrete type, a union with //tool:oneOf, or json.RawMessage for JSON that is already encoded"
	p.walk(result, func(s site) {
		switch {
		case s.value.Kind != model.Any || !s.editable():
		case s.field == nil:
			p.addf(s.tool.Pos, "the result of %s holds any, so a value that cannot be encoded fails only at run time", s).Hintf(hint)
		default:
			p.addf(s.field.Pos, "%s holds any in the result, so a value that cannot be encoded fails only at run time", s).Hintf(hint)
		}
	})
}

// acceptedName is Anthropic's rule. Gemini's is narrower, but is documented only for a field that toolgen
// does not send, and would flag names as common as "per-page"; the check of that provider's format has it.
var acceptedName = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)

func propertyName(p *pass) {
	p.properties(func(s site) {
		if !acceptedName.MatchString(s.field.Name) {
			p.addf(s.field.Pos, "%s has a name that Anthropic's API is reported to refuse", s).
				Hintf("rename it, with at most 64 ASCII letters, digits and underscores")
		}
	})
}
