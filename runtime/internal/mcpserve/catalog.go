// Package mcpserve is the part of serving tools over the Model Context Protocol that does not depend
// on an SDK: what a caller is shown, approval and its signed state, progress, and the shape of a result.
//
// Released adapter modules compile against this package, so what it exports may only grow.
package mcpserve

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Catalog is the tools of one dispatcher, ready to serve. It does not change.
type Catalog struct {
	approvals  Approvals
	dispatcher *tool.Dispatcher
	store      tool.Store // the dispatcher's; may be nil
	tools      []*Tool
	byName     map[string]*Tool // aliases too
}

// Tool is one tool as "toolgen schema" prints it. The schemas stay raw JSON, which keeps the order of their properties.
type Tool struct {
	Definition tool.Definition

	InputSchema  json.RawMessage
	OutputSchema json.RawMessage // nil if there is none
	Annotations  *Annotations    // nil if no hint is stated
	Meta         map[string]any  // nil if there is none; its values are raw JSON

	output output
}

// Annotations are a tool's hints. An unstated one is nil.
type Annotations struct {
	ReadOnlyHint, DestructiveHint, IdempotentHint, OpenWorldHint *bool
}

// Names returns the tool's aliases, and then its name.
func (t *Tool) Names() []string { return append(slices.Clone(t.Definition.Aliases), t.Definition.Name) }

// NewCatalog fails if MCP cannot express a tool of d, or if approvals is not valid.
func NewCatalog(d *tool.Dispatcher, approvals Approvals) (*Catalog, error) {
	if err := approvals.check(); err != nil {
		return nil, err
	}
	declared, err := dialect.MCP.Declare(definitions(d))
	if err != nil {
		return nil, err
	}
	c := &Catalog{approvals: approvals, dispatcher: d, store: d.Settings().Store, byName: make(map[string]*Tool, len(declared))}
	for _, declaration := range declared {
		t := newTool(declaration, d.Settings())
		c.tools = append(c.tools, t)
		for _, name := range t.Names() {
			c.byName[name] = t
		}
	}
	return c, nil
}

// definitions returns the dispatcher's set, and the tools that it adds under [tool.OnDemand].
func definitions(d *tool.Dispatcher) []tool.Definition {
	defs := d.Set().Definitions()
	if !d.Settings().OnDemand {
		return defs
	}
	nobody, cancel := context.WithCancel(context.Background())
	cancel() // There is no caller whose enum values to look up.
	return append(defs, slices.DeleteFunc(d.Definitions(nobody), func(def tool.Definition) bool {
		return def.Name != tool.SearchToolsName && def.Name != tool.CallToolName
	})...)
}

func newTool(d dialect.Declaration, settings tool.Settings) *Tool {
	t := &Tool{Definition: d.Definition, InputSchema: d.Schema.Append(nil), output: outputOf(d.OutputSchema, settings)}
	output, _ := jsontree.Parse(d.OutputSchema) // nil if there is none
	if schema := structured.Schema(output); schema != nil {
		t.output.admitsCutNotice = settings.MaxResultBytes+settings.FitResults > 0 && admitCutNotice(schema)
		t.OutputSchema = schema.Append(nil)
	}
	stated := map[tool.Hint]*bool{tool.Yes: new(true), tool.No: new(false)}
	if hints := (Annotations{stated[d.ReadOnly], stated[d.Destructive], stated[d.Idempotent], stated[d.OpenWorld]}); hints != (Annotations{}) {
		t.Annotations = &hints
	}
	if meta, err := jsontree.Parse(d.Meta); err == nil && meta.Members != nil {
		t.Meta = dialect.Members(meta)
	}
	return t
}

// Tools returns every tool that can be called, listed or not.
func (c *Catalog) Tools() []*Tool { return c.tools }

// Rehearse returns an error if add panics for a tool. The SDKs panic on a definition that they refuse,
// so add should put the tool on a spare server, before anything changes on the real one.
func (c *Catalog) Rehearse(add func(*Tool)) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the SDK refuses a tool: %v", value)
		}
	}()
	for _, t := range c.tools {
		add(t)
	}
	return nil
}

// Private reports whether callers may be shown different lists, which no cache may then share.
func (c *Catalog) Private() bool { return c.dispatcher.Settings().PerCaller }

// Find returns the tool of that name or alias, or nil.
func (c *Catalog) Find(name string) *Tool { return c.byName[name] }

// DroppedBy returns the names and aliases that next does not have.
func (c *Catalog) DroppedBy(next *Catalog) (names []string) {
	for name := range c.byName {
		if next.Find(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

// View is what one caller is shown of a catalog.
type View struct {
	catalog *Catalog
	listed  map[string]*tool.Definition
}

// View asks the dispatcher anew each time, since scopes and enum values belong to the caller of ctx.
func (c *Catalog) View(ctx context.Context) View {
	defs := c.dispatcher.Definitions(ctx)
	v := View{catalog: c, listed: make(map[string]*tool.Definition, len(defs))}
	for i := range defs {
		v.listed[defs[i].Name] = &defs[i]
	}
	return v
}

// Hides reports whether name is an alias, or a tool of the catalog that is not listed for this caller.
func (v View) Hides(name string) bool { return v.catalog.Find(name) != nil && v.listed[name] == nil }

// Variant returns this caller's definition of a tool, if its description or input schema is not the catalog's.
func (v View) Variant(name string) *tool.Definition {
	def, t := v.listed[name], v.catalog.Find(name)
	if def == nil || t == nil || def.InputSchema == t.Definition.InputSchema && def.Description == t.Definition.Description {
		return nil
	}
	return def
}
