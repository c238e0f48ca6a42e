package sample

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// edges returns values at the edges of a schema. Those with parts differ from base in one, if base is of
// their branch. It enters each schema once, so that their number grows only with the schema's length.
func (s *Schema) edges(schema, base *value, seen map[*value]bool) []*value {
	values := suggested(schema)
	for _, branch := range s.branches(schema) {
		if isScalar(branch) {
			values = append(values, s.scalarEdges(branch)...)
			continue
		}
		for _, size := range []size{least, plain, most} {
			values = append(values, s.newBuilder(seeded(0)).ofBranch(branch, size))
		}
		own := base
		if own == nil || !s.accepts(branch, own) || own.Kind == jsontree.Array && len(own.Items) == 0 {
			own = s.newBuilder(seeded(0)).ofBranch(branch, plain)
		}
		switch {
		case own == nil:
		case own.Kind == jsontree.Array:
			values = append(values, s.arrayEdges(branch, own, seen)...)
		default:
			values = append(values, s.objectEdges(branch, own, seen)...)
		}
	}
	return s.accepted(schema, values)
}

// innerEdges is edges for a part. A part that has been entered before gives one ordinary value.
func (s *Schema) innerEdges(schema, base *value, seen map[*value]bool) []*value {
	if seen[schema] {
		return s.accepted(schema, []*value{s.build(schema, plain, seeded(0))})
	}
	seen[schema] = true
	return s.edges(schema, base, seen)
}

func (s *Schema) arrayEdges(branch, base *value, seen map[*value]bool) (values []*value) {
	for i, item := range base.Items {
		schema := itemSchema(branch, i)
		if i > 0 && schema == itemSchema(branch, i-1) {
			break
		}
		for _, edge := range s.innerEdges(schema, item, seen) {
			changed := slices.Clone(base.Items)
			changed[i] = edge
			values = append(values, jsontree.NewArray(changed...))
		}
	}
	return values
}

func (s *Schema) objectEdges(branch, base *value, seen map[*value]bool) (values []*value) {
	properties := branch.GetMembers("properties")
	if properties == nil && len(base.Members) > 0 { // It is a map.
		entry := base.Members[0]
		properties = []jsontree.Member{{Key: entry.Key, Value: s.propertySchema(branch, entry.Key)}}
		for _, key := range s.edges(keySchema(branch), nil, seen) {
			values = append(values, with(with(base, entry.Key, nil), key.Text, entry.Value))
		}
	}
	for _, p := range properties {
		values = append(values, with(base, p.Key, nil))
		for _, edge := range s.innerEdges(p.Value, base.Get(p.Key), seen) {
			changed := with(base, p.Key, edge)
			if _, high := counts(branch, "Properties"); len(changed.Members) > high {
				changed = withoutOneOptional(branch, changed)
			}
			values = append(values, changed)
		}
	}
	return values
}

// withoutOneOptional makes room for the last property of an object.
func withoutOneOptional(branch, object *value) *value {
	for _, m := range object.Members {
		if !branch.Get("required").Holds(m.Key) {
			return with(object, m.Key, nil)
		}
	}
	return nil
}
