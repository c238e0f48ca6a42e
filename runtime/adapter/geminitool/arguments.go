package geminitool

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/tool"
)

// encodeArguments turns back into JSON what the SDK has decoded, unless that is not all that the model wrote.
func encodeArguments(call *genai.FunctionCall) ([]byte, *tool.Error) {
	if len(call.PartialArgs) > 0 || call.WillContinue != nil && *call.WillContinue {
		return []byte("{"), nil // The dispatcher refuses this as cut off.
	}
	refusal := &tool.Error{Kind: tool.KindInvalidArguments, Message: "Invalid arguments for " + call.Name + ". Correct them and call it again:"}
	if path, found := findRounded(call.Args); found {
		refusal.Problems = []tool.Problem{{Path: path, Message: "a number this large loses digits on its way to the tool; send its digits as a string"}}
		return nil, refusal
	}
	arguments, err := json.Marshal(call.Args)
	if err != nil {
		refusal.Problems = []tool.Problem{{Message: "they are not JSON"}}
		return nil, refusal
	}
	return arguments, nil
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
