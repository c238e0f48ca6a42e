package model

import "go/types"

// Guarded is a value in a tool's arguments that Validate and ApproveWhen apply to, or a way to such values.
type Guarded struct {
	Form          Step
	Go            types.Type // of the value that Inner starts from
	Selector      string     // from the value around it; empty if it is that value itself
	Property      string     // its name in the value around it; empty if its properties are promoted
	Injected      bool
	Promoted      bool   // its Validate method runs as that of a struct around it or in it
	Value, Status string // for ThroughWrapper, as selectors: its value and whether it is set, or one call that gives both
	Inner         []*Guarded
}

// Step is how a guarded value is reached.
type Step uint8

// The steps. Only Itself is a guarded value; the others lead to some.
const (
	Itself                 Step = iota
	ThroughPointer              // what a pointer points to, if anything
	ThroughEmbeddedPointer      // the same, or else the zero value
	EachItem                    // each item of a slice
	EachArrayItem               // each item of an array
	EachEntry                   // each value of a map with string keys
	EachValue                   // each value of another map
	ThroughWrapper              // what a wrapper or a nullable struct holds, if anything
	IfVariant                   // the value of a union, if it is of this type
)
