package tokens

import (
	"maps"
	"slices"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Group is the tools that share a //tool:group.
type Group struct {
	Name  string
	Tools []tool.Definition
}

// Groups returns the groups by name. A tool is in each of its own, and may be in none.
func Groups(definitions []tool.Definition) (groups []Group) {
	members := map[string][]tool.Definition{}
	for _, d := range definitions {
		for _, name := range d.Groups {
			members[name] = append(members[name], d)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		groups = append(groups, Group{name, members[name]})
	}
	return groups
}
