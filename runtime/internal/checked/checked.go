// Package checked makes a dynamic tool whose arguments are repaired and validated at the
// steps where a generated tool's are, and so before anyone is asked to approve them.
package checked

import (
	"context"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/registry"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Schema is what a tool's arguments must satisfy.
type Schema interface {
	// Read returns the arguments with r's repairs made.
	Read(r *codec.Reader) []byte
	// Arguments reports the problems of what Read returned, with [tool.Invalid].
	Arguments(arguments []byte) error
}

// Dynamic is [tool.Dynamic] for a tool whose arguments input reads and validates.
func Dynamic(def tool.Definition, input Schema, run func(context.Context, []byte) (tool.Result, error)) (tool.Set, error) {
	set, err := tool.Dynamic(def, run)
	if err != nil {
		return tool.Set{}, err
	}
	entry := registry.Set[tool.Definition](set).Entries()[0]
	tools, _ := entry.Handler.(codec.Tools)
	entry.Handler = &handler{tools, input}
	return tool.Set(registry.New([]registry.Entry[tool.Definition]{entry})), nil
}

type handler struct {
	codec.Tools
	input Schema
}

func (h *handler) Decode(_ string, r *codec.Reader) any { return h.input.Read(r) }

// ListParts leaves the arguments a []byte, which is what hooks expect of a dynamic tool.
func (h *handler) ListParts(_ string, args any, p codec.Parts) {
	data, _ := args.([]byte)
	p.Add(&part{h, data})
}

type part struct {
	handler   *handler
	arguments []byte
}

func (p *part) Validate() error { return p.handler.input.Arguments(p.arguments) }
