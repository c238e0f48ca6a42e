package schemas

import "github.com/toolgen/toolgen/internal/rt/jsontree"

// InPlace visits the schemas that may apply to one value: those in start, and those that they lead to by the
// keywords that JSON Schema calls in-place applicators, such as $ref, anyOf and then. It does not follow "not".
//
// Each is visited once, in the order of the document, with the keyword that led to it: "" for those in start.
// If visit returns false, the walk does not go on from that schema.
func InPlace(root *jsontree.Value, start []*jsontree.Value, visit func(keyword string, s *jsontree.Value) bool) {
	seen := map[*jsontree.Value]bool{}
	var enter func(keyword string, s *jsontree.Value)
	enter = func(keyword string, s *jsontree.Value) {
		if s == nil || seen[s] || s.Kind != jsontree.Object && s.Kind != jsontree.Bool {
			return
		}
		seen[s] = true
		if !visit(keyword, s) {
			return
		}
		for _, m := range s.Members {
			switch m.Key {
			case "$ref":
				enter(m.Key, Target(root, s))
			case "if", "then", "else":
				enter(m.Key, m.Value)
			case "allOf", "anyOf", "oneOf":
				for _, branch := range m.Value.Items {
					enter(m.Key, branch)
				}
			case "dependentSchemas", "dependencies":
				for _, dependent := range m.Value.Members {
					enter(m.Key, dependent.Value)
				}
			}
		}
	}
	for _, s := range start {
		enter("", s)
	}
}

// Applying returns all that [InPlace] would visit.
func Applying(root *jsontree.Value, start ...*jsontree.Value) (found []*jsontree.Value) {
	InPlace(root, start, func(_ string, s *jsontree.Value) bool {
		found = append(found, s)
		return true
	})
	return found
}

// Alternatives is [InPlace] for only the schemas that s refers to or chooses among.
func Alternatives(root, s *jsontree.Value, visit func(*jsontree.Value) bool) {
	InPlace(root, []*jsontree.Value{s}, func(keyword string, s *jsontree.Value) bool {
		return (keyword == "" || keyword == "$ref" || keyword == "anyOf" || keyword == "oneOf") && visit(s)
	})
}
