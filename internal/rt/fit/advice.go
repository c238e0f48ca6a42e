package fit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// advice says how a model gets what was cut, and how it avoids making the loss permanent. Each sentence has its own line.
func (w *writer) advice() (lines string) {
	if w.list != nil {
		fewer := "at most " + strconv.Itoa(max(w.listShown, 1)) + " at a time."
		if w.hasCursor {
			lines = "\nThis page's cursor skips the dropped items. Repeat this call, and ask for " + fewer
		} else {
			lines = "\nTo get every item, ask for " + fewer
		}
	}
	if w.cutValue {
		lines += "\nDo not write a cut value back: the rest of it would be lost."
	}
	return lines
}

// noteCut keeps what the advice depends on. The longest list that is not inside another is taken for the page.
func (w *writer) noteCut(v *jsontree.Value, shown int) {
	switch {
	case v.Kind != jsontree.Array || w.inLists > 0:
		w.cutValue = true
	case w.list == nil || len(v.Items) > len(w.list.Items):
		w.list, w.listShown = v, shown
	}
}

// hasCursor looks outside lists for a property that leads to the next page.
func hasCursor(v *jsontree.Value) bool {
	return slices.ContainsFunc(v.Members, func(m jsontree.Member) bool {
		key := strings.ToLower(m.Key)
		named := slices.ContainsFunc([]string{"cursor", "next", "token", "continu", "marker", "after"},
			func(word string) bool { return strings.Contains(key, word) })
		return named && m.Value.Text != "" && m.Value.Kind != jsontree.Bool || hasCursor(m.Value)
	})
}
