// Package checked makes a dynamic tool whose arguments are repaired and validated at the
// step where a generated tool's are, and so before anyone is asked to approve them.
package checked

import (
	"context"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/registry"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Tool is [tool.Dynamic] for a tool whose arguments are what read returns.
func Tool(def tool.Definition, read func(*codec.Reader) []byte, run func(context.Context, []byte) (tool.Result, error)) (tool.Set, error) {
	return wrap(def, run, func(tools codec.Tools) codec.Tools { return &reader{tools, read} })
}

func wrap(def tool.Definition, run func(context.Context, []byte) (tool.Result, error), with func(codec.Tools) codec.Tools) (tool.Set, error) {
	set, err := tool.Dynamic(def, run)
	if err != nil {
		return tool.Set{}, err
	}
	entry := registry.Set[tool.Definition](set).Entries()[0]
	tools, _ := entry.Handler.(codec.Tools)
	entry.Handler = with(tools)
	return tool.Set(registry.New([]registry.Entry[tool.Definition]{entry})), nil
}

type reader struct {
	codec.Tools
	read func(*codec.Reader) []byte
}

func (h *reader) Decode(_ string, r *codec.Reader) any { return h.read(r) }
