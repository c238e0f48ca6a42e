// Package lock writes and reads the lock file: all that a caller or a reviewer of the tools relies on.
//
// The file is JSON with one fact a line, each a subject, a name and a value:
//
//	["refund", "approval", true],
//	["refund input.lines[].price", "maximum", 100],
//
// Users commit it, so every later release must read it. A fact that an older release
// would misjudge needs a new version.
package lock

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	version    = 1
	versionKey = "toolgenLock"
	factsKey   = "facts"
)

// SchemaPrefix starts the name of the entry for a //tool:schema type. No tool's name has a colon.
const SchemaPrefix = "schema:"

// Entry is a tool, or a //tool:schema type. Its schemas have the keywords below added.
type Entry struct {
	tool.Definition
	Content       bool     // the result is a tool.Content
	ArgumentTypes []string // the declared types in its arguments that an ApproveWhen can match
}

// The keywords for what the Go code does, and JSON Schema does not say. The value of each is a list.
const (
	GoType   = "goType"   // a standard type that holds less than its schema admits, or has an encoding of its own
	Decoder  = "decoder"  // the Unmarshal methods and codec functions that read the value
	Encoder  = "encoder"  // the Marshal methods and codec functions that write it
	Validate = "validate" // the Validate methods that check it
	EnumFrom = "enumFrom" // the function that gives its values at run time
	Value    = "value"    // the values of an enum in a result
	Omit     = "omit"     // the names of an object's fields that have omit or `json:"-"`
	Inject   = "inject"   // its injected fields, each as [name, function]

	Unselected = "unselected" // the properties that resultFields leaves out of it
	Oneof      = "oneof"      // its properties that are in a protobuf oneof, each as [name, oneof]

	OmitValue   = "omitValue"   // the constants that omit keeps out of an enum in the arguments
	AlsoAccepts = "alsoAccepts" // the zero value, where a tag's omitempty admits it and the schema does not
)

// Keywords lists them.
var Keywords = []string{GoType, Decoder, Encoder, Validate, EnumFrom, Value, Omit, Inject, Unselected, Oneof, OmitValue, AlsoAccepts}

// The values of GoType that package compat tells apart.
const (
	Any     = "any"
	RawJSON = "json.RawMessage"
	Quoted  = "quoted " // starts the name of a type whose JSON is inside a string
)

// Entries returns the tools and schema types of packages that have their schemas filled in.
// They are in order of name, so that moving a declaration changes nothing.
func Entries(packages []*model.Package) ([]Entry, error) {
	var entries []Entry
	for _, pkg := range packages {
		for _, t := range pkg.Tools {
			e := Entry{Definition: t.Definition, Content: t.Result != nil && t.Result.Kind == model.Content}
			e.ArgumentTypes = argumentTypes(t.Guarded, pkg.Types)
			if err := e.annotate(pkg, t.Args, t.Result); err != nil {
				return nil, err
			}
			entries = append(entries, e)
		}
		for _, s := range pkg.Schemas {
			e := Entry{Definition: s.Definition}
			e.Name = SchemaPrefix + s.Name
			if err := e.annotate(pkg, s.Decoded, nil); err != nil {
				return nil, err
			}
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, nil
}

func (e *Entry) annotate(pkg *model.Package, input, output *model.Type) (err error) {
	if e.InputSchema, err = annotate(e.InputSchema, input, pkg.Types, false); err == nil && e.OutputSchema != "" {
		e.OutputSchema, err = annotate(e.OutputSchema, output, pkg.Types, true)
	}
	if err != nil {
		return fmt.Errorf("locking %s: %w", e.Name, err)
	}
	return nil
}

// lists returns the facts that are sets of names.
func (e *Entry) lists() []field[[]string] {
	return []field[[]string]{{"alias", &e.Aliases}, {"scope", &e.Scopes}, {"group", &e.Groups}, {"argumentType", &e.ArgumentTypes}}
}

func (e *Entry) flags() []field[bool] {
	return []field[bool]{{"approval", &e.NeedsApproval}, {"returnsContent", &e.Content}}
}

func (e *Entry) hints() []field[tool.Hint] {
	return []field[tool.Hint]{
		{"readOnly", &e.ReadOnly}, {"idempotent", &e.Idempotent}, {"destructive", &e.Destructive}, {"openWorld", &e.OpenWorld},
	}
}

// field is a part of an Entry, with the name of its fact.
type field[T any] struct {
	name  string
	value *T
}
