package toolcli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/runtime/tool"
)

// definitions returns the tools that the caller may use, those that a model must search for too.
func (c *command) definitions(ctx context.Context) []tool.Definition {
	_, hidden := c.d.DeferredDefinitions(ctx)
	return append(c.d.Definitions(ctx), hidden...)
}

func find(defs []tool.Definition, name string) (tool.Definition, bool) {
	for _, def := range defs {
		if def.Name == name || slices.Contains(def.Aliases, name) {
			return def, true
		}
	}
	return tool.Definition{}, false
}

func (c *command) list(ctx context.Context) error {
	defs := c.definitions(ctx)
	if c.json {
		listed := make([]definition, len(defs))
		for i, def := range defs {
			listed[i] = describe(def)
		}
		return c.printJSON(listed)
	}
	width := 0
	for _, def := range defs {
		width = max(width, len(def.Name))
	}
	var b strings.Builder
	for _, def := range defs {
		summary := strings.TrimPrefix(firstSentence(def.Description), def.Name+" ")
		b.WriteString(strings.TrimSpace(fmt.Sprintf("%-*s  %s", width, def.Name, summary)) + "\n")
	}
	return c.print(b.String())
}

func firstSentence(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	if end := strings.Index(text, ". "); end >= 0 {
		return text[:end+1]
	}
	return text
}

func (c *command) show(ctx context.Context, name string) error {
	defs := c.definitions(ctx)
	def, found := find(defs, name)
	switch {
	case !found:
		return unknownTool(defs, name)
	case c.json:
		return c.printJSON(describe(def))
	}
	return c.print(help(c.program, def))
}

func unknownTool(defs []tool.Definition, name string) error {
	names := lists.Map(defs, func(def tool.Definition) string { return def.Name })
	return misuse(fmt.Sprintf("unknown tool %q", name) + suggest.DidYouMean(name, names, suggest.Verbatim))
}

// definition is a [tool.Definition] as --json prints it.
type definition struct {
	Name          string            `json:"name"`
	Title         string            `json:"title,omitempty"`
	Description   string            `json:"description,omitempty"`
	InputSchema   json.RawMessage   `json:"input_schema"`
	OutputSchema  json.RawMessage   `json:"output_schema,omitempty"`
	Examples      []json.RawMessage `json:"examples,omitempty"`
	Groups        []string          `json:"groups,omitempty"`
	Scopes        []string          `json:"scopes,omitempty"`
	NeedsApproval bool              `json:"needs_approval,omitempty"`
	Timeout       float64           `json:"timeout_seconds,omitempty"`
	ReadOnly      *bool             `json:"read_only,omitempty"`
	Idempotent    *bool             `json:"idempotent,omitempty"`
	Destructive   *bool             `json:"destructive,omitempty"`
	OpenWorld     *bool             `json:"open_world,omitempty"`
}

func describe(def tool.Definition) definition {
	stated := map[tool.Hint]*bool{tool.Yes: new(true), tool.No: new(false)}
	described := definition{
		Name: def.Name, Title: def.Title, Description: def.Description,
		InputSchema: json.RawMessage(def.InputSchema), OutputSchema: json.RawMessage(def.OutputSchema),
		Groups: def.Groups, Scopes: def.Scopes, NeedsApproval: def.NeedsApproval, Timeout: def.Timeout.Seconds(),
		ReadOnly: stated[def.ReadOnly], Idempotent: stated[def.Idempotent], Destructive: stated[def.Destructive], OpenWorld: stated[def.OpenWorld],
	}
	for _, example := range def.Examples {
		described.Examples = append(described.Examples, json.RawMessage(example))
	}
	return described
}
