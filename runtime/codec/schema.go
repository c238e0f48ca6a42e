package codec

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/registry"
)

// NewSchema pairs the tool.Definition of a type with its generated code. The result converts
// to a tool.Schema. Only files of revision 2 give it listParts.
func NewSchema[Definition, T any](
	definition Definition, decode func(*Reader, *T), encode func(*Writer, *T), listParts func(Parts, *T),
) registry.Schema[Definition, T] {
	return registry.NewSchema[Definition, T](definition, &schemaCode[T]{decode: decode, encode: encode, listParts: listParts})
}

// NewGuardedSchema is [NewSchema] for a type with guards inside it.
func NewGuardedSchema[Definition, T any](
	definition Definition, decode func(*Reader, *T), encode func(*Writer, *T), guards Guards,
) registry.Schema[Definition, T] {
	return registry.NewSchema[Definition, T](definition, guardedSchemaCode{&schemaCode[T]{decode: decode, encode: encode}, guards})
}

type guardedSchemaCode struct {
	Tools
	guards Guards
}

func (s guardedSchemaCode) Guards(string) Guards { return s.guards }

// schemaCode makes a type look like a tool that returns its arguments, so that both take one path through the dispatcher.
type schemaCode[T any] struct {
	decode    func(*Reader, *T)
	encode    func(*Writer, *T)
	listParts func(Parts, *T)
}

func (s *schemaCode[T]) Decode(_ string, r *Reader) any {
	value := new(T)
	s.decode(r, value)
	return value
}

func (*schemaCode[T]) Inject(context.Context, string, any) error { return nil }

func (s *schemaCode[T]) Call(_ context.Context, _ string, args any, w *Writer) error {
	value, _ := args.(*T)
	s.encode(w, value)
	return nil
}

func (s *schemaCode[T]) ListParts(_ string, args any, p Parts) {
	if value, _ := args.(*T); s.listParts != nil {
		s.listParts(p, value)
	}
}
