package compat

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// maxVariants stops unions of unions, which can double at every level once flattened.
const maxVariants = 4096

// inertKeywords say nothing about a value.
var inertKeywords = []string{"$schema", "$id", "$defs", "definitions"}

// compiler puts one JSON Schema document in normal form.
type compiler struct {
	root    *jsontree.Value
	locked  bool // it is from a lock file, and has the keywords of package lock
	schemas map[*jsontree.Value]*schema
	queue   []*jsontree.Value
	done    map[*jsontree.Value]bool // false while being filled
}

func compile(root *jsontree.Value, locked bool) (*schema, error) {
	c := compiler{root: root, locked: locked, schemas: map[*jsontree.Value]*schema{}, done: map[*jsontree.Value]bool{}}
	s := c.later(root)
	for i := 0; i < len(c.queue); i++ {
		if _, err := c.now(c.queue[i]); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// later returns the schema for v, perhaps not yet filled. That is enough for a
// property or an item, and lets them refer back to what holds them.
func (c *compiler) later(v *jsontree.Value) *schema {
	if c.schemas[v] == nil {
		c.schemas[v] = &schema{}
		c.queue = append(c.queue, v)
	}
	return c.schemas[v]
}

// now returns the schema for v, filled.
func (c *compiler) now(v *jsontree.Value) (*schema, error) {
	s := c.later(v)
	if done, started := c.done[v]; done {
		return s, nil
	} else if started {
		return nil, errors.New("a $ref leads back to itself with no property or item between")
	}
	c.done[v] = false
	err := c.fill(s, v)
	c.done[v] = true
	return s, err
}

func (c *compiler) fill(s *schema, v *jsontree.Value) error {
	if v.Kind == jsontree.Bool {
		if v.Text == "true" {
			s.variants = anything.variants
		}
		return nil
	}
	if v.Kind != jsontree.Object {
		return fmt.Errorf("%s is not a schema", excerpt(v, 0))
	}
	base, used, err := c.base(v)
	if err != nil {
		return err
	}
	s.variants, s.wording = base.variants, wording{}
	maps.Copy(s.wording, base.wording)
	var keywords []jsontree.Member
	for _, m := range v.Members {
		switch {
		case slices.Contains(wordingKeywords, m.Key):
			s.wording[m.Key] = m.Value
		case m.Value != used && !slices.Contains(inertKeywords, m.Key):
			if !wellFormed(m) {
				return fmt.Errorf("%s cannot be %s", m.Key, excerpt(m.Value, 0))
			}
			keywords = append(keywords, m)
		}
	}
	if len(keywords) > 0 {
		s.variants = nil
		for _, from := range base.variants {
			if narrowed := c.narrow(from.shape, v, keywords); narrowed != nil {
				s.variants = append(s.variants, variant{narrowed, from.wording})
			}
		}
	}
	return nil
}

// base returns the schema that v's other keywords narrow, and the value of the keyword that gave it.
func (c *compiler) base(v *jsontree.Value) (*schema, *jsontree.Value, error) {
	if ref := v.Get("$ref"); ref != nil && strings.HasPrefix(ref.Text, "#") {
		target := schemas.Resolve(c.root, ref.Text)
		if target == nil {
			return nil, nil, fmt.Errorf("$ref %s leads nowhere", ref)
		}
		s, err := c.now(target)
		return s, ref, err
	}
	if anyOf := v.Get("anyOf"); anyOf.Is(jsontree.Array) {
		s, err := c.union(anyOf.Items)
		return s, anyOf, err
	}
	return anything, nil, nil
}

func (c *compiler) union(members []*jsontree.Value) (*schema, error) {
	union := &schema{}
	seen := map[*shape]bool{}
	open := false
	for _, member := range members {
		s, err := c.now(member)
		if err != nil {
			return nil, err
		}
		open = open || s.isAnything()
		for _, v := range s.variants {
			if len(v.wording) == 0 {
				v.wording = s.wording
			}
			if !seen[v.shape] {
				seen[v.shape] = true
				union.variants = append(union.variants, v)
			}
		}
	}
	if open {
		return anything, nil
	}
	if len(union.variants) > maxVariants {
		return nil, fmt.Errorf("a union has more than %d variants", maxVariants)
	}
	return union, nil
}
