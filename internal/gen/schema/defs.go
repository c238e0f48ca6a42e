package schema

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// Sizes count schemas: each property, item and variant is one.
const (
	// inlineBudget is the size up to which a schema repeats its types in full.
	inlineBudget = 1000
	// worthSharing is the size from which a repeated type goes to $defs, once the budget is passed.
	worthSharing = 16
)

// sharedDefs picks the types for $defs: enough to break every cycle, and those whose repetition would blow the schema up.
func sharedDefs(root *model.Type) map[*model.Def]bool {
	p := planner{shared: map[*model.Def]bool{}, open: map[*model.Def]bool{}, uses: map[*model.Def]int{}, sizes: map[*model.Def]int{}}
	if p.size(root) > inlineBudget {
		p.sizes, p.sharing = map[*model.Def]int{}, true
		p.size(root)
	}
	return p.shared
}

type planner struct {
	shared, open map[*model.Def]bool
	uses, sizes  map[*model.Def]int
	sharing      bool // this is the second pass, which knows the uses
}

func (p *planner) size(t *model.Type) int {
	def := t.EncodedAs().Def
	if def == nil {
		return p.inline(t.EncodedAs())
	}
	if !p.sharing {
		p.uses[def]++
	}
	if p.open[def] {
		p.shared[def] = true
	} else if p.sizes[def] == 0 {
		p.open[def] = true
		p.sizes[def] = p.inline(t.EncodedAs())
		p.open[def] = false
		p.shared[def] = p.shared[def] || p.sharing && p.uses[def] > 1 && p.sizes[def] >= worthSharing
	}
	if p.shared[def] && (p.sharing || p.open[def]) {
		return 1
	}
	return p.sizes[def]
}

func (p *planner) inline(t *model.Type) int {
	size := 1
	for _, child := range t.Children() {
		if t.Kind == model.Union && t.Def.Discriminator != "" {
			size += p.inline(child.EncodedAs()) // With its discriminator, a variant is not the struct that $defs would hold.
		} else {
			size += p.size(child)
		}
	}
	return min(size, inlineBudget+1)
}

// uniqueName returns a name that needs no escaping in a $ref, and is not taken.
func uniqueName(name string, taken func(string) bool) string {
	name = strings.Map(func(c rune) rune {
		if c > 'z' {
			return -1
		}
		return c
	}, name)
	name = cmp.Or(name, "Type")
	unique := name
	for n := 2; taken(unique); n++ {
		unique = name + strconv.Itoa(n)
	}
	return unique
}
