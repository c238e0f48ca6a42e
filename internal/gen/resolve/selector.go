package resolve

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// selector returns the shortest way to write a field from its struct, and the same for each embedded pointer on the way.
func (r *typeResolver) selector(owner types.Type, m *member) (selector string, pointers []model.EmbeddedPointer) {
	steps := append(slices.Clone(m.via), m.Var)
	spell := func(n int) string {
		text, blocked := r.spellFields(owner, steps[:n], m.index)
		if blocked != nil {
			r.unsupported(blocked.Type(), "is in the unexported field "+blocked.Name()+", which this package cannot reach",
				"export the field, or declare the tool in its package")
		}
		return text
	}
	for i, step := range m.via {
		if isPointerField(step) {
			pointers = append(pointers, model.EmbeddedPointer{Selector: spell(i + 1), Struct: model.Pointee(step.Type())})
		}
	}
	return spell(len(steps)), pointers
}

// shortestSelector returns how to write the last of a chain of fields from owner, or "" if generated code cannot.
func (r *typeResolver) shortestSelector(owner types.Type, fields []*types.Var, index []int) string {
	text, _ := r.spellFields(owner, fields, index)
	return text
}

// spellFields is shortestSelector, and also returns the field that is in the way, if any.
func (r *typeResolver) spellFields(owner types.Type, fields []*types.Var, index []int) (text string, blocked *types.Var) {
	var names []string
	for start := 0; start < len(fields); {
		// Skip as many embedded fields as Go's promotion allows.
		end := len(fields)
		for ; end > start; end-- {
			// An ambiguous name has an index too, and no object.
			found, at, _ := types.LookupFieldOrMethod(owner, true, r.Types, fields[end-1].Name())
			if found != nil && slices.Equal(at, index[start:end]) && model.Visible(fields[end-1], r.Types) {
				break
			}
		}
		if end == start {
			return "", fields[start]
		}
		names, owner, start = append(names, fields[end-1].Name()), fields[end-1].Type(), end
	}
	return strings.Join(names, "."), nil
}
