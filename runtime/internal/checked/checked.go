// Package checked makes a dynamic tool whose arguments are validated at the step where a
// generated tool's Validate method runs, and so before anyone is asked to approve them.
package checked

import (
	"context"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/registry"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Dynamic is [tool.Dynamic] with validate, which reports problems with [tool.Invalid].
func Dynamic(def tool.Definition, validate func(arguments []byte) error, run func(context.Context, []byte) (tool.Result, error)) (tool.Set, error) {
	set, err := tool.Dynamic(def, run)
	if err != nil {
		return tool.Set{}, err
	}
	entry := registry.Set[tool.Definition](set).Entries()[0]
	tools, _ := entry.Handler.(codec.Tools)
	entry.Handler = &handler{tools, validate}
	return tool.Set(registry.New([]registry.Entry[tool.Definition]{entry})), nil
}

type handler struct {
	codec.Tools
	validate func([]byte) error
}

// ListParts leaves the arguments a []byte, which is what hooks expect of a dynamic tool.
func (h *handler) ListParts(_ string, args any, p codec.Parts) {
	data, _ := args.([]byte)
	p.Add(&part{h, data})
}

type part struct {
	handler   *handler
	arguments []byte
}

func (p *part) Validate() error { return p.handler.validate(p.arguments) }
