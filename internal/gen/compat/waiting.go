package compat

import (
	"slices"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// waitingApprovals says when the approvals that wait during a deployment will be denied after it, by the rules of
// tool.Dispatcher.Resume. That is only a note, since it is safe, and the model can ask again.
func waitingApprovals(before, after *lock.Entry, altersCalls bool) []Change {
	var why string
	switch {
	case !mayAsk(before):
		return nil
	case before.Name != after.Name:
		why = "the tool has another name"
	case !slices.Equal(before.Bound, after.Bound):
		why = "other values are bound"
	case approvedSchema(before) == approvedSchema(after):
		return nil
	case altersCalls:
		why = "the input schema has changed; tool.ResumeCompatible() keeps only those whose arguments are still valid and gain no default"
	default:
		why = "the input schema has changed, unless the dispatcher has tool.ResumeCompatible()"
	}
	return []Change{{Message: "approvals that are waiting will be denied, since " + why}}
}

// approvedSchema returns a text that changes when the digest in a tool.Pending does. The order of properties counts.
func approvedSchema(e *lock.Entry) string {
	root, _ := jsontree.Parse(e.InputSchema) // It was read from a lock file.
	root = schemas.WithoutAnnotations(root)
	schemas.Walk(root, func(s *jsontree.Value) {
		s.Members = slices.DeleteFunc(s.Members, func(m jsontree.Member) bool { return slices.Contains(lock.Keywords, m.Key) })
	})
	schemas.Walk(root, func(s *jsontree.Value) {
		if keys := s.Get("propertyNames"); keys != nil && keys.String() == `{"type":"string"}` { // It was there only to hold those keywords.
			s.Delete("propertyNames")
		}
	})
	return root.String()
}
