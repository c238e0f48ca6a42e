package checked

import (
	"context"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/tool"
)

// This file is only for the adapters of commit 36626b7. See [Tool].

// Schema is what a tool's arguments must satisfy.
type Schema interface {
	// Read returns the arguments with r's repairs made.
	Read(r *codec.Reader) []byte
	// Arguments reports the problems of what Read returned, with [tool.Invalid].
	Arguments(arguments []byte) error
}

// Dynamic is [tool.Dynamic] for a tool whose arguments input reads and validates.
func Dynamic(def tool.Definition, input Schema, run func(context.Context, []byte) (tool.Result, error)) (tool.Set, error) {
	return wrap(def, run, func(tools codec.Tools) codec.Tools { return &handler{tools, input} })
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
