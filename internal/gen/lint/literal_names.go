package lint

import "github.com/toolgen/toolgen/internal/gen/model"

// The resolver has found them, since only it reads the source.
func literalName(p *pass) {
	report := func(use model.ConstantUse) {
		for _, name := range use.LiteralNames {
			p.addf(name.Pos, "%s", name.Message).Hintf("%s; if the text is meant, add //tool:nolint %s", name.Hint, p.rule)
		}
	}
	for _, t := range p.tools() {
		report(t.ConstantUse)
	}
	for _, root := range []func(*model.Tool) *model.Type{arguments, result} {
		p.walk(root, func(s site) { report(s.value.ConstantUse) })
	}
}
