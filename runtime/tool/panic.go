package tool

import (
	"errors"
	"runtime"
	"strconv"
)

// The errors of calls that panic.

// nilReceiverError is only reported. Such a tool still runs, since its method may work on nil.
func nilReceiverError(typeName string) error {
	return errors.New("tool: the generated constructor was given a nil " + typeName + ", whose methods are tools")
}

// crashed is the error of a call that has panicked with value. It adds the likely cause to a tool's run-time panic.
func (t *preparedTool) crashed(value any, started bool) *Error {
	if cause, ok := value.(runtime.Error); ok && started && t.nilReceiver != "" {
		value = errors.Join(nilReceiverError(t.nilReceiver), cause)
	}
	return crashed(value, started && t.unsafeToRepeat())
}

// crashed is called while a goroutine unwinds, with what recover gave: nil for runtime.Goexit.
func crashed(value any, mayHaveTakenEffect bool) *Error {
	const stackBytes = 32 << 10
	stack := make([]byte, stackBytes)
	stack = stack[:runtime.Stack(stack, false)]
	cause, _ := value.(error)
	return &Error{
		Kind: KindPanic, Message: internalError, MayHaveTakenEffect: mayHaveTakenEffect,
		Stack: panicText(value) + "\n\n" + string(stack), cause: cause,
	}
}

func panicText(value any) (text string) {
	text = "panic with a value that has no text"
	defer func() { _ = recover() }() // The value's own method may panic too.
	switch value := value.(type) {
	case nil:
		return "runtime.Goexit"
	case string:
		return "panic: " + value
	case int:
		return "panic: " + strconv.Itoa(value)
	case error:
		return "panic: " + value.Error()
	case interface{ String() string }:
		return "panic: " + value.String()
	}
	return text
}
