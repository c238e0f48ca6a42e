// Package shape makes random annotated Go types, and arguments for them.
// It shares no code with the generator: what it knows of a type, it knows from having made it.
package shape

import (
	"encoding/json"
	"slices"
)

// Kind is how a type is encoded as JSON.
type Kind string

// The kinds of Type.
const (
	String   Kind = "string"
	Bool     Kind = "bool"
	Int      Kind = "integer"
	Float    Kind = "float"
	Number   Kind = "json.Number"
	NamedInt Kind = "integer enum"
	Bytes    Kind = "bytes"
	Time     Kind = "time"
	Date     Kind = "date"
	Duration Kind = "duration"
	URL      Kind = "URL"
	Text     Kind = "text methods"
	BigInt   Kind = "big.Int"
	JSON     Kind = "JSON methods"
	Any      Kind = "any"
	Quoted   Kind = "quoted"
	Pointer  Kind = "pointer"
	SQLNull  Kind = "sql.Null"
	Wrapper  Kind = "wrapper"
	Opaque   Kind = "struct that decodes itself"
	Codec    Kind = "codec"
	Slice    Kind = "slice"
	Array    Kind = "array"
	Map      Kind = "map"
	Struct   Kind = "struct"
	Union    Kind = "union"
)

// Type is one use of a Go type.
type Type struct {
	Kind      Kind
	Go        string // as the package of the tools spells it
	Elem, Key *Type
	Def       *Def
	Guards    []*Guards // of its declaration, and then of each alias on the way here

	// Schema holds the keywords that apply here, less those of the types beneath.
	Schema map[string]any
	// Good values are accepted. Near ones lie on either side of an edge. Both are JSON.
	Good, Near []string

	Constants      map[string]int64 // of a NamedInt, by their JSON names
	Decode, Encode any              // the functions of a Codec; nil for one that keeps a pointer to its JSON value in its only field

	pending   []directive // not yet written on a declaration or a field
	literal   bool        // a defined type over it has the same JSON representation
	quotable  bool        // it takes the ",string" option
	decoyed   bool        // a declaration beneath has a wrong keyword, which a pending one replaces
	isByte    bool        // a slice of it would be base64
	editable  bool        // the validator judges any edit of its text by the standard
	recursive bool        // it is recursive, with no struct between
}

// Def is what every use of a struct or a union shares.
type Def struct {
	Properties    []*Property
	Returned      []*Property // with those that their type injects
	Fields        []Field
	Variants      []*Variant
	Discriminator string
	Omits         bool // a field has the omit directive, which encoding/json does not know

	fields []*field
	open   bool // it is still being made
}

// Field is a struct's field, as Go has it.
type Field struct {
	Name               string // in its json tag
	Type               *Type
	Injection          *Injection
	Embedded, Promotes bool
	Secret             bool // by a directive on the field
}

// Variant is one type of a union.
type Variant struct {
	Name    string // the discriminator's value
	Marker  string // the required property that no other variant has
	Type    *Type
	Pointer bool // only its pointer has the union's method
}

type directive struct{ name, argument string }

// Wire returns the type that t is encoded as.
func (t *Type) Wire() *Type {
	for t.Kind == Pointer || t.Kind == SQLNull || t.Kind == Wrapper || t.Kind == Opaque || t.Kind == Codec {
		t = t.Elem
	}
	return t
}

// Types returns the JSON types that t declares, or nil for any.
func (t *Type) Types() []string {
	types, _ := t.Schema["type"].([]string)
	return types
}

// Property returns the property of that name, or nil.
func (d *Def) Property(name string) *Property {
	if i := slices.IndexFunc(d.Properties, func(p *Property) bool { return p.Name == name }); i >= 0 {
		return d.Properties[i]
	}
	return nil
}

// Walk visits t and every type beneath it, once each.
func (t *Type) Walk(seen map[*Type]bool, visit func(*Type)) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	visit(t)
	t.Key.Walk(seen, visit)
	t.Elem.Walk(seen, visit)
	if t.Def != nil {
		for _, p := range t.Def.Properties {
			p.Type.Walk(seen, visit)
		}
		for _, v := range t.Def.Variants {
			v.Type.Walk(seen, visit)
		}
	}
}

func typed(jsonTypes ...string) map[string]any { return map[string]any{"type": jsonTypes} }

// constrain gives t a keyword, spelt one way in Go and another in its schema.
func (t *Type) constrain(name, argument string, value any) {
	t.pending = append(t.pending, directive{name, argument})
	t.Schema[name] = value
}

func quote(s string) string {
	data, _ := json.Marshal(s)
	return string(data)
}

func quoteAll(texts ...string) (quoted []string) {
	for _, text := range texts {
		quoted = append(quoted, quote(text))
	}
	return quoted
}

func (t *Type) holds(kind Kind) (found bool) {
	t.Walk(map[*Type]bool{}, func(inner *Type) { found = found || inner.Kind == kind })
	return found
}
