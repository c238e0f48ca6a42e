package registry

// Schema is the definition of a type T, and its generated code.
type Schema[D, T any] struct {
	entry Entry[D]
	_     [0]*T // so that the schemas of two types do not convert to each other
}

// NewSchema returns the schema of T. handler is a codec.Tools whose Decode returns a *T, and whose Call encodes one.
func NewSchema[D, T any](definition D, handler any) Schema[D, T] {
	return Schema[D, T]{entry: Entry[D]{Definition: definition, Handler: handler}}
}

// Entry returns the type as a tool that returns its arguments. Its Handler is nil in the zero Schema.
func (s Schema[D, T]) Entry() Entry[D] { return s.entry }
