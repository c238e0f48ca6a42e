// Package sample makes JSON values that a JSON Schema accepts, for package tooltest.
//
// It proposes values from the keywords that it can follow, and keeps those that pass its own
// validator. So a keyword that it can only check, such as "not", costs values and lets no wrong one out.
package sample

import (
	"regexp/syntax"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/pattern"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

type value = jsontree.Value

// Schema makes values for one schema. It is not safe for concurrent use.
type Schema struct {
	root *value

	choices  map[*value][]*value // what branches returned
	scalars  map[*value][]*value // what scalarEdges returned
	patterns map[string]compiled
}

// compiled is a pattern. Its fields are nil if Go cannot run it.
type compiled struct {
	matcher *pattern.Matcher
	tree    *syntax.Regexp
}

// New reads a schema.
func New(schema string) (*Schema, error) {
	root, err := jsontree.Parse(schema)
	if err != nil {
		return nil, err
	}
	return &Schema{root: root, choices: map[*value][]*value{}, scalars: map[*value][]*value{}, patterns: map[string]compiled{}}, nil
}

// Accepts reports whether text is JSON that satisfies the schema.
func (s *Schema) Accepts(text string) bool {
	v, err := jsontree.Parse(text)
	return err == nil && s.accepts(s.root, v)
}

// Whole returns values that differ throughout, the plainest first: one with ordinary values for what is required,
// the same with every property, the smallest, the largest, and some random ones. They are the same on every run.
func (s *Schema) Whole() []string {
	const randomValues = 8
	var values []*value
	for _, size := range []size{plain, full, least, most} {
		values = append(values, s.build(s.root, size, seeded(0)))
	}
	for seed := range uint64(randomValues) {
		values = append(values, s.build(s.root, random, seeded(seed)))
	}
	return s.acceptedTexts(values)
}

// Edges returns values that each differ from base in one property, at any depth.
// That property is left out, or has a value at an edge of its schema.
func (s *Schema) Edges(base string) []string {
	v, _ := jsontree.Parse(base)
	return s.acceptedTexts(s.edges(s.root, v, map[*value]bool{}))
}

// From returns the value that data stands for. A small change in data is mostly a small change in the value, as a fuzzer needs.
func (s *Schema) From(data []byte) (text string, ok bool) {
	source := seeded(uint64(len(data)))
	source.data = data
	v := s.build(s.root, random, source)
	return v.String(), v != nil
}

// Guesses returns base with other strings at a JSON Pointer, in forms that a Go type
// may insist on though its schema does not say so, such as an address or a UUID.
func (s *Schema) Guesses(base, pointer string) []string {
	var values []*value
	for _, text := range guesses {
		whole, _ := jsontree.Parse(base)
		if part := schemas.At(whole, pointer); part.Is(jsontree.String) {
			part.Text = text
			values = append(values, whole)
		}
	}
	return s.acceptedTexts(values)
}

// acceptedTexts returns the JSON of the values that the schema accepts, without repeats.
func (s *Schema) acceptedTexts(values []*value) []string {
	return lists.Map(distinct(s.accepted(s.root, values)), (*value).String)
}

func (s *Schema) accepted(schema *value, values []*value) []*value {
	return slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v == nil || !s.accepts(schema, v) })
}

func (s *Schema) compile(source string) compiled {
	c, known := s.patterns[source]
	if !known {
		if matcher, err := pattern.Compile(source); err == nil {
			c.matcher = matcher
			c.tree, _ = pattern.Syntax(source)
		}
		s.patterns[source] = c
	}
	return c
}
