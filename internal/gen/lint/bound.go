package lint

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

func unboundValue(p *pass) {
	for _, t := range p.tools() {
		if p.skips(t.Args) || !p.mayAsk(t) {
			continue
		}
		for _, injection := range t.Injections {
			basic, ok := model.Pointee(injection.Go).Underlying().(*types.Basic)
			// A secret cannot be bound.
			if !ok || basic.Info()&(types.IsString|types.IsNumeric) == 0 || injection.Bound || injection.Secret || needsNoBinding(injection.Func) || p.silenced(injection.Nolint) {
				continue
			}
			where := "on the field or its type"
			if t.Form == model.Plain && !strings.Contains(injection.Selector, ".") {
				where = "on the parameter's type, which must be one of your own"
			}
			p.addf(injection.Pos, "%s may need approval, and its injected %s is not bound, so a call that was approved under one value can run under another", t.Name, injection.Name).
				Hintf("put //tool:bound %s; if the value does not change what the call does, add //tool:nolint %s", where, p.rule)
		}
	}
}

// mayAsk reports whether a directive, or a tool.ApproveWhen in the checked packages, can make a call of t wait.
func (p *pass) mayAsk(t *model.Tool) bool {
	asks := t.NeedsApproval || t.MayNeedApproval
	t.Guarded.Walk(func(v *model.GuardedValue, _ []*model.Step) bool {
		asks = asks || v.Matched && p.hasApproveWhen(v.Go)
		return !asks && v.Has(model.HasMatched)
	})
	return asks
}

// needsNoBinding knows the runtime's own inject functions: an approval is always bound to its principal, and the others name the call.
func needsNoBinding(fn types.Object) bool {
	return strings.HasPrefix(fn.Pkg().Path(), "github.com/toolgen/toolgen/runtime/") &&
		slices.Contains([]string{"Principal", "CallID", "IdempotencyKey"}, fn.Name())
}
