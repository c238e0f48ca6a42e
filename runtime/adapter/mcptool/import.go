package mcptool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool/internal/validate"
	"github.com/toolgen/toolgen/runtime/internal/checked"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Import returns the tools of the server at the other end of session, so that their calls pass
// a dispatcher's guards. Give them scopes, approval or timeouts with [tool.Set.Edit].
//
// Arguments are repaired and validated by the server's schema, before any approval. An object that lists
// its properties takes no others, unless its schema says so. A name that some provider would refuse
// is changed: "admin.tools.list" becomes "admin_tools_list". Hints are left unstated; see [WithTrustedHints].
//
// The set is the list as it is now: import again when the server says that it has changed. The
// session stays the caller's to close. Import fails if it cannot read a tool's input schema; see [WithSkipInvalid].
//
// Every call goes to the server as the session's own identity, whoever makes it. A server's
// request for approval goes to the client's ElicitationHandler; without one, the call fails.
func Import(ctx context.Context, session *mcp.ClientSession, opts ...ImportOption) (tool.Set, error) {
	var c importConfig
	for _, opt := range opts {
		opt(&c)
	}
	listed, err := listAll(ctx, session)
	if err != nil {
		return tool.Set{}, fmt.Errorf("mcptool: listing the server's tools: %w", err)
	}
	var (
		sets []tool.Set
		errs []error
	)
	for i, name := range portableNames(listed) {
		if c.keep != nil && !c.keep(listed[i]) {
			continue
		}
		switch set, err := c.importTool(ctx, session, listed[i], name); {
		case ctx.Err() != nil:
			return tool.Set{}, fmt.Errorf("mcptool: importing %q: %w", listed[i].Name, ctx.Err())
		case err == nil:
			sets = append(sets, set)
		case c.skipped != nil:
			c.skipped(listed[i].Name, err)
		default:
			errs = append(errs, fmt.Errorf("mcptool: cannot import %q: %w", listed[i].Name, err))
		}
	}
	if errs != nil {
		return tool.Set{}, fmt.Errorf("%w\nto import the other tools, pass WithSkipInvalid or WithFilter", errors.Join(errs...))
	}
	return tool.Join(sets...)
}

// ImportOption configures [Import].
type ImportOption func(*importConfig)

type importConfig struct {
	trusted, unchecked bool
	keep               func(*mcp.Tool) bool
	skipped            func(name string, why error)
}

// WithTrustedHints takes each tool's annotations and _meta as the server states them. Without it every
// tool counts as a write, since a server that calls a tool read-only gets it run in parallel, retried, and kept in read-only mode.
func WithTrustedHints() ImportOption { return func(c *importConfig) { c.trusted = true } }

// WithFilter imports only the tools for which keep reports true. Unlike
// [tool.Set.Filter], it sees them as the server lists them, and can leave out one whose schema is not valid.
func WithFilter(keep func(*mcp.Tool) bool) ImportOption {
	return func(c *importConfig) { c.keep = keep }
}

// WithSkipInvalid leaves out each tool that cannot be imported, where [Import] would fail. Before
// Import returns, it calls skipped with the name that the server gives each, and the reason. A nil skipped leaves out none.
func WithSkipInvalid(skipped func(name string, why error)) ImportOption {
	return func(c *importConfig) { c.skipped = skipped }
}

// WithUncheckedResults imports the tools without their output schemas, and so passes results on as
// they come. It is for a server whose results miss its own schemas, which otherwise fails the call.
func WithUncheckedResults() ImportOption { return func(c *importConfig) { c.unchecked = true } }

func listAll(ctx context.Context, session *mcp.ClientSession) (tools []*mcp.Tool, err error) {
	names, cursors := map[string]bool{}, map[string]bool{}
	for cursor := ""; ; {
		page, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		for _, t := range page.Tools {
			// A list that changes between two pages may give a tool twice.
			if t != nil && !names[t.Name] {
				tools, names[t.Name] = append(tools, t), true
			}
		}
		switch cursor = page.NextCursor; {
		case cursor == "":
			return tools, nil
		case cursors[cursor]:
			return nil, errors.New("the server gave the same cursor twice")
		}
		cursors[cursor] = true
	}
}

func (c importConfig) importTool(ctx context.Context, session *mcp.ClientSession, t *mcp.Tool, name string) (tool.Set, error) {
	def := tool.Definition{Name: name, Title: t.Title, Description: t.Description}
	if c.trusted {
		trust(&def, t)
	}
	// A person reads the title above a call to approve.
	if strings.ContainsFunc(def.Title, func(r rune) bool { return !unicode.IsPrint(r) }) {
		def.Title = ""
	}
	root, err := objectSchema(t.InputSchema)
	if err != nil {
		return tool.Set{}, err
	}
	def.InputSchema = encodeJSON(root)
	def.NullMayDiffer = strings.Contains(def.InputSchema, "null")
	input, err := validate.Compile(ctx, def.InputSchema)
	if err != nil {
		return tool.Set{}, fmt.Errorf("its input schema is not valid: %w", err)
	}
	r := &remote{session: session, ended: watch(session), name: t.Name, changes: def.ReadOnly != tool.Yes && def.Idempotent != tool.Yes}
	if _, ok := t.OutputSchema.(map[string]any); ok && !c.unchecked {
		r.output, def.OutputSchema = importOutput(ctx, encodeJSON(t.OutputSchema))
	}
	return checked.Tool(def, input.Read, r.call)
}

// objectSchema adds the type to an input schema that lacks one, since arguments can be nothing else.
func objectSchema(schema any) (map[string]any, error) {
	listed, isObject := schema.(map[string]any)
	root := map[string]any{"type": "object"}
	if maps.Copy(root, listed); root["type"] != "object" || !isObject && schema != nil {
		return nil, errors.New(`its input schema does not have "type": "object" at its root`)
	}
	return root, nil
}

func trust(def *tool.Definition, t *mcp.Tool) {
	if len(t.Meta) > 0 {
		def.Meta = encodeJSON(t.Meta)
	}
	if a := t.Annotations; a != nil {
		def.Title = cmp.Or(t.Title, a.Title)
		def.ReadOnly, def.Idempotent = hint(&a.ReadOnlyHint), hint(&a.IdempotentHint)
		def.Destructive, def.OpenWorld = hint(a.DestructiveHint), hint(a.OpenWorldHint)
	}
}

func hint(stated *bool) tool.Hint {
	switch {
	case stated == nil:
		return tool.Unstated
	case *stated:
		return tool.Yes
	}
	return tool.No
}

// encodeJSON is for a value that was decoded from JSON, and so cannot fail.
func encodeJSON(value any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(b.String(), "\n")
}
