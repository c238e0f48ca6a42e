package model

import (
	"go/token"
	"go/types"
)

// GuardedValue is one value in a tool's arguments, with what the guards do to it, and the way to the values inside it.
//
// A value is in the signature if it is the argument struct or a parameter, or if one of those holds it through
// pointers, lists, maps, unions, wrappers, codecs and embedding alone. There every Validate method runs, and
// tool.ApproveWhen applies. Beneath an ordinary field only the directives apply: validate and approvalWhen.
//
// The values form a graph, since a recursive type leads back to its own Contents.
type GuardedValue struct {
	Go types.Type

	// Type is the use of the type in the input schema. It is nil if the value has no schema of its own: a struct
	// whose fields are promoted, an injected value, or one inside a type that has marshal methods or a codec.
	Type *Type

	Matched              bool         // tool.ApproveWhen sees it
	Validation           Validation   // what becomes of a Validate method
	Conditions           []*Condition // from approvalWhen, on its type or on the tool
	HasValidateDirective bool         // on its type
	Contents             *Contents    // nil if nothing is inside it

	Guards Guards // those on it, and on all that is inside it
}

// Validation says whether a value's Validate method is called. It is set whether or not the type has one.
type Validation uint8

// What becomes of a Validate method.
const (
	ValidateSkipped  Validation = iota // it is beneath an ordinary field, and no validate directive applies
	ValidateRuns                       // it is called on this value
	ValidatePromoted                   // it is called on another value: a struct that embeds this one or that this one embeds, or a union's variant
	ValidateInjected                   // it is not called, since the model did not send the value
)

// Validated reports whether a Validate method is called on this very value.
func (v *GuardedValue) Validated() bool {
	return v.Validation == ValidateRuns && !IsPointerLike(v.Go) && HasValidate(v.Go)
}

// Condition is the function of an approvalWhen directive.
type Condition struct {
	Func    types.Object
	Fails   bool // it returns an error too
	Pointer bool // it takes a pointer to the value
	OfTool  bool // the directive is on the tool, and not on the value's type
	OrZero  bool // the value is a pointer, and it takes what that points to, or else the zero value
	Pos     token.Position
}

// Guards is a set of the kinds of guard.
type Guards uint8

// The kinds of guard.
const (
	HasMatched    Guards = 1 << iota // tool.ApproveWhen sees a value
	HasValidated                     // a Validate method runs
	HasConditions                    // an approvalWhen function runs
	NeedsWalk                        // one of those is on a value that the arguments hold, as opposed to one that a codec has converted
)

// Contents is what is inside a value. The uses of a type share it, where the same guards apply to them.
type Contents struct {
	Steps  []*Step
	Guards Guards // those of all its steps

	Name     string     // for its generated function; empty if its code is written in place
	Variant  string     // what sets it apart from other Contents of the same Go type; empty for the usual one
	Go       types.Type // what that function takes a pointer to
	MayCycle bool       // the application's own code makes the value, which may then point back to itself
}

// Step leads from a value to one inside it.
type Step struct {
	Kind     StepKind
	Selector string // of a field, from the nearest value that is not a ToEmbedded
	Property string // its name in JSON; empty if it adds nothing to the path
	Field    *Field // the property that it enters, if the schema has one
	Value    *GuardedValue
}

// StepKind is how a value is reached.
type StepKind uint8

// The kinds of Step.
const (
	ToField           StepKind = iota // a field or parameter
	ToEmbedded                        // a struct whose fields are promoted; Selector is empty if generated code cannot name it
	ToEmbeddedPointer                 // what an embedded pointer points to, or else the zero value
	ToPointee                         // what a pointer points to, if anything; the pointer is the value itself, or its Selector
	ToItem                            // each item of a slice or array
	ToKey                             // each key of a map
	ToMapValue                        // each value of a map
	ToVariant                         // the value of a union, if it is of this type
	ToNullable                        // the Selector of a nullable struct, if that is Valid
	ToWrapped                         // what a wrapper's Get method gives, if anything
	ToConverted                       // the value that a codec's function is given, which exists only during decoding
)

// Walk visits v and the values inside it, outer ones first. path holds the steps from v, and is reused.
// If visit returns false, Walk does not enter that value. It enters each Contents only once.
func (v *GuardedValue) Walk(visit func(value *GuardedValue, path []*Step) (enter bool)) {
	seen := map[*Contents]bool{}
	var walk func(value *GuardedValue, path []*Step)
	walk = func(value *GuardedValue, path []*Step) {
		if !visit(value, path) || value.Contents == nil || seen[value.Contents] {
			return
		}
		seen[value.Contents] = true
		for _, step := range value.Contents.Steps {
			walk(step.Value, append(path, step))
		}
	}
	if v != nil {
		walk(v, nil)
	}
}

// Has reports whether v, or a value inside it, has one of the guards. A nil v has none.
func (v *GuardedValue) Has(guards Guards) bool { return v != nil && v.Guards&guards != 0 }

// HasSecrets reports whether t, or a type beneath it, is secret.
func (t *Type) HasSecrets() bool {
	return t.Contains(func(inner *Type) bool { return inner.Secret })
}
