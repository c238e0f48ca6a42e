package tool

import (
	"bytes"
	"context"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/registry"
)

// Schema reads a model's own answer as a T. A struct type T with a
// schema directive gets a generated function TSchema that returns one.
type Schema[T any] registry.Schema[Definition, T]

func (s Schema[T]) entry() *entry {
	e := registry.Schema[Definition, T](s).Entry()
	return &e
}

// Definition returns the schema's name and description, with the JSON Schema in InputSchema.
func (s Schema[T]) Definition() Definition { return s.entry().Definition.clone() }

// Decode repairs and validates data as a dispatcher does a call's arguments, Validate
// methods included. Unlike a call, an answer must not be empty. The error is a [*Error],
// whose text asks the model to answer again.
//
// Of the options, [Exact], [IgnoreProperties], [MaskErrors], [MaxArgumentBytes],
// [MaxDecodedBytes] and [MaxDepth] apply. The others have no effect.
func (s Schema[T]) Decode(data []byte, opts ...Option) (value T, err error) {
	args, refusal := decodeAnswer(s.entry(), data, opts)
	if refusal != nil {
		return value, refusal
	}
	if decoded, ok := args.(*T); ok {
		value = *decoded
	}
	return value, nil
}

// Encode returns value as JSON in the schema's representation. It does not check the validation rules.
func (s Schema[T]) Encode(value T) ([]byte, error) { return encodeAnswer(s.entry(), &value) }

// rewordedForAnswer changes the few phrases in which the reader and the dispatcher speak of a call.
func rewordedForAnswer(e *Error) *Error {
	reword := strings.NewReplacer(
		"The call stopped", "Reading the answer stopped",
		"the arguments are", "the answer is",
		"the arguments hold", "the answer holds",
		"with their defaults, they take", "with its defaults, it takes",
		"or are UTF-16", "or is UTF-16",
		"the end of the arguments", "the end of the answer",
		"the whole call", "the whole answer",
		"one object for each call", "one object",
		"values in each call", "values",
	)
	e.Message = reword.Replace(e.Message)
	for i, problem := range e.Problems {
		e.Problems[i].Message = reword.Replace(problem.Message)
	}
	return e
}

func zeroSchema() *Error {
	return &Error{Kind: KindFailed, Message: "tool: this Schema is the zero value; get one from the generated function"}
}

func decodeAnswer(e *entry, data []byte, opts []Option) (args any, refusal *Error) {
	if e.Handler == nil {
		return nil, zeroSchema()
	}
	defer func() {
		if value := recover(); value != nil {
			refusal = rewordedForAnswer(crashed(value, false))
		}
	}()
	t := &registered{isAnswer: true}
	a := attempt{Dispatcher: &Dispatcher{config: configured(opts)}, input: input{tool: t}}
	a.prepare(t, e)
	if a.admit(context.Background(), &Call{Arguments: data}); a.refusal != nil {
		return nil, rewordedForAnswer(a.refusal)
	}
	// A call may do without arguments, but a model that says nothing has not answered.
	if bytes.IndexByte(data, '{') < 0 {
		return nil, t.invalid([]Problem{{Message: "the answer is empty; send one JSON object"}}, false, nil)
	}
	return a.args, a.validate(t, a.args)
}

func encodeAnswer(e *entry, value any) ([]byte, error) {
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
