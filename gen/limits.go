package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/tokens"
	"github.com/toolgen/toolgen/runtime/provider"
)

// checkLimits holds the tools, as one set, to the token budget and to each provider's format.
func (p *project) checkLimits() {
	if len(p.tools) == 0 {
		return
	}
	if p.config.MaxTokens > 0 {
		p.checkBudget()
	}
	if len(p.config.Providers) > 0 && p.isOneSet() {
		for _, format := range p.config.Providers {
			p.checkFormat(format)
		}
	}
}

func (p *project) checkBudget() {
	total := tokens.Estimate(p.definitions()...)
	if total <= p.config.MaxTokens {
		return
	}
	largest := slices.SortedStableFunc(slices.Values(p.tools), func(a, b *model.Tool) int {
		return tokens.Estimate(b.Definition) - tokens.Estimate(a.Definition)
	})
	var names []string
	for _, t := range largest[:min(3, len(largest))] {
		names = append(names, fmt.Sprintf("%s (%d)", t.Name, tokens.Estimate(t.Definition)))
	}
	p.report.Addf(largest[0].Pos, diag.TokenBudget, "the definitions take about %d tokens, over the budget of %d", total, p.config.MaxTokens).
		Hintf("shorten or drop tools, or raise -max-tokens; the largest are %s", strings.Join(names, ", "))
}

func (p *project) checkFormat(format provider.Format) {
	for _, found := range provider.Check(format, p.definitions()) {
		pos, subject := p.tools[0].Pos, string(format)
		if t := p.tool(found.Tool); t != nil {
			pos, subject = locate(t.Args, found.Path, t.Pos), subject+": "+strings.Join(append([]string{t.Name}, found.Path...), ".")
		}
		add := p.report.Addf
		if found.Warning {
			add = p.report.Warnf
		}
		add(pos, diag.ProviderLimit, "%s: %s", subject, found.Message).Hintf("%s", found.Hint)
	}
}
