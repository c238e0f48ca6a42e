package model

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Kind is how a Go type is encoded as JSON.
type Kind uint8

// The kinds of Type.
const (
	Invalid Kind = iota // a finding has been reported
	String
	Bool
	Int
	Float
	NamedInt // an integer that is encoded as its constant's name
	Bytes
	WellKnown // as its Scalar says
	Text      // through MarshalText or UnmarshalText
	Quoted    // Elem, inside a string
	JSON      // through MarshalJSON or UnmarshalJSON
	Any

	Pointer
	Nullable
	Codec
	Wrapper // holds an Elem, null or nothing

	Slice
	Array
	Map

	Struct
	Union
	Recursive // a recursive slice or map type

	Content // tool.Content, as a whole result
)

// Type is one use of a Go type, with the keywords that apply there.
//
// A Pointer, Nullable, Codec or Wrapper is encoded as its Elem is; see EncodedAs.
type Type struct {
	Kind Kind
	Go   types.Type

	Description string
	Commented   bool     // Description is from a comment, so the Go names in it are rewritten
	Examples    []string // JSON
	Rules       Rules
	RulesName   string // the named type that alone gave Rules, if any
	Nolint      []diag.Rule
	ConstantUse

	// Secret says that toolgen never repeats the value, by a directive on the type or on the field. In arguments it is
	// on the outermost Type that the directive applies to. A result has no such Type: see Hidden and SecretVariants.
	Secret bool

	Scalar    *wellknown.Scalar       // of a WellKnown
	Objects   map[string]types.Object // what the further placeholders of its Scalar stand for
	NeverNull bool                    // of a Pointer: nil is written as the zero value. Of a Nullable: it has no Valid field

	Elem, Key  *Type
	Len        int      // of an Array
	Def        *Def     // of a Struct, Union or Recursive
	Types      []string // what a JSON or an Any may hold; nil for anything
	ValueField string   // of a Nullable; may be wellknown.Itself

	Unmarshals  bool // of a Struct in arguments: its own method reads it, once it has been checked
	RefusesNull bool // of a Wrapper: it cannot hold null, which then means absent
	NeverAbsent bool // of a Wrapper: it holds only an Elem or null

	Methods   Methods // of a JSON, a Wrapper, or a Struct that Unmarshals
	OrNull    bool    // a JSON's method gets null too, though Types lacks it
	NilIsNull bool    // encoding/json may be what writes this slice or map

	Decode, Encode types.Object  // of a Codec
	Converted      *GuardedValue // of a Codec in arguments: the Elem that Decode is given

	Unlisted *Unlisted // set on a String whose type has constants, and no enum
}

// Methods is how generated code has a type convert itself.
type Methods uint8

// The ways to call on a type.
const (
	JSONMethods  Methods = iota // MarshalJSON and UnmarshalJSON
	EncodingJSON                // json.Marshal and json.Unmarshal, for the methods that Go 1.27 added
	Accessors                   // those of oapi-codegen's Nullable, which take and give its value
	Setters                     // Get, SetTo and SetToNull, as ogen's optional and nullable types have them
)

// Unlisted is a named string type of the user's that has constants.
type Unlisted struct {
	Name      string
	Pos       token.Position
	Constants int
}

// EncodedAs returns the type that t is encoded as. It holds the description and the rules.
func (t *Type) EncodedAs() *Type {
	for t.Kind == Pointer || t.Kind == Nullable || t.Kind == Codec || t.Kind == Wrapper {
		t = t.Elem
	}
	return t
}

// MayBeNull reports whether a result can hold null here, for a reason other than Types.
func (t *Type) MayBeNull() bool {
	if t.Kind == Codec {
		return IsPointerLike(t.Go) || t.Elem.MayBeNull()
	}
	return (t.Kind == Pointer || t.Kind == Nullable) && !t.NeverNull || t.Kind == Wrapper || t.Kind == Union || t.NilIsNull
}

// JSONTypes returns the JSON types that t takes in arguments, or nil for any.
func (t *Type) JSONTypes() []string {
	switch t = t.EncodedAs(); t.Kind {
	case Bool:
		return []string{"boolean"}
	case Int:
		return []string{"integer"}
	case WellKnown:
		if t.Scalar.JSONType == "" {
			return nil
		}
		return []string{t.Scalar.JSONType}
	case Float:
		return []string{"number"}
	case Slice, Array:
		return []string{"array"}
	case Map, Struct:
		return []string{"object"}
	case JSON, Any, Invalid, Content:
		return t.Types
	case Recursive:
		return t.Def.Body.JSONTypes()
	case Union:
		var all []string
		for _, variant := range t.Def.Variants {
			all = append(all, variant.Type.JSONTypes()...)
		}
		return all
	}
	return []string{"string"}
}

// Is reports whether t takes exactly one JSON type, the one named.
func (t *Type) Is(jsonType string) bool { return slices.Equal(t.JSONTypes(), []string{jsonType}) }

// NeverBlank reports whether t is not a string, or is an enum without the empty string.
func (t *Type) NeverBlank() bool {
	if t = t.EncodedAs(); t.Kind == Union {
		return lists.All(t.Def.Variants, func(v *Variant) bool { return v.Type.NeverBlank() })
	}
	if t.Kind == Any || t.JSONTypes() == nil {
		return false
	}
	return !slices.Contains(t.JSONTypes(), "string") || t.Rules.Enum != nil && !t.Rules.OrZero && !slices.Contains(t.Rules.EnumTexts(), "")
}

// Children returns the types directly beneath t, those of its Def included.
func (t *Type) Children() (children []*Type) {
	for _, child := range []*Type{t.Key, t.Elem} {
		if child != nil {
			children = append(children, child)
		}
	}
	if t.Def == nil {
		return children
	}
	for _, field := range t.Def.Fields {
		children = append(children, field.Type)
	}
	for _, variant := range t.Def.Variants {
		children = append(children, variant.Type)
	}
	if t.Def.Body != nil {
		children = append(children, t.Def.Body)
	}
	return children
}

// Walk visits t and all beneath it, entering each Def once. Share seen to do so across several roots.
func (t *Type) Walk(seen map[*Def]bool, visit func(*Type)) {
	visit(t)
	if t.Def != nil {
		if seen[t.Def] {
			return
		}
		seen[t.Def] = true
	}
	for _, child := range t.Children() {
		child.Walk(seen, visit)
	}
}

// Contains reports whether match is true of t, or of a type beneath it.
func (t *Type) Contains(match func(*Type) bool) (found bool) {
	t.Walk(map[*Def]bool{}, func(inner *Type) { found = found || match(inner) })
	return found
}
