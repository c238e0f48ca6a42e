package fit

import (
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/pattern"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// reader finds the rules for each value in one schema document.
type reader struct {
	targets  map[*jsontree.Value]*jsontree.Value // of the references resolved so far
	root     *jsontree.Value                     // nil if references cannot be followed
	patterns map[string]*pattern.Matcher         // nil for one that does not compile
	pinned   map[*jsontree.Value]bool            // members that tell the branches of a oneOf apart
}

func newReader(root *jsontree.Value) *reader {
	r := &reader{
		root: root, targets: map[*jsontree.Value]*jsontree.Value{},
		patterns: map[string]*pattern.Matcher{}, pinned: map[*jsontree.Value]bool{},
	}
	schemas.Walk(root, func(s *jsontree.Value) {
		if s != root && s.Get("$id") != nil { // References inside it start from there.
			r.root = nil
		}
	})
	return r
}

func (r *reader) target(s *jsontree.Value) *jsontree.Value {
	target, known := r.targets[s]
	if !known {
		target = schemas.Target(r.root, s)
		r.targets[s] = target
	}
	return target
}

func (r *reader) compile(source string) *pattern.Matcher {
	matcher, known := r.patterns[source]
	if !known {
		matcher, _ = pattern.Compile(source)
		r.patterns[source] = matcher
	}
	return matcher
}

// rules returns the schemas in list, and those that they apply to the same value, which v may satisfy.
func (r *reader) rules(v *jsontree.Value, list []*jsontree.Value) (found rules) {
	schemas.InPlace(r.root, list, func(_ string, s *jsontree.Value) bool {
		if s.Kind != jsontree.Object || r.mismatch(v, s, true) != nil {
			return false
		}
		found.schemas = append(found.schemas, s)
		for _, m := range s.Members {
			switch m.Key {
			case "const", "enum", "not", "if", "$dynamicRef", "$recursiveRef":
				found.whole = true
			case "contains":
				found.whole = found.whole || v.Kind == jsontree.Array
			case "$ref":
				found.whole = found.whole || r.target(s) == nil
			case "oneOf":
				r.oneOf(&found, v, m.Value.Items)
			}
		}
		return true
	})
	return found
}

// oneOf allows cuts only if v cannot come to satisfy a second branch.
func (r *reader) oneOf(found *rules, v *jsontree.Value, branches []*jsontree.Value) {
	possible := 0
	for _, branch := range branches {
		switch cause := r.mismatch(v, branch, true); {
		case cause == nil:
			possible++
		case cause != v:
			r.pinned[cause] = true
		}
	}
	found.whole = found.whole || possible > 1
}

// mismatch looks for a plain reason why v fails s: its type, a missing property, or a member
// such as a tag. It returns that member, or v itself if no cut of v can change the outcome, or nil.
func (r *reader) mismatch(v, s *jsontree.Value, inspectMembers bool) *jsontree.Value {
	const maxReferences = 8 // They may go in a circle.
	for range maxReferences {
		if s == nil {
			break
		}
		if s.Text == "false" || !hasType(v, s.Get("type")) || !inspectMembers && !mayBeListed(v, s) {
			return v
		}
		if v.Kind == jsontree.Object && inspectMembers {
			if cause := r.memberMismatch(v, s); cause != nil {
				return cause
			}
		}
		s = r.target(s)
	}
	return nil
}

func (r *reader) memberMismatch(v, s *jsontree.Value) *jsontree.Value {
	for _, name := range s.GetItems("required") {
		if v.Get(name.Text) == nil {
			return v
		}
	}
	for _, property := range s.GetMembers("properties") {
		if member := v.Get(property.Key); member != nil && r.mismatch(member, property.Value, false) != nil {
			return member
		}
	}
	return nil
}

func hasType(v, types *jsontree.Value) bool {
	return types == nil || types.Holds(v.Kind.String()) || v.Kind == jsontree.Number && types.Holds("integer")
}

// mayBeListed reports false for a string that the const or enum of s leaves out.
func mayBeListed(v, s *jsontree.Value) bool {
	constant, enum := s.Get("const"), s.Get("enum")
	return v.Kind != jsontree.String || (constant == nil || constant.Holds(v.Text)) && (enum == nil || enum.Holds(v.Text))
}
