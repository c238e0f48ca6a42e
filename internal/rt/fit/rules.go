package fit

import (
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// rules are the schemas that one value may satisfy. A cut keeps every one of them that the
// value does satisfy, so a schema too many is safe, and no full validation is needed.
type rules struct {
	schemas []*jsontree.Value
	whole   bool // any cut might break one
}

// has reports whether any schema has the keyword, other than as false.
func (r rules) has(keyword string) bool {
	return slices.ContainsFunc(r.schemas, func(s *jsontree.Value) bool {
		v := s.Get(keyword)
		return v != nil && v.Text != "false"
	})
}

// least returns the highest value of a keyword such as minItems, among those that the value's length meets.
func (r rules) least(keyword string, length int) int {
	least := 0
	for _, s := range r.schemas {
		if v := s.Get(keyword); v != nil {
			if n, err := strconv.ParseFloat(v.Text, 64); err == nil && n <= float64(length) {
				least = max(least, int(n))
			}
		}
	}
	return least
}

// item returns the schemas that item i of an array may have to satisfy. Some may be nil.
func (r rules) item(i int) []*jsontree.Value {
	var inner []*jsontree.Value
	for _, s := range r.schemas {
		inner = append(inner, schemas.Item(s, i), s.Get("unevaluatedItems"))
	}
	return inner
}

// member is like item for an object, and reports whether the member must stay. A
// property that a schema declares does, since its absence would mean something else.
func (r rules) member(key string) (inner []*jsontree.Value, required bool) {
	for _, s := range r.schemas {
		if declared := s.Get("properties").Get(key); declared != nil {
			inner, required = append(inner, declared), true
		} else {
			inner = append(inner, s.Get("additionalProperties"), s.Get("unevaluatedProperties"))
		}
		for _, m := range s.GetMembers("patternProperties") {
			inner = append(inner, m.Value)
		}
		required = required || s.Get("required").Holds(key)
		for _, m := range slices.Concat(s.GetMembers("dependentRequired"), s.GetMembers("dependencies")) {
			required = required || m.Value.Holds(key)
		}
	}
	return inner, required
}
