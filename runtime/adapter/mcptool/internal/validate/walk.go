package validate

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/internal/wire"
)

// walker applies a rule that a schema leaves unsaid: an object that lists properties, and says nothing
// of others, takes no others. Most servers' schemas are so, and the server drops a misspelt key without a word.
type walker struct {
	path       []string
	problems   []problem
	hugeNumber bool // the validator must not see these arguments
}

func (w *walker) walk(value any, s *shape) {
	switch value := value.(type) {
	case map[string]any:
		closed := s.closed()
		for _, name := range slices.Sorted(maps.Keys(value)) {
			w.path = append(w.path, name)
			property := s.properties[name]
			if property == nil {
				if property = s.others; closed {
					w.report(func() string {
						return suggest.UnknownProperty(name, slices.Sorted(maps.Keys(s.properties)), strconv.Quote)
					})
				}
			}
			w.walk(value[name], property)
			w.path = w.path[:len(w.path)-1]
		}
	case []any:
		s.gather()
		for i, item := range value {
			w.path = append(w.path, strconv.Itoa(i))
			w.walk(item, s.items)
			w.path = w.path[:len(w.path)-1]
		}
	case json.Number:
		if digits(string(value)) > mostDigits {
			w.hugeNumber = true
			w.report(func() string { return hugeNumber })
		}
	}
}

func (w *walker) report(message func() string) {
	if len(w.problems) < mostProblems {
		w.problems = append(w.problems, newProblem(wire.ShownPath(w.path...), message()))
	}
}
