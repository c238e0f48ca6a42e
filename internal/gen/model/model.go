// Package model is the ordered description of a package's tools and their types.
// Schemas, code and lint all come from it alone, so they cannot disagree.
package model

import (
	"go/build/constraint"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Package is the tools of one Go package.
type Package struct {
	Types       *types.Package
	Output      string // the generated file's path
	Constructor string
	Constraint  constraint.Expr // the build tags that the tools need; may be nil
	Declared    map[string]bool // names that the package's own files use, tests and other platforms included

	Tools     []*Tool
	Schemas   []*Schema
	Receivers []*Receiver    // by type name
	Guarded   []types.Type   // the named types and aliases whose shape the generated code rests on
	Constants []*types.Const // those whose values are in the generated code
	TaggedOut []*Tool        // those in files that the build tags leave out; only Name, Pos and Nolint are set
}

// Receiver is a type whose methods are tools.
type Receiver struct {
	Name    *types.TypeName
	Pointer bool
}

// Tool is one annotated function.
type Tool struct {
	tool.Definition                // its schemas are filled in by package schema
	Pos             token.Position // of the function's name
	Nolint          []diag.Rule
	Documented      string // the description without a deprecation notice

	Func       *types.Func
	Receiver   *Receiver // nil for a function
	Context    bool      // it takes a context first
	Args       *Type     // a Struct; its Def has no fields if the tool takes no arguments
	Form       Form
	Injections []Injection
	Parts      []*Part
	Result     *Type // nil if there is none
	Fails      bool  // it returns an error
}

// Schema is a struct type with a schema directive, which a model's answer is read as.
type Schema struct {
	tool.Definition // only Name, Description and InputSchema are set
	Pos             token.Position
	Nolint          []diag.Rule

	TypeName *types.TypeName
	Decoded  *Type // a Struct
	Encoded  *Type
	Parts    []*Part
}

// Hidden is a field or parameter that the model neither sees nor sets.
type Hidden struct {
	Name   string // what its property would be called
	Inject string // the function that fills it, as pkg.Name or Name; empty if it is omitted
	Pos    token.Position
}

// Form is how a tool takes its arguments.
type Form uint8

// The forms of a tool's parameters.
const (
	NoArguments Form = iota
	ByValue          // one struct
	ByPointer        // a pointer to one struct
	Plain            // named parameters, which Args.Def.Params gathers into a struct
)

// Param is a plain parameter, as a field of the struct that is generated to hold them all.
type Param struct {
	Field    string
	Property string // empty if it is injected
	Go       types.Type
}

// Injection fills a field of the arguments from the context.
type Injection struct {
	Selector string // from the arguments, as in "Auth.User"
	Func     types.Object
	Fails    bool
	Pos      token.Position
}

// Def is a type that every use shares: a struct, a union, or a named type that holds itself.
// Arguments and results have separate ones.
type Def struct {
	Name        string     // for identifiers and $defs; not unique
	Go          types.Type // nil for the struct of a tool's plain parameters
	Nolint      []diag.Rule
	HoldsItself bool // a cycle closes here, so its code cannot be written in place

	Fields     []*Field
	Hidden     []Hidden
	Params     []Param
	Injections []Injection // of its own fields

	Variants      []*Variant
	Discriminator string

	Body *Type // of a type that holds itself
}

// Field is one property of a struct.
type Field struct {
	Name     string
	Pos      token.Position
	Own      bool // it is declared in the user's module or workspace
	Tag      string
	Nolint   []diag.Rule
	Type     *Type
	Selector string   // from the struct, as in "Cursor" or "Page.Size"
	Embedded []string // the selectors of the embedded pointers on the way to it

	Required            bool
	Nullable            bool
	Default             string // JSON
	OmitEmpty, OmitZero bool
}

// Variant is one type of a union.
type Variant struct {
	Name    string // in snake case
	Type    *Type
	Pointer bool // only a pointer to it has the interface's methods
}

// TakesNull reports whether null is a value of the property, as opposed to a way of leaving it out.
func (f *Field) TakesNull() bool {
	return f.Nullable || f.Type.Kind == Any && slices.Contains(f.Type.Types, "null")
}
