package wire

import (
	"context"
	"sync/atomic"
)

// Properties is what a deployment has changed of one tool's top-level properties. It is never changed once it is in use.
type Properties struct {
	Added []*AddedProperty
	Fixed []FixedProperty

	Rules atomic.Value // what package codec has worked out from the rest
}

// AddedProperty is a string that the tool's own arguments lack.
type AddedProperty struct {
	Name    string
	Default string                                  // JSON; empty if it is required
	Values  func(context.Context) ([]string, error) // nil if any string will do
}

// Source names Values to Options.EnumValues. No Go function has such a name.
func (p *AddedProperty) Source() string { return "property " + p.Name }

// EnumValues lets the property stand in for a generated file's enumFrom functions.
func (p *AddedProperty) EnumValues(ctx context.Context, _ string) ([]string, error) {
	return p.Values(ctx)
}

// FixedProperty is one that the model may not send, and that always has this value.
type FixedProperty struct{ Name, JSON string }

// AddedValue is the value that one call has for an added property.
type AddedValue struct{ Name, Value string }
