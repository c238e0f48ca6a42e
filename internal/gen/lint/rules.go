package lint

import "fmt"

// A Validate method does not silence this: it may well check something else.
func unenforcedRule(p *pass) {
	p.walk(arguments, func(s site) {
		if s.field == nil || s.field.Type.Wire() != s.wire {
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
