// Package registry lets package codec build a tool.Set, so that package tool
// exports nothing that only generated code calls.
package registry

import "github.com/toolgen/toolgen/internal/wire"

// Entry is one tool. D is tool.Definition, which cannot be imported from here.
type Entry[D any] struct {
	Definition D
	Case       string // the name that Handler knows; empty if that is the definition's
	Dynamic    bool   // it was not generated
	Handler    any    // a codec.Tools, which cannot be imported from here either

	Properties *wire.Properties // nil unless some are added or fixed
}

// Set is an immutable list of tools.
type Set[D any] struct{ entries []Entry[D] }

// New returns a set that owns entries.
func New[D any](entries []Entry[D]) Set[D] { return Set[D]{entries} }

// Entries returns the tools, which the caller must not change.
func (s Set[D]) Entries() []Entry[D] { return s.entries }
