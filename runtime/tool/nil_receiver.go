package tool

import (
	"errors"
	"runtime"
	"slices"
)

// A tool with a nil receiver still runs, since its method may work on nil.

func nilReceiverError(typeName string) error {
	return errors.New("tool: the generated constructor was given a nil " + typeName + ", whose methods are tools")
}

// explainNilReceiver is deferred, and adds the likely cause to a run-time panic.
func explainNilReceiver(typeName string) {
	switch value := recover().(type) {
	case nil:
	case runtime.Error:
		panic(errors.Join(nilReceiverError(typeName), value))
	default:
		panic(value)
	}
}

// nilReceivers returns an error for each type of which the dispatcher's tools have a nil receiver.
func (d *Dispatcher) nilReceivers() (errs []error) {
	var reported []string
	for i := range d.tools {
		if name := d.tools[i].nilReceiver; name != "" && !slices.Contains(reported, name) {
			errs, reported = append(errs, nilReceiverError(name)), append(reported, name)
		}
	}
	return errs
}
