package lint

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

func unboundValue(p *pass) {
	for _, t := range p.tools() {
		if p.skips(t.Args) || !p.mayAsk(t) {
			continue
		}
		for _, injection := range t.Injections {
			// A secret cannot be bound.
			if injection.Bound || injection.Secret || needsNoBinding(injection.Func) || p.silenced(injection.Nolint) {
				continue
			}
			name, where := injection.Name, "on the field or its type"
			if !model.IsStringOrNumber(model.Pointee(injection.Go)) {
				path := tenantField(injection)
				if path == "" {
					continue
				}
				name += path
			} else if t.Form == model.Plain && !strings.Contains(injection.Selector, ".") {
				where = "on the parameter's type, which must be one of your own"
			}
			p.addf(injection.Pos, "%s may need approval, and its injected %s is not bound, so a call that was approved under one value can run under another", t.Name, name).
				Hintf("put //tool:bound %s; if the value does not change what the call does, add //tool:nolint %s", where, p.rule)
		}
	}
}

var (
	// tenantName matches the end of a name in snake case that says whose data a call acts on.
	tenantName = regexp.MustCompile(`(^|_)(tenant|account|org|organi[sz]ation|customer|company|merchant|team|workspace|project|` +
		`cluster|namespace|realm|subscription|environment)(_?(id|uuid|name|slug|number|code))?$`)
	// quantity matches a name that only counts such things.
	quantity = regexp.MustCompile(`(^|_)(per|max|min|num)_`)
)

// tenantField returns the path of a field in an injected struct that is named as a tenant is, or "". Other fields are a service's settings.
func tenantField(injection model.Injection) string {
	owner := ""
	if named := model.NamedBeneath(injection.Go); named != nil {
		owner = named.Name()
	}
	for _, path := range injection.Scalars {
		words := lists.Map(strings.Split(owner+path, "."), naming.Snake)
		if tenantName.MatchString(strings.Join(words, "_")) && !quantity.MatchString(words[len(words)-1]) {
			return path
		}
	}
	return ""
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
