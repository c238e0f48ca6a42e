package replies

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/tool"
)

// FromMap returns a call whose arguments an SDK has decoded, with every number
// as a float64. The call is refused if that may not be what the model wrote.
func FromMap(id, name string, arguments map[string]any) tool.Call {
	data, err := json.Marshal(arguments)
	if err != nil {
		return tool.Call{ID: id, Name: name, Refusal: Invalid(name, "", "they are not JSON")}
	}
	tree, _ := jsontree.Parse(string(data)) // If it nests too deep for this, the dispatcher refuses it.
	return tool.Call{ID: id, Name: name, Arguments: data, Refusal: RefuseRounded(name, tree)}
}

// RefuseRounded is for arguments that have been through a float64 on their way. It
// returns nil unless they have a number that may be a rounded integer.
func RefuseRounded(name string, arguments *jsontree.Value) *tool.Error {
	if path, found := findRounded(arguments); found {
		return Invalid(name, path, "a number this large loses digits on its way to the tool; send its digits as a string")
	}
	return nil
}

// Invalid returns a refusal in the words of the dispatcher's own.
func Invalid(name, path, problem string) *tool.Error {
	return &tool.Error{
		Kind:     tool.KindInvalidArguments,
		Message:  "Invalid arguments for " + name + ". Correct them and call it again:",
		Problems: []tool.Problem{{Path: path, Message: problem}},
	}
}

// findRounded returns the JSON Pointer of the first number that may be rounded.
func findRounded(v *jsontree.Value) (string, bool) {
	if v == nil {
		return "", false
	}
	for i, item := range v.Items {
		if path, found := findRounded(item); found {
			return "/" + strconv.Itoa(i) + path, true
		}
	}
	for _, m := range v.Members {
		if path, found := findRounded(m.Value); found {
			return "/" + wire.EscapePointer(m.Key) + path, true
		}
	}
	return "", v.Kind == jsontree.Number && mayBeRounded(v.Text)
}

// mayBeRounded reports whether number is written as a float64 might be, and may have been an integer with more digits
// than that keeps. From 64 to 128 bits it takes a number with few digits for a quantity, and one with many for an ID.
func mayBeRounded(number string) bool {
	const quantityDigits = 10
	f, _ := strconv.ParseFloat(number, 64)
	size := math.Abs(f)
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(size, 'e', -1, 64), "e")
	if size < 1<<53 || size > 1<<128 || size > 1<<64 && len(mantissa) <= quantityDigits+len(".") {
		return false
	}
	return strings.ContainsAny(number, ".eE") || number == strconv.FormatFloat(f, 'f', -1, 64) || number == strconv.FormatFloat(f, 'f', 0, 64)
}
