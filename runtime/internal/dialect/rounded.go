package dialect

import (
	"math"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/tool"
)

// refuseRounded is for arguments that have been through a float64 on their way.
// It refuses the call if they have a number that may be a rounded integer.
func refuseRounded(call tool.Call) tool.Call {
	arguments, _ := jsontree.Parse(string(call.Arguments)) // The dispatcher refuses what is not JSON, or nests too deep.
	arguments.Walk(func(path []string, v *value) {
		if call.Refusal == nil && v.Kind == jsontree.Number && mayBeRounded(v.Text) {
			call = call.Refuse(tool.Invalid(wire.ShownPath(path...), "a number this large loses digits on its way to the tool; send its digits as a string"))
		}
	})
	return call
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
