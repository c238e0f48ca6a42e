package model

import (
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
)

// Kind is how a Go type travels.
type Kind uint8

// The kinds of Type.
const (
	Invalid Kind = iota // a finding has been reported
	String
	Bool
	Int
	Float
	NumberText // json.Number
	NamedInt   // an integer that travels as its constant's name
	Bytes
	Time
	Date
	Duration
	URL
	Text   // through MarshalText or UnmarshalText
	Quoted // Elem, inside a string
	JSON   // through MarshalJSON or UnmarshalJSON
	Any

	Pointer
	SQLNull
	Codec

	Slice
	Array
	Map

	Struct
	Union
	Recursive // a slice or map type that holds itself

	Content // tool.Content, as a whole result
)

// Type is one use of a Go type, with the keywords that apply there.
//
// A Pointer, SQLNull or Codec travels as its Elem does; see Wire.
type Type struct {
	Kind Kind
	Go   types.Type

	Description string
	Examples    []string // JSON
	Rules       Rules
	RulesName   string // the named type that alone gave Rules, if any
	Nolint      []diag.Rule
	Validates   bool // a Validate method runs on it, or on a struct that it embeds

	Elem, Key  *Type
	Len        int      // of an Array
	Def        *Def     // of a Struct, Union or Recursive
	Types      []string // what a JSON or an Any may hold; nil for anything
	ValueField string   // of an SQLNull

	Decode, Encode types.Object // of a Codec

	Unlisted *Unlisted // set on a String whose type has constants, and no enum
}

// Unlisted is a named string type of the user's that has constants.
type Unlisted struct {
	Name      string
	Pos       token.Position
	Constants int
}

// Rules are the constraints on a value. Numbers are JSON text, and "" is none.
type Rules struct {
	Enum     []EnumValue
	EnumFrom *EnumSource

	Minimum, ExclusiveMinimum string
	Maximum, ExclusiveMaximum string
	MultipleOf                string

	Pattern, Format string
	FormatPos       token.Position // of the format directive, if there is one

	Size   Range // characters, items or properties
	Unique bool
}

// EnumValue is one value of an enum.
type EnumValue struct {
	Text    string // a string's content, or a number
	Comment string

	// Of a NamedInt:
	Const *types.Const
	Value constant.Value
}

// EnumSource is a function that gives an enum's values at run time.
type EnumSource struct {
	Name string // as the tool's package writes it: pkg.Name or Name
	Func types.Object
}

// Range bounds a count. A nil end is open.
type Range struct{ Min, Max *int }

// EnumTexts returns the text of each value of the enum.
func (r *Rules) EnumTexts() (texts []string) {
	for _, value := range r.Enum {
		texts = append(texts, value.Text)
	}
	return texts
}

// HasBounds reports whether there is a keyword for numbers, other than enum.
func (r *Rules) HasBounds() bool {
	return r.Minimum+r.ExclusiveMinimum+r.Maximum+r.ExclusiveMaximum+r.MultipleOf != ""
}

// OnString reports whether there is a keyword for strings, or an enum.
func (r *Rules) OnString() bool {
	return r.Enum != nil || r.Pattern+r.Format != "" || r.Size != Range{}
}

// Wire returns the type that t travels as. It holds the description and the rules.
func (t *Type) Wire() *Type {
	for t.Kind == Pointer || t.Kind == SQLNull || t.Kind == Codec {
		t = t.Elem
	}
	return t
}

// MayBeNull reports whether a result can hold null here, for a reason other than Types.
func (t *Type) MayBeNull() bool {
	if t.Kind == Codec {
		return IsPointerLike(t.Go) || t.Elem.MayBeNull()
	}
	return t.Kind == Pointer || t.Kind == SQLNull || t.Kind == Union
}

// JSONTypes returns the JSON types that t takes in arguments, or nil for any.
func (t *Type) JSONTypes() []string {
	switch t = t.Wire(); t.Kind {
	case Bool:
		return []string{"boolean"}
	case Int:
		return []string{"integer"}
	case Float, NumberText:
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

// NeverBlank reports whether t is no string, or is an enum without the empty string.
func (t *Type) NeverBlank() bool {
	if t = t.Wire(); t.Kind == Union {
		return !slices.ContainsFunc(t.Def.Variants, func(v *Variant) bool { return !v.Type.NeverBlank() })
	}
	if t.Kind == Any || t.JSONTypes() == nil {
		return false
	}
	return !slices.Contains(t.JSONTypes(), "string") || t.Rules.Enum != nil && !slices.Contains(t.Rules.EnumTexts(), "")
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

// Limits returns the inclusive bounds of a number: its rules, narrowed to what an integer type holds.
// The limits of a 64-bit type count only if asked for, apart from an unsigned type's 0.
func (t *Type) Limits(with64 bool) (least, most string) {
	least, most = t.Rules.Minimum, t.Rules.Maximum
	if t.Kind != Int {
		return least, most
	}
	low, high, bits := IntegerRange(t.Go)
	beyond := func(rule string, limit *big.Int, side int) bool {
		n, ok := new(big.Rat).SetString(rule)
		return !ok || n.Cmp(new(big.Rat).SetInt(limit)) == side
	}
	if (with64 || bits < 64 || low.Sign() == 0) && beyond(least, low, -1) {
		least = low.String()
	}
	if (with64 || bits < 64) && beyond(most, high, 1) {
		most = high.String()
	}
	return least, most
}

// HoldsNil reports whether t is declared to hold certain JSON types, and yet is written as null when it is nil.
func (t *Type) HoldsNil() bool {
	if t.Types == nil {
		return false
	}
	// Other types with JSON methods decide for themselves what nil is.
	return t.Kind == Any || CanBeNil(t.Go) && !t.Is("string") || strings.HasSuffix(types.Unalias(t.Go).String(), "json.RawMessage")
}
