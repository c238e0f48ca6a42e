package validate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
)

// A strict model leaves an optional property out by sending null. Where the property can never hold null, the reader
// drops it. Elsewhere that depends on the branch that a value takes, so the validator's errors say which nulls to drop.

// refusedNulls are members of one object.
type refusedNulls struct {
	object map[string]any
	names  []string
}

// noteNulls finds those of n's errors for a value that are only about its optional members that are null.
func (n *node) noteNulls(value any, level int, invalid *jsonschema.ValidationError) {
	v := n.validator
	object, _ := value.(map[string]any)
	if invalid == nil || object == nil || v.nulls == nil {
		return
	}
	causes := []*jsonschema.ValidationError{invalid}
	if _, ok := invalid.ErrorKind.(*kind.Group); ok {
		causes = invalid.Causes
	}
	mustStay := func(name string) bool {
		v.spend(n.weight)
		return object[name] != nil || !v.listed[name] || slices.Contains(n.Required, name)
	}
	for _, cause := range causes {
		var names []string
		at := cause.InstanceLocation
		if others, ok := cause.ErrorKind.(*kind.AdditionalProperties); ok && len(at) == level {
			names = others.Properties // They may be another branch's.
		} else if len(at) == level+1 && n.Properties[at[level]] != nil {
			names = at[level:]
		}
		if names != nil && !slices.ContainsFunc(names, mustStay) {
			v.nulls[cause] = refusedNulls{object, names}
		}
	}
}

// distance is how far a value is from a schema: the nulls to drop, and the faults that would then be left.
type distance struct{ faults, nulls int }

// dropper deletes nulls by the errors of one validation, which may share their causes.
type dropper struct {
	*validator
	distances map[*jsonschema.ValidationError]distance
	visited   map[*jsonschema.ValidationError]bool
	dropped   bool
}

// dropNulls deletes the nulls that invalid complains of, and reports whether there were any.
func (v *validator) dropNulls(invalid *jsonschema.ValidationError) bool {
	d := dropper{validator: v, distances: map[*jsonschema.ValidationError]distance{}, visited: map[*jsonschema.ValidationError]bool{}}
	d.drop(invalid)
	return d.dropped
}

func (d *dropper) drop(e *jsonschema.ValidationError) {
	if d.spend(1); d.visited[e] {
		return
	}
	d.visited[e] = true
	nulls, ok := d.nulls[e]
	for _, name := range nulls.names {
		delete(nulls.object, name)
		d.dropped = true
	}
	if !ok {
		for _, cause := range d.toMend(e) {
			d.drop(cause)
		}
	}
}

// toMend returns the causes that must go for e to go: all of them, or of a union's the nearest.
func (d *dropper) toMend(e *jsonschema.ValidationError) []*jsonschema.ValidationError {
	switch e.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		return e.Causes
	case *kind.AnyOf, *kind.OneOf, *kind.Contains:
		if len(e.Causes) > 0 {
			return []*jsonschema.ValidationError{slices.MinFunc(e.Causes, func(x, y *jsonschema.ValidationError) int {
				a, b := d.distance(x), d.distance(y)
				return cmp.Or(cmp.Compare(a.faults, b.faults), cmp.Compare(a.nulls, b.nulls))
			})}
		}
	}
	return nil
}

func (d *dropper) distance(e *jsonschema.ValidationError) distance {
	d.spend(1)
	if nulls, ok := d.nulls[e]; ok {
		return distance{nulls: len(nulls.names)}
	}
	if len(e.Causes) == 0 {
		return distance{faults: 1}
	}
	sum, known := d.distances[e]
	if known {
		return sum
	}
	causes := d.toMend(e)
	if causes == nil {
		sum.faults = 1
	}
	for _, cause := range causes {
		const far = 1 << 29 // Shared causes count once for each way to them.
		more := d.distance(cause)
		sum = distance{min(far, sum.faults+more.faults), min(far, sum.nulls+more.nulls)}
	}
	d.distances[e] = sum
	return sum
}

// prune deletes from tree the members that value no longer has, and adds a repair for each. The rest keep their order.
func prune(tree *jsontree.Value, value any, path []string, repairs []wire.Note) []wire.Note {
	switch value := value.(type) {
	case map[string]any:
		tree.Members = slices.DeleteFunc(tree.Members, func(m jsontree.Member) bool {
			member, kept := value[m.Key]
			if kept {
				repairs = prune(m.Value, member, append(path, m.Key), repairs)
			} else if len(repairs) <= wire.MaxRepairs {
				repairs = append(repairs, wire.Note{Path: wire.ShownPath(append(path, m.Key)...), Message: "read null as absent"})
			}
			return !kept
		})
	case []any:
		for i, item := range value {
			repairs = prune(tree.Items[i], item, append(path, strconv.Itoa(i)), repairs)
		}
	}
	return repairs
}
