package tool

import (
	"cmp"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

// Kind says which step of a call went wrong.
type Kind string

// The kinds of [Error].
const (
	KindUnknownTool      Kind = "unknown_tool"
	KindInvalidArguments Kind = "invalid_arguments"
	KindDenied           Kind = "denied"            // by scopes, an approver, or a Pending that does not match or is used up
	KindApprovalRequired Kind = "approval_required" // see Result.Pending
	KindTimeout          Kind = "timeout"
	KindCanceled         Kind = "canceled"
	KindFailed           Kind = "failed" // the tool, or an inject or enumFrom function, returned an error, or the result cannot be encoded
	KindPanic            Kind = "panic"  // runtime.Goexit too
)

// Error is why a call gave no result. Its text is written for a model to act on.
//
// A tool may return one, wrapped or not, to choose the kind and problems of its result.
// A nil *Error is not an error.
type Error struct {
	Kind     Kind
	Message  string    // for the model
	Problems []Problem // for the model: the first 20 faults in the arguments

	// MayHaveTakenEffect is set when a tool that is neither read-only nor
	// idempotent had started, and then timed out, was canceled, panicked or
	// gave a result that cannot be encoded.
	MayHaveTakenEffect bool

	// Stack is a panic's value and stack trace. It is for the application, and is never in the text.
	Stack string

	cause       error
	masked      *modelText  // the text under MaskErrors, for a dispatcher that this error is forwarded to
	pending     *Pending    // so that a forwarded error keeps it
	pendingFrom *Dispatcher // the one that made pending, or last passed it on, if that is known
}

func init() { wire.NilError = (*Error)(nil) }

// Problem is one fault in a call's arguments.
type Problem struct {
	Path    string // a JSON Pointer; a missing property's is where it belongs
	Message string
}

// Error returns the text for the model.
func (e *Error) Error() string {
	if e == nil {
		return "<nil>"
	}
	var b strings.Builder
	b.WriteString(cmp.Or(e.Message, string(e.Kind)))
	for _, p := range e.Problems {
		b.WriteString("\n- ")
		if p.Path != "" {
			b.WriteString(wire.BothEnds(p.Path, pathBytes) + ": ") // Its end names the property at fault.
		}
		b.WriteString(p.Message)
	}
	if e.MayHaveTakenEffect {
		b.WriteString(" It may have taken effect: check before you call it again.")
	}
	return b.String()
}

// Unwrap returns the cause: the tool's own error, the context's, or an error that it panicked with.
func (e *Error) Unwrap() error {
	if e == nil {
		return nil
	}
	return e.cause
}

// Fail returns an error whose message reaches the model even under [MaskErrors].
func Fail(message string) error { return &publicError{Problem: Problem{Message: message}} }

// Invalid returns an error that blames one argument, and so gives
// [KindInvalidArguments]. path is a JSON Pointer, or the name of a top-level
// property. The message reaches the model even under [MaskErrors]. To blame
// several arguments, use errors.Join.
func Invalid(path, message string) error {
	if path != "" && path[0] != '/' {
		path = "/" + path
	}
	return &publicError{Problem{path, message}, true}
}

type publicError struct {
	Problem
	invalid bool
}

func (e *publicError) Error() string {
	if e.Path == "" {
		return e.Message
	}
	return e.Path + ": " + e.Message
}

// split returns every error made by Fail or Invalid that err wraps, and the other errors that are joined to them.
func split(err error) (public []*publicError, private []error) {
	switch err := err.(type) { //nolint:errorlint // This is the walk that errors.As makes, without its stop at the first.
	case nil:
		return nil, nil
	case *publicError:
		return []*publicError{err}, nil
	case *Error: // Its cause is already in its text.
	case interface{ Unwrap() error }:
		public, private = split(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			shown, hidden := split(inner)
			public, private = append(public, shown...), append(private, hidden...)
		}
	}
	if public == nil {
		return nil, []error{err}
	}
	return public, private
}
