// Package compat lists the changes between two sets of tool definitions, and
// says which of them break a caller.
//
// An input stays compatible if it accepts every call that it used to accept. An
// output stays compatible if it admits no result that it used to rule out, new
// properties aside, and loses no property. What cannot be shown to be
// compatible counts as breaking. Between lock files, so does a loosened guard.
package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/lock"
)

// Change is one difference between two sets of definitions.
type Change struct {
	// Tool is the tool's current name, or its name in the base if it was removed.
	Tool string
	// Output reports whether the change is to the output schema.
	Output bool
	// Path holds the property names from the schema's root to the change. Array
	// items, map values, union variants and references add nothing to it. It is
	// empty for a change to the root or to the tool itself.
	Path []string
	// Breaking reports whether a caller written against the base may stop working.
	Breaking bool
	// Message says where and what, as in "input events: maximum lowered from 10 to 5".
	Message string
}

// Compare returns the changes from base to current: those of each tool in the
// order of base, then the new tools. Aliases maps former names to current ones.
// Either both are from lock files, or neither is.
//
// A change to an entry of $defs is listed once, at the shortest path that reaches it.
func Compare(base, current []Tool, aliases map[string]string) []Change {
	byName := make(map[string]Tool, len(current))
	for _, tool := range current {
		byName[tool.Name] = tool
	}
	var changes []Change
	compared := map[string]bool{}
	onDemand := isOnDemand(base)
	for _, before := range base {
		after, ok := byName[before.Name]
		if !ok {
			after, ok = byName[aliases[before.Name]]
		}
		if !ok && onDemand && isOnDemandTool(before) {
			continue
		}
		if !ok {
			message := before.subject() + " removed"
			if !before.isSchema() {
				message += " without an alias"
			}
			changes = append(changes, Change{Tool: before.Name, Breaking: true, Message: message})
			continue
		}
		compared[after.Name] = true
		changes = append(changes, compareTool(before, after)...)
	}
	for _, tool := range current {
		switch {
		case compared[tool.Name]:
		case onDemand:
			changes = append(changes, Change{Tool: tool.Name, Message: "not compared, since the baseline offers its tools on demand and does not list this one"})
		case tool.HasScopes:
			changes = append(changes, Change{Tool: tool.Name, Message: tool.subject() + " added, unless the baseline was served to a caller who lacks its scopes"})
		default:
			changes = append(changes, Change{Tool: tool.Name, Message: tool.subject() + " added"})
		}
	}
	return changes
}

func (t Tool) isSchema() bool { return t.entry != nil && strings.HasPrefix(t.Name, lock.SchemaPrefix) }

func (t Tool) subject() string {
	if t.isSchema() {
		return "schema " + strings.TrimPrefix(t.Name, lock.SchemaPrefix)
	}
	return "tool " + t.Name
}

func compareTool(before, after Tool) []Change {
	var changes []Change
	if before.entry != nil {
		changes = slices.Concat(compareEntries(before.entry, after.entry), compareArgumentTypes(before.entry, after), comparePreviews(before.entry.Preview, after))
	}
	for _, text := range compareWording(before.wording, after.wording) {
		changes = append(changes, Change{Message: text})
	}
	input := compareSchemas(before, after, false)
	if changes = append(changes, input.changes...); before.entry != nil {
		changes = append(changes, waitingApprovals(before.entry, after.entry, input.altersCalls)...)
	}
	switch {
	case before.output != nil && after.output != nil:
		changes = append(changes, compareSchemas(before, after, true).changes...)
	case before.output != nil:
		changes = append(changes, Change{Output: true, Breaking: true, Message: "output: schema removed"})
	case after.output != nil:
		message := "output: schema added"
		// The baseline may be from a server that used encoding/json, and its callers may expect null.
		if after.output.requiresCollection(map[*schema]bool{}) {
			message += "; a nil slice or map is sent as [] or {}, and as null only with //tool:nullable"
		}
		changes = append(changes, Change{Output: true, Message: message})
	}
	if before.Name != after.Name {
		// Several tools may have one successor, so each change says which it is about.
		for i := range changes {
			changes[i].Message += fmt.Sprintf(" (for callers of %s)", before.Name)
		}
		renamed := Change{Message: fmt.Sprintf("tool %s is now an alias of %s", before.Name, after.Name)}
		changes = append([]Change{renamed}, changes...)
	}
	for i := range changes {
		changes[i].Tool = after.Name
	}
	return changes
}
