// Package mcpgotool serves a dispatcher's tools over the Model Context Protocol with
// github.com/mark3labs/mcp-go, beside the tools that a server has already:
//
//	if err := mcpgotool.AddTools(s, d); err != nil {
//		log.Fatal(err)
//	}
//
// Scopes, the principal and injected values come from each request's context, so set them
// in the server's WithHTTPContextFunc or WithStdioContextFunc. A call that the dispatcher
// answers with a [tool.Pending] is put to the client's user through elicitation.
package mcpgotool

import (
	"bytes"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
	"github.com/toolgen/toolgen/runtime/tool"
)

// AddTools adds the tools of d to s, as "toolgen schema" prints them. Call it before s serves
// requests, since it adds hooks, which mcp-go does not lock; [Register] allows later changes.
//
// Each request lists and calls only what its scopes allow. Aliases can be called, and are never
// listed. Whatever the dispatcher refuses is a result with isError set. An unknown tool is a protocol
// error, and from revision 2026-07-28 so is a call that needs approval from a client that cannot be asked.
//
// A tool of s with the same name is replaced. After an error, s is unchanged.
//
// The server's WithInputSchemaValidation comes before the dispatcher, and so refuses what that would repair.
func AddTools(s *server.MCPServer, d *tool.Dispatcher, opts ...Option) error {
	_, err := Register(s, d, opts...)
	return err
}

// Option configures [AddTools] and [Register].
type Option func(*config)

type config struct {
	icons     func(tool.Definition) []mcp.Icon
	approvals mcpserve.Approvals
}

// WithApprovalKey sets the secret, of at least 32 random bytes, that signs the state a client holds
// while its user decides. Replicas must share one, and a store for [tool.KeepApprovals] if an answer is to
// count once among them all. The default is random, so that only the process that asked takes the answer.
func WithApprovalKey(key []byte) Option {
	key = bytes.Clone(key)
	return func(c *config) { c.approvals.Key = key }
}

// WithIcons gives each tool the icons that icons returns for it, when it is added.
func WithIcons(icons func(tool.Definition) []mcp.Icon) Option {
	return func(c *config) { c.icons = icons }
}

// Registration is a dispatcher's tools on one server. It is safe for concurrent use.
type Registration struct {
	config
	server    *server.MCPServer
	catalog   atomic.Pointer[mcpserve.Catalog]
	replacing sync.Mutex
	deleted   sync.Map // the names that Replace has deleted, which a list under way may still hold
}

// Register is [AddTools] for a server whose tools will change.
func Register(s *server.MCPServer, d *tool.Dispatcher, opts ...Option) (*Registration, error) {
	r := &Registration{config: config{approvals: mcpserve.DefaultApprovals()}, server: s}
	for _, opt := range opts {
		opt(&r.config)
	}
	if err := r.Replace(d); err != nil {
		return nil, err
	}
	r.intercept()
	return r, nil
}

// Replace serves the tools of d in place of those registered before, and tells clients that the list
// has changed. Give it the same dispatcher again when only the values of an enumFrom function have.
//
// Calls under way finish on the old dispatcher. A question that a client holds can still be
// answered, if d has the same tool. After an error, nothing has changed.
func (r *Registration) Replace(d *tool.Dispatcher) error {
	catalog, err := mcpserve.NewCatalog(d, r.approvals)
	if err == nil {
		spare := server.NewMCPServer("", "")
		err = catalog.Rehearse(func(t *mcpserve.Tool) {
			spare.AddTool(mcp.Tool{Name: t.Definition.Name, RawInputSchema: t.InputSchema}, nil)
		})
	}
	if err != nil {
		return fmt.Errorf("mcpgotool: %w", err)
	}
	var tools []server.ServerTool
	for _, t := range catalog.Tools() {
		for _, name := range t.Names() {
			tools = append(tools, server.ServerTool{Tool: r.describe(t, name), Handler: r.handler(catalog, t.Definition.Name)})
		}
	}
	r.replacing.Lock()
	defer r.replacing.Unlock()
	if old := r.catalog.Load(); old != nil {
		names := old.DroppedBy(catalog)
		for _, name := range names {
			r.deleted.Store(name, nil)
		}
		r.server.DeleteTools(names...)
	}
	r.catalog.Store(catalog)
	r.server.AddTools(tools...)
	return nil
}

func (r *Registration) describe(t *mcpserve.Tool, name string) mcp.Tool {
	described := mcp.Tool{
		Name: name, Title: t.Definition.Title, Description: t.Definition.Description,
		RawInputSchema: t.InputSchema, RawOutputSchema: t.OutputSchema,
	}
	if t.Meta != nil {
		described.Meta = &mcp.Meta{AdditionalFields: t.Meta}
	}
	if hints := t.Annotations; hints != nil {
		described.Annotations = mcp.ToolAnnotation{
			ReadOnlyHint: hints.ReadOnlyHint, DestructiveHint: hints.DestructiveHint,
			IdempotentHint: hints.IdempotentHint, OpenWorldHint: hints.OpenWorldHint,
		}
	}
	if r.icons != nil {
		described.Icons = r.icons(t.Definition)
	}
	return described
}
