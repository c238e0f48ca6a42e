// Package wellknown is the table of the types that have a JSON representation other than their structure.
//
// A row makes the schema, the generated decoder and encoder, the check of defaults and
// the line in the manual. Its reader and writer are in package codec.
package wellknown

import (
	"go/types"

	"github.com/toolgen/toolgen/runtime/codec"
)

// Scalar is a way to read and write a Go value whole, most often as one JSON string or number.
type Scalar struct {
	Name          string // as the lock file has it, so it must stay
	JSONType      string // empty for any
	AlsoInResults string // another JSON type that Write may give
	Encoding      string // its contentEncoding
	Hint          string // added to its description, where its schema cannot say how to write it

	// The reader enforces these by itself. A directive cannot give another.
	Format, Pattern string
	// Results always have Format too.
	FormatInResults bool
	// Formats has the scalars that a format directive chooses in place of this one.
	Formats map[string]*Scalar

	// Read and Write are Go statements. $r and $w are the reader and writer, $v is the value
	// and $p its address, $rules is its rules, and ${path.Name} is a name from another package.
	Read, Write string
	// Check reads a default or an example as Read would.
	Check func(r *codec.Reader, rules Rules)

	// Plain says that the runtime encodes it in an `any` without the help of generated code.
	Plain bool
	// Standard says that encoding/json reads and writes it in the same way.
	Standard bool
	// Since is the revision of the runtime that first had its reader and writer; 0 for the first.
	Since int
}

// Rules are the keywords of one use of a scalar. The one for its JSON type is set.
type Rules struct {
	String *codec.StringRules
	Number *codec.NumberRules
}

// Itself is the Field of a nullable struct whose value takes several fields.
const Itself = "."

// Type is one row of the table.
type Type struct {
	Package, Name string

	// Scalar is its representation, or that of Field. If it is nil, Field is represented as its own type is.
	Scalar *Scalar
	// Field makes it a nullable struct, which is like a pointer to this field. Its Valid field says that it is not null.
	Field string

	Meaning string // for the manual
}

// Lookup returns the row of a named type, or of the generic type that it is an instance of, or nil.
func Lookup(t types.Type) *Type { return lookupIn(Table, t) }

func lookupIn(table []Type, t types.Type) *Type {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	for i, row := range table {
		if row.Name == named.Obj().Name() && row.Package == named.Obj().Pkg().Path() {
			return &table[i]
		}
	}
	return nil
}
