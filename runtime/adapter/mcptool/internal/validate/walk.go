package validate

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// walker applies the rules that a schema leaves unsaid:
//   - An object that lists properties, and says nothing of others, takes no others. Most servers' schemas
//     are so, and the server drops a misspelt key without a word.
//   - Null for an optional property that cannot hold it is absent, which is how strict models leave one out.
type walker struct {
	path        []string
	problems    []problem
	droppedNull bool
	work        float64 // that the validator may do, past what the values so far allow
	costly      bool    // the validator must not see these arguments
}

// How many schemas the validator may apply. It tries each branch of a union in full, so
// that under a recursive schema its work can double with each level, and it cannot be stopped.
const (
	baseWork        = 200_000
	repeatsPerValue = 64 // are not counted, so that neither a long list nor a wide union is refused
)

func (w *walker) read(s *Schema, arguments []byte) (any, error) {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(arguments))
	if err == nil {
		w.walk(value, s.shape())
	}
	return value, err
}

func (w *walker) walk(value any, s *shape) {
	if w.work > baseWork {
		return
	}
	s.gather()
	if w.work += max(0, s.work-repeatsPerValue*s.size); w.work > baseWork || s.work > baseWork {
		w.work, w.costly = baseWork+1, true
		w.report(func() string { return "is nested too deeply to be checked; send something simpler" })
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			w.path = append(w.path, name)
			property := s.properties[name]
			switch {
			case property == nil && s.closed():
				w.report(func() string { return unknown(name, slices.Sorted(maps.Keys(s.properties))) })
			case value[name] == nil && s.dropsNull(name):
				delete(value, name)
				w.droppedNull = true
			}
			if property == nil {
				property = s.others
			}
			w.walk(value[name], property)
			w.path = w.path[:len(w.path)-1]
		}
	case []any:
		for i, item := range value {
			w.path = append(w.path, strconv.Itoa(i))
			w.walk(item, s.items)
			w.path = w.path[:len(w.path)-1]
		}
	case json.Number:
		if isHuge(string(value)) {
			w.costly = true
			w.report(func() string { return hugeNumber })
		}
	}
}

func (w *walker) report(message func() string) {
	if len(w.problems) < mostProblems {
		w.problems = append(w.problems, problem{pointer(w.path), message()})
	}
}

const hugeNumber = "has too many digits, or too large an exponent"

func hasHugeNumber(value any) bool {
	switch value := value.(type) {
	case json.Number:
		return isHuge(string(value))
	case []any:
		return slices.ContainsFunc(value, hasHugeNumber)
	case map[string]any:
		for _, member := range value {
			if hasHugeNumber(member) {
				return true
			}
		}
	}
	return false
}

// isHuge reports a number that the validator, which works in exact fractions, would take long over.
func isHuge(number string) bool {
	const most = 400
	if at := strings.IndexAny(number, "eE"); at >= 0 {
		if exponent, err := strconv.Atoi(number[at+1:]); err != nil || exponent > most || exponent < -most {
			return true
		}
	}
	return len(number) > most
}

func unknown(name string, known []string) string {
	const mostListed = 20
	switch near := suggest.Nearest(name, known); {
	case len(near) > 0:
		for i, name := range near {
			near[i] = strconv.Quote(name)
		}
		return "unknown property; did you mean " + strings.Join(near, " or ") + "?"
	case len(known) <= mostListed:
		return "unknown property; the properties are " + strings.Join(known, ", ")
	}
	return "unknown property"
}
