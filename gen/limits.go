package gen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/tokens"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// checkLimits checks the tools, as one set, against the token budgets and each provider's format.
func (p *project) checkLimits() error {
	complete := p.report.Errors() == 0
	groups := tokens.Groups(p.definitions())
	var names, sizes []string
	for _, group := range groups {
		names, sizes = append(names, group.Name), append(sizes, fmt.Sprintf("%s (%d)", group.Name, tokens.Estimate(group.Tools...)))
		p.checkBudget("the definitions of the group "+group.Name, group.Tools, p.config.MaxGroupTokens[group.Name], "")
	}
	for _, name := range slices.Sorted(maps.Keys(p.config.MaxGroupTokens)) {
		// A misspelt group would be a check that never fails. But one may be in a package with mistakes.
		if complete && !slices.Contains(names, name) {
			return fmt.Errorf("there is a budget for the group %q, which has no tools; the groups are %s", name, names)
		}
	}
	var byGroup string
	if len(groups) > 0 {
		byGroup = "; the groups are " + strings.Join(sizes, ", ")
	}
	p.checkBudget("the definitions", p.definitions(), p.config.MaxTokens, byGroup)
	if len(p.tools) > 0 && len(p.config.Providers) > 0 && p.isOneSet() {
		for _, format := range p.config.Providers {
			p.checkFormat(format)
		}
	}
	return nil
}

func (p *project) checkBudget(subject string, definitions []tool.Definition, budget int, moreHint string) {
	total := tokens.Estimate(definitions...)
	if budget == 0 || total <= budget {
		return
	}
	largest := slices.SortedStableFunc(slices.Values(definitions), func(a, b tool.Definition) int { return tokens.Estimate(b) - tokens.Estimate(a) })
	nameAndSize := func(d tool.Definition) string { return fmt.Sprintf("%s (%d)", d.Name, tokens.Estimate(d)) }
	names := lists.Map(largest[:min(3, len(largest))], nameAndSize)
	p.report.Addf(p.byName[largest[0].Name].Pos, diag.TokenBudget, "%s take about %d tokens, over the budget of %d", subject, total, budget).
		Hintf("shorten or drop tools, or raise -max-tokens; the largest are %s%s", strings.Join(names, ", "), moreHint)
}

func (p *project) checkFormat(format provider.Format) {
	p.checkNulls(format)
	for _, found := range provider.Check(format, p.definitions()) {
		pos, subject := p.tools[0].Pos, string(format)
		if t := p.byName[found.Tool]; t != nil {
			pos, subject = locate(t.Args, found.Path, t.Pos), subject+": "+strings.Join(append([]string{t.Name}, found.Path...), ".")
		}
		add := p.report.Addf
		if found.Warning {
			add = p.report.Warnf
		}
		add(pos, diag.ProviderLimit, "%s: %s", subject, found.Message).Hintf("%s", found.Hint)
	}
}

// checkOutputSchemas checks that each provider can be asked for structured output of each //tool:schema type.
func (p *project) checkOutputSchemas() {
	for _, u := range p.packages {
		for _, s := range u.Schemas {
			for _, format := range p.config.Providers {
				if !u.Valid || format == provider.MCP { // MCP has no setting for structured output.
					continue
				}
				if _, err := provider.ResponseFormat(format, s.Definition); err != nil {
					message, reasons, _ := strings.Cut(err.Error(), ":\n")
					p.report.Addf(s.Pos, diag.ProviderLimit, "%s: %s", s.Name, message).
						Hintf("change the type, or check this package without that format").Detail = strings.ReplaceAll(reasons, "\t", "")
				}
			}
		}
	}
}
