package gen

import (
	"encoding/json"
	"fmt"

	"github.com/toolgen/toolgen/internal/gen/compat"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/provider"
)

// compare reports each change since the saved schema, at the Go declaration that made it.
func (p *project) compare(baseFile string, saved []byte) error {
	base, err := compat.Parse(saved)
	if err != nil {
		return fmt.Errorf("%s: %w", baseFile, err)
	}
	// The tools of a package with mistakes would look removed.
	if p.report.Errors() > 0 || !p.isOneSet() {
		return nil
	}
	current, err := p.asSaved()
	if err != nil {
		return err
	}
	aliases := map[string]string{}
	for _, t := range p.tools {
		for _, alias := range t.Aliases {
			aliases[alias] = t.Name
		}
	}
	for _, change := range compat.Compare(base, current, aliases) {
		pos, message := startOf(baseFile), change.Message
		hint := "bring it back, or name it in the //tool:alias of its successor; if the break is meant, save the schema again"
		if t := p.tool(change.Tool); t != nil {
			pos, message = locate(changedType(t, &change), change.Path, t.Pos), t.Name+": "+message
			hint = "undo the change, or give the new form another name; if the break is meant, save the schema again"
		}
		if change.Breaking {
			p.report.Addf(pos, diag.BreakingChange, "%s", message).Hintf("%s", hint)
		} else {
			p.report.Addf(pos, diag.CompatibleChange, "%s", message)
		}
	}
	return nil
}

// asSaved returns the tools as they would read from a saved `toolgen schema`.
func (p *project) asSaved() ([]compat.Tool, error) {
	definitions, err := provider.Definitions(provider.MCP, p.definitions())
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(append([]json.RawMessage{}, definitions...))
	if err != nil {
		return nil, err
	}
	return compat.Parse(data)
}

// changedType returns the type that a change's path starts from, and takes MCP's wrapper off the path.
func changedType(t *model.Tool, change *compat.Change) *model.Type {
	if !change.Output {
		return t.Args
	}
	if wrapped := t.Result != nil && (t.Result.MayBeNull() || !t.Result.Is("object")); wrapped && len(change.Path) > 0 {
		change.Path = change.Path[1:]
	}
	return t.Result
}
