package model

import "go/types"

// Part is a value in a tool's arguments that Validate and ApproveWhen apply to, or a way to such values.
type Part struct {
	Form          PartForm
	Go            types.Type // of the value that Inner starts from
	Selector      string     // from the part around it; empty if it is that part's own value
	Property      string     // its name in the part around it; empty if its properties are promoted
	Injected      bool
	Promoted      bool   // its Validate method runs as that of a struct around it or in it
	Value, Status string // of a PartHeld, as selectors: its value and whether it is set, or one call that gives both
	Inner         []*Part
}

// PartForm is how a Part is reached.
type PartForm uint8

// The forms of a Part. Only a PartValue is itself guarded.
const (
	PartValue           PartForm = iota
	PartPointer                  // what a pointer points to, if anything
	PartEmbeddedPointer          // the same, or else the zero value
	PartItems                    // each item of a slice
	PartArrayItems               // each item of an array
	PartEntries                  // each value of a map with string keys
	PartValues                   // each value of another map
	PartHeld                     // what a wrapper or a nullable struct holds, if anything
	PartVariant                  // the value of a union, if it is of this type
)
