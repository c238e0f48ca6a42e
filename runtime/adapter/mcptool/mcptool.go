// Package mcptool serves a dispatcher's tools over the Model Context Protocol,
// with the official Go SDK and any of its transports:
//
//	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
//	if err := mcptool.AddTools(server, d); err != nil {
//		log.Fatal(err)
//	}
//	err := server.Run(ctx, &mcp.StdioTransport{})
//
// A call that the dispatcher answers with a [tool.Pending] is put to the client's
// user through elicitation. That guards against a model's mistakes, not against the
// client, which may answer as it likes: scopes say what a caller may do at all.
//
// [Import] goes the other way, and makes a set of another server's tools.
package mcptool

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/internal/mcpserve"
	"github.com/toolgen/toolgen/runtime/tool"
)

// AddTools adds the tools of d to server, as "toolgen schema" prints them.
//
// Each request lists and calls only what its scopes allow; see [WithContext].
// Aliases can be called, and are never listed. Whatever the dispatcher refuses is
// a result with isError set. An unknown tool is a protocol error, and from revision
// 2026-07-28 so is a call that needs approval from a client that cannot be asked.
//
// The server's other tools are left alone, unless one has the name or alias of a
// tool of d: the SDK then replaces it. After an error, server is unchanged.
func AddTools(server *mcp.Server, d *tool.Dispatcher, opts ...Option) error {
	_, err := Register(server, d, opts...)
	return err
}

// Registration is a dispatcher's tools on one server. It is safe for concurrent use.
type Registration struct {
	config
	server  *mcp.Server
	catalog atomic.Pointer[mcpserve.Catalog]
	inner   mcp.MethodHandler // the server's handler, below [Registration.intercept]

	// A list must be filtered by the catalog that its tools came from.
	replacing sync.RWMutex
}

// Register is [AddTools] for a server whose tools will change, or that asks callers for more scopes.
func Register(server *mcp.Server, d *tool.Dispatcher, opts ...Option) (*Registration, error) {
	r := &Registration{config: defaults(), server: server}
	for _, opt := range opts {
		opt(&r.config)
	}
	if r.derive == nil {
		return nil, errors.New("mcptool: WithContext needs a function")
	}
	if err := r.Replace(d); err != nil {
		return nil, err
	}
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
		spare := mcp.NewServer(new(mcp.Implementation), nil)
		err = catalog.Rehearse(func(t *mcpserve.Tool) {
			spare.AddTool(&mcp.Tool{Name: t.Definition.Name, InputSchema: t.InputSchema}, nil)
		})
	}
	if err != nil {
		return fmt.Errorf("mcptool: %w", err)
	}
	r.replacing.Lock()
	defer r.replacing.Unlock()
	if old := r.catalog.Swap(catalog); old != nil {
		r.server.RemoveTools(old.DroppedBy(catalog)...)
	} else {
		// The filter goes first, so that a running server never lists what it should hide.
		r.server.AddReceivingMiddleware(r.intercept)
	}
	handler := r.handler(catalog)
	for _, t := range catalog.Tools() {
		r.server.AddTool(r.describe(t, t.Definition.Name), handler)
		for _, alias := range t.Definition.Aliases {
			r.server.AddTool(r.describe(t, alias), r.forward(t.Definition.Name))
		}
	}
	return nil
}

func (r *Registration) describe(t *mcpserve.Tool, name string) *mcp.Tool {
	described := &mcp.Tool{
		Name: name, Title: t.Definition.Title, Description: t.Definition.Description, InputSchema: t.InputSchema, Meta: t.Meta,
	}
	if t.OutputSchema != nil {
		described.OutputSchema = t.OutputSchema
	}
	if hints := t.Annotations; hints != nil {
		described.Annotations = &mcp.ToolAnnotations{
			ReadOnlyHint: t.Definition.ReadOnly == tool.Yes, IdempotentHint: t.Definition.Idempotent == tool.Yes,
			DestructiveHint: hints.DestructiveHint, OpenWorldHint: hints.OpenWorldHint,
		}
	}
	if r.icons != nil {
		described.Icons = r.icons(t.Definition)
	}
	return described
}
