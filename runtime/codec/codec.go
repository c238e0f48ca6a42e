// Package codec is what toolgen's generated files call: a JSON reader that
// validates as it decodes, and a JSON writer. Neither uses reflection.
//
// Programs use package tool instead. What generated files call here stays as it
// is, so that they keep compiling; do not call it by hand. Package tool drives
// that code through [Decode], [Encode] and [Root].
package codec

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/registry"
)

// SupportsFormat1 is named by every generated file of format 1. A runtime that
// is too old or too new for a file lacks that file's constant, so it does not compile.
const SupportsFormat1 = true

// SupportsRevision2 is also named by a file that calls something which the first release of this package lacks.
const SupportsRevision2 = true

// SupportsRevision3 is also named by a file with a guard that the first two releases would not apply.
const SupportsRevision3 = true

// Tools is the typed dispatch of one generated file.
type Tools interface {
	// Decode reads a tool's arguments, and returns a pointer to them, or nil if it takes none.
	Decode(name string, r *Reader) any
	// Inject fills in the arguments that come from the context.
	Inject(ctx context.Context, name string, args any) error
	// Call runs a tool on what Decode returned, and writes its result.
	Call(ctx context.Context, name string, args any, w *Writer) error
}

// Receivers is a [Tools] with methods whose receiver could be nil.
type Receivers interface {
	// NilReceiver returns the type of a tool's receiver if that is nil, and otherwise "".
	NilReceiver(name string) string
}

// EnumProvider is a [Tools] with an enumFrom directive.
type EnumProvider interface {
	// EnumSites returns where a tool's input schema has values that are known only at run time.
	EnumSites(name string) []EnumSite
	// EnumValues returns the values that a source has for the caller of ctx.
	EnumValues(ctx context.Context, source string) ([]string, error)
}

// EnumSite is the schema of one string whose values come from a function.
type EnumSite struct {
	Source  string // the function's name
	Pointer string // a JSON Pointer into the input schema
}

// EnumValues converts what the function of an enumFrom directive returned.
func EnumValues[S ~[]T, T ~string](values S, err error) ([]string, error) {
	if Failed(err) {
		return nil, err
	}
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts, nil
}

// NewSet pairs each tool.Definition with the code behind it. The result converts to a tool.Set.
func NewSet[Definition any](tools Tools, definitions []Definition) registry.Set[Definition] {
	entries := make([]registry.Entry[Definition], len(definitions))
	for i, definition := range definitions {
		entries[i] = registry.Entry[Definition]{Definition: definition, Handler: tools}
	}
	return registry.New(entries)
}

// New points *p at a new value unless it has one, and returns it.
func New[P ~*T, T any](p *P) *T {
	if *p == nil {
		*p = new(T)
	}
	return *p
}

// IsZero reports whether v is its type's zero value.
func IsZero[T comparable](v T) bool {
	var zero T
	return v == zero
}
