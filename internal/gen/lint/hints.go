package lint

import (
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Only a tool that writes is said to be destructive or not, so that hint answers the question too.
func missingHints(p *pass) {
	if !slices.ContainsFunc(p.pkg.Tools, func(t *model.Tool) bool { return t.ReadOnly != tool.Unstated }) {
		return
	}
	for _, t := range p.tools() {
		if t.ReadOnly == tool.Unstated && t.Destructive == tool.Unstated {
			p.addf(t.Pos, "%s does not say whether it is read-only, though other tools of its package do", t.Name).
				Hintf("add //tool:readOnly, //tool:writes or //tool:destructive; or add //tool:nolint %s", p.rule)
		}
	}
}
