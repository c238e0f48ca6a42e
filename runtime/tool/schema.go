package tool

import (
	"bytes"
	"context"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/reasoning"
	"github.com/toolgen/toolgen/runtime/internal/registry"
)

// Schema reads a model's structured output as a T. A struct type T with a
// schema directive gets a generated function TSchema that returns one.
type Schema[T any] registry.Schema[Definition, T]

func (s Schema[T]) entry() *entry {
	e := registry.Schema[Definition, T](s).Entry()
	return &e
}

// Definition returns the schema's name and description, with the JSON Schema in InputSchema.
func (s Schema[T]) Definition() Definition { return s.entry().Definition.clone() }

// Decode repairs and validates data as a dispatcher does a call's arguments, Validate
// methods included. Unlike a call, the output must not be empty. The error is a [*Error],
// whose text asks the model to send it again. A leading <think>…</think> is skipped.
//
// Of the options, [Exact], [IgnoreProperties], [MaskErrors], [MaxArgumentBytes],
// [MaxDecodedBytes] and [MaxDepth] apply. The others have no effect.
func (s Schema[T]) Decode(data []byte, opts ...Option) (value T, err error) {
	args, refusal := decodeOutput(s.entry(), []byte(reasoning.Skip(string(data))), opts)
	if refusal != nil {
		return value, refusal
	}
	if decoded, ok := args.(*T); ok {
		value = *decoded
	}
	return value, nil
}

// Encode returns value as JSON in the schema's representation. It does not check the validation rules.
func (s Schema[T]) Encode(value T) ([]byte, error) { return encodeOutput(s.entry(), &value) }

func zeroSchema() *Error {
	return &Error{Kind: KindFailed, Message: "tool: this Schema is the zero value; get one from the generated function"}
}

func decodeOutput(e *entry, data []byte, opts []Option) (args any, refusal *Error) {
	if e.Handler == nil {
		return nil, zeroSchema()
	}
	defer func() {
		if value := recover(); value != nil {
			refusal = crashed(value, false)
		}
		if refusal != nil && refusal.Kind == KindPanic {
			refusal.Message = "Reading the answer stopped on an internal error."
		}
	}()
	t := &preparedTool{isOutput: true}
	c := callState{Dispatcher: &Dispatcher{config: configured(opts)}, input: input{tool: t}}
	c.prepare(t, e)
	c.checkCall(context.Background(), &Call{Arguments: data})
	switch {
	case c.refusal != nil:
		return nil, c.refusal
	case bytes.IndexByte(data, '{') < 0: // Empty arguments are read as {}, but empty output is no value.
		return nil, t.invalidBecause("the answer is empty; send one JSON object")
	}
	return c.args, c.withoutSecrets(c.validate())
}

func encodeOutput(e *entry, value any) ([]byte, error) {
	handler, ok := e.Handler.(codec.Tools)
	if !ok {
		return nil, zeroSchema()
	}
	out := wire.Output{MaxBytes: wire.DefaultMaxEncodedBytes}
	err := codec.Encode(&out, nil, func(w *codec.Writer) error { return handler.Call(context.Background(), "", value, w) })
	if fault := out.Fault; fault != nil {
		message := e.Definition.Name + " cannot be encoded as JSON: " + fault.Message
		if fault.Cause != nil {
			message += ": " + fault.Cause.Error()
		}
		return nil, &Error{Kind: KindFailed, Message: message, cause: fault.Cause}
	}
	return out.JSON, err
}
