package dialect

import (
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

func hasType(s *value, name string) bool { return s.Get("type").Holds(name) }

func isFalse(s *value) bool { return s.Is(jsontree.Bool) && s.Text == "false" }

func isRequired(s *value, property string) bool { return s.Get("required").Holds(property) }

// count returns a keyword of s that is a length or a number of items.
func count(s *value, keyword string) (int, bool) {
	n, err := strconv.Atoi(s.GetText(keyword))
	return n, err == nil && n >= 0
}

// place is a schema, and how it is reached from the root.
type place struct {
	root, schema *value
	path         []string // property names
	owner        *value   // the object, if schema is that of a property
	cycle        bool     // schema refers to one that encloses it
}

// name returns the name of the property, if there is an owner.
func (p place) name() string { return p.path[len(p.path)-1] }

// walk visits the schemas that arguments can meet. A schema with many references
// to it is visited once, or the walk could take exponential time.
func walk(root *value, visit func(place)) {
	open := map[*value]bool{} // false once left
	var enter func(s *value, path []string, owner *value)
	enter = func(s *value, path []string, owner *value) {
		if _, seen := open[s]; seen || s == nil || isFalse(s) {
			return
		}
		open[s] = true
		target := schemas.Target(root, s)
		visit(place{root, s, path, owner, open[target]})
		for _, p := range s.GetMembers("properties") {
			enter(p.Value, append(slices.Clip(path), p.Key), s)
		}
		for _, inner := range otherSubschemas(root, s) {
			enter(inner, path, nil)
		}
		open[s] = false
	}
	enter(root, nil, nil)
}

// otherSubschemas returns the schemas that s leads to other than through a property. Some may be nil.
func otherSubschemas(root, s *value) []*value {
	return slices.Concat(
		[]*value{schemas.Target(root, s), s.Get("items"), s.Get("additionalProperties")},
		s.GetItems("prefixItems"), s.GetItems("anyOf"), s.GetItems("oneOf"), s.GetItems("allOf"))
}

// levels returns how deeply objects nest in s, going once around a cycle.
func levels(root, s *value, known map[*value]int) int {
	if n, ok := known[s]; ok || s == nil {
		return n
	}
	known[s] = 0
	deepest := 0
	for _, p := range s.GetMembers("properties") {
		deepest = max(deepest, levels(root, p.Value, known))
	}
	for _, inner := range otherSubschemas(root, s) {
		deepest = max(deepest, levels(root, inner, known))
	}
	if hasType(s, "object") {
		deepest++
	}
	known[s] = deepest
	return deepest
}
