package replies

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// FromMap returns a call whose arguments an SDK has decoded, with every number
// as a float64. The call is refused if that may not be what the model wrote.
func FromMap(id, name string, arguments map[string]any) tool.Call {
	call := tool.Call{ID: id, Name: name}
	refuse := func(problem tool.Problem) tool.Call {
		call.Refusal = &tool.Error{
			Kind:     tool.KindInvalidArguments,
			Message:  "Invalid arguments for " + name + ". Correct them and call it again:",
			Problems: []tool.Problem{problem},
		}
		return call
	}
	if path, found := findRounded(arguments); found {
		return refuse(tool.Problem{Path: path, Message: "a number this large loses digits on its way to the tool; send its digits as a string"})
	}
	var err error
	if call.Arguments, err = json.Marshal(arguments); err != nil {
		return refuse(tool.Problem{Message: "they are not JSON"})
	}
	return call
}

var escapePointer = strings.NewReplacer("~", "~0", "/", "~1")

// findRounded returns the JSON Pointer of the first number that a 64-bit integer can hold and a float64 may not have.
func findRounded(value any) (string, bool) {
	switch value := value.(type) {
	case float64:
		return "", math.Abs(value) >= 1<<53 && math.Abs(value) <= 1<<64
	case []any:
		for i, item := range value {
			if path, found := findRounded(item); found {
				return "/" + strconv.Itoa(i) + path, true
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if path, found := findRounded(value[key]); found {
				return "/" + escapePointer.Replace(key) + path, true
			}
		}
	}
	return "", false
}
