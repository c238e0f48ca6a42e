package gen

import (
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/provider"
)

// checkNulls reports the properties for which absent and null differ, to a format that can send only null.
// A schema does not show this, so package provider cannot find it.
func (p *project) checkNulls(format provider.Format) {
	if format != provider.OpenAIStrict && format != provider.ResponsesStrict {
		return
	}
	for _, t := range p.tools {
		seen := map[*model.Def]bool{}
		t.Args.Walk(seen, func(inner *model.Type) {
			if inner.Def == nil || seen[inner.Def] {
				return
			}
			for _, f := range inner.Def.Fields {
				// A property that takes any JSON is a finding of package provider.
				if !f.Required && f.ReadsNull && f.Type.JSONTypes() != nil {
					p.report.Addf(f.Pos, diag.ProviderLimit, "%s: %s: strict mode sends null for a property that the model leaves out, "+
						"and for %q null means something else than absent", format, t.Name, f.Name).
						Hintf("send this tool without strict mode; or take a pointer, and a second property that says to clear the value")
				}
			}
		})
	}
}
