package model

import (
	"go/types"
	"slices"
)

// TakesNull reports whether null is a value of the property that leaves it nil, as opposed to a way of leaving it out.
func (f *Field) TakesNull() bool {
	return f.Nullable || f.Type.Kind == Any && slices.Contains(f.Type.Types, "null")
}

// IsWrapped reports whether there is a Wrapper that takes null between t and its EncodedAs, so that an argument may be null.
func (t *Type) IsWrapped() bool {
	return t != t.EncodedAs() && (t.Kind == Wrapper && !t.RefusesNull || t.Elem.IsWrapped())
}

// WritesNull reports whether t is declared to hold certain JSON types, and yet a result may have null.
func (t *Type) WritesNull() bool {
	return t.Types != nil && (t.Kind == Any || !neverMarshalsNull(t.Go))
}

// neverMarshalsNull knows a few MarshalJSON methods. Nothing can be said of the others without running them.
func neverMarshalsNull(t types.Type) bool {
	method := Method(t, "MarshalJSON")
	if method == nil || HasMethod(t, "MarshalJSONTo", MarshalToSignature) {
		return false
	}
	owner := method.Signature().Recv().Type().String()
	// An embedded pointer to a big.Int may be nil, which it writes as null.
	return owner == "time.Time" || owner == "github.com/shopspring/decimal.Decimal" || owner == "*math/big.Int" && t.String() == "math/big.Int"
}
