package tool

import (
	"errors"
	"runtime"
)

// A tool with a nil receiver still runs, since its method may work on nil.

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
