package compat

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// schema is a JSON Schema in normal form: a flat union, with no references.
// Recursive schemas are cycles of pointers. With no variants, it admits nothing.
type schema struct {
	wording  wording
	variants []variant
}

// variant is one member of a union. The wording is kept beside the shape so that
// every use of a $defs entry shares one shape, which is then compared once.
type variant struct {
	*shape
	wording wording
}

// shape is a set of values of one JSON type.
type shape struct {
	kind    jsontree.Kind
	source  *jsontree.Value // the JSON that it was read from; nil if that is {}
	integer bool

	enum         []*jsontree.Value          // nil if any value will do
	lower, upper *bound                     // on the value of a number, the size of anything else
	facets       map[string]*jsontree.Value // pattern, format and the like
	unknown      []unknown
	code         map[string][]*jsontree.Value // by the keywords of package lock

	items      *schema
	names      []string // of the properties, in declaration order
	properties map[string]*schema
	required   []string
	rest       *schema // additionalProperties
	keys       *schema // propertyNames
}

// unknown is a keyword whose effect is not understood: all that can be told is whether it changed.
type unknown struct {
	keyword     string
	value       *jsontree.Value
	fingerprint string
}

// anything is the schema {}.
var anything = &schema{variants: []variant{
	{shape: &shape{kind: jsontree.String}},
	{shape: &shape{kind: jsontree.Number}},
	{shape: &shape{kind: jsontree.Bool}},
	{shape: &shape{kind: jsontree.Array}},
	{shape: &shape{kind: jsontree.Object}},
	{shape: &shape{kind: jsontree.Null}},
}}

// orAnything returns s, or {} for a subschema that was left out.
func (s *schema) orAnything() *schema {
	if s == nil {
		return anything
	}
	return s
}

// isAnything reports whether s is {}, wording aside.
func (s *schema) isAnything() bool {
	return slices.EqualFunc(s.variants, anything.variants, func(a, b variant) bool { return a.shape == b.shape })
}

// only returns the part of s that has one JSON type.
func (s *schema) only(kind jsontree.Kind) *schema {
	part := &schema{wording: s.wording}
	for _, v := range s.variants {
		if v.kind == kind {
			part.variants = append(part.variants, v)
		}
	}
	return part
}

func (s *schema) count(kind jsontree.Kind) int { return len(s.only(kind).variants) }

// requiresCollection reports whether s, or a required property at any depth, is an array or a map that is never null.
func (s *schema) requiresCollection(seen map[*schema]bool) bool {
	if s == nil || seen[s] {
		return false
	}
	seen[s] = true
	return slices.ContainsFunc(s.variants, func(v variant) bool {
		isCollection := v.kind == jsontree.Array || v.kind == jsontree.Object && !v.closed()
		return isCollection && s.count(jsontree.Null) == 0 ||
			slices.ContainsFunc(v.required, func(name string) bool { return v.properties[name].requiresCollection(seen) })
	})
}

func (s *shape) typeName() string {
	if s.integer {
		return "integer"
	}
	return s.kind.String()
}

// closed reports whether an object refuses properties that it does not declare.
func (s *shape) closed() bool { return s.rest != nil && len(s.rest.variants) == 0 }

func (s *shape) requires(name string) bool { return slices.Contains(s.required, name) }

// tag returns the one value that the required property name can have, or nil.
func (s *shape) tag(name string) *jsontree.Value {
	p := s.properties[name]
	if p == nil || len(p.variants) != 1 || len(p.variants[0].enum) != 1 || !s.requires(name) {
		return nil
	}
	return p.variants[0].enum[0]
}

func canonical(v *jsontree.Value) string { return schemas.Canonical(v, nil) }

// number returns the value of a JSON number.
func number(v *jsontree.Value) decimal.Number {
	n, _ := decimal.Parse(v.Text) // The JSON parser has checked the grammar.
	return n
}
