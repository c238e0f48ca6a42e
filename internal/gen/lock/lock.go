// Package lock writes and reads the lock file: all that a caller or a reviewer of the tools relies on.
//
// The file is JSON with one fact a line, each a subject, a name and a value:
//
//	["refund", "approval", true],
//	["refund input.lines[].price", "maximum", 100],
//
// Users commit it, so every later release must read it. A fact that an older release
// would misjudge needs a new version. A file has the lowest version that holds its facts,
// so that an upgrade changes it only where there is more to say.
package lock

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	latestVersion = 2
	versionKey    = "toolgenLock"
	factsKey      = "facts"
)

// SchemaPrefix starts the name of the entry for a //tool:schema type. No tool's name has a colon.
const SchemaPrefix = "schema:"

// Entry is a tool, or a //tool:schema type. Its schemas have the keywords below added.
type Entry struct {
	tool.Definition
	Version       int      // of the file that it was read from, or the lowest that can hold it
	Content       bool     // the result is a tool.Content
	ArgumentTypes []string // the declared types in its arguments that an ApproveWhen can match
	Bound         []string // the injected values that an approval is bound to; of a struct, each field
	Constants     []string // those whose values are in its definition. Only the values are compared
	Preview       string   // the function that words the question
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

	// Version 2 added these.
	ApprovalWhen      = "approvalWhen"      // the functions that are asked about the value
	ValidateDirective = "validateDirective" // those of its Validate methods whose type has that directive
	ArgumentType      = "argumentType"      // its declared types that an ApproveWhen can match
	EmbeddedIn        = "embeddedIn"        // the embedded structs that declare the property, and whose guards therefore see it
	Secret            = "secret"            // true for a secret in the arguments
	ReadsNull         = "readsNull"         // true for a property whose type tells null from absent
	SecretField       = "secretField"       // the fields that a result leaves out because they are secret
	InjectedByType    = "injectedByType"    // the injected fields whose type has the directive
	InjectedSecret    = "injectedSecret"    // the secrets in its injected fields, each as [name, path]; the path of a whole field is ""
	GoName            = "goName"            // the hidden fields whose Go name is not DefaultGoName's, each as [name, Go name]

	// These are only in the entries of ToCompare.
	PropertyGoName = "propertyGoName" // an object's properties, each as [name, Go name]
	Unrecorded     = "unrecorded"     // the Validate methods that run on the value, and that version 1 leaves out
)

// Keywords lists them.
var Keywords = []string{
	GoType, Decoder, Encoder, Validate, EnumFrom, Value, Omit, Inject, Unselected, Oneof, OmitValue, AlsoAccepts,
	ApprovalWhen, ValidateDirective, ArgumentType, EmbeddedIn, Secret, ReadsNull, SecretField, InjectedByType, InjectedSecret, GoName, PropertyGoName, Unrecorded,
}

// The values of GoType that package compat tells apart.
const (
	Any     = "any"
	RawJSON = "json.RawMessage"
	Quoted  = "quoted " // starts the name of a type whose JSON is inside a string
)

// Entries returns the tools and schema types of packages that have their schemas filled in.
// They are in order of name, so that moving a declaration changes nothing.
func Entries(packages []*model.Package) ([]Entry, error) { return entries(packages, 0) }

// ToCompare is Entries for a comparison with a lock file of some version. The entries have what a file of that
// version would say of the source, and some facts that matter only on the newer side of a comparison.
func ToCompare(packages []*model.Package, baseVersion int) ([]Entry, error) {
	return entries(packages, baseVersion)
}

// source is what the entries of one package are made from.
type source struct {
	home                *types.Package
	baseVersion         int // of the file to compare with; 0 if the entries are to be saved
	validatedInVersion1 map[*model.Type]bool
}

func entries(packages []*model.Package, baseVersion int) ([]Entry, error) {
	var entries []Entry
	for _, pkg := range packages {
		from := source{pkg.Types, baseVersion, validatedInVersion1(pkg)}
		for _, t := range pkg.Tools {
			e := Entry{Definition: t.Definition, Content: t.Result != nil && t.Result.Kind == model.Content}
			e.ArgumentTypes = argumentTypes(t.Guarded, pkg.Types)
			e.addApproval(t, pkg.Types)
			for _, c := range t.AllConstants() {
				e.Constants, e.Version = append(e.Constants, objectName(c, pkg.Types)), 2
			}
			if err := e.annotate(from, t.Args, t.Result, t.Guarded); err != nil {
				return nil, err
			}
			entries = append(entries, e)
		}
		for _, s := range pkg.Schemas {
			e := Entry{Definition: s.Definition}
			e.Name = SchemaPrefix + s.Name
			if err := e.annotate(from, s.Decoded, nil, s.Guarded); err != nil {
				return nil, err
			}
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, nil
}

func (e *Entry) annotate(from source, input, output *model.Type, guarded *model.GuardedValue) (err error) {
	a := annotator{source: from, version: max(e.Version, 1), isCall: !strings.HasPrefix(e.Name, SchemaPrefix)}
	if e.InputSchema, err = a.annotate(e.InputSchema, input, guarded); err == nil && e.OutputSchema != "" {
		a.output = true
		e.OutputSchema, err = a.annotate(e.OutputSchema, output, nil)
	}
	if err != nil {
		return fmt.Errorf("locking %s: %w", e.Name, err)
	}
	e.Version = a.version
	return nil
}

// lists returns the facts that are sets of names.
func (e *Entry) lists() []field[[]string] {
	return []field[[]string]{{"alias", &e.Aliases}, {"scope", &e.Scopes}, {"group", &e.Groups}, {"argumentType", &e.ArgumentTypes}, {"bound", &e.Bound}, {"constant", &e.Constants}}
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
