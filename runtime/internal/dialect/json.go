package dialect

import (
	"bytes"
	"encoding/json"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Members returns a JSON object for an SDK's map[string]any, with only its top level split. An SDK writes a map
// sorted and would round its numbers, and a strict model writes properties in the order it is shown them.
func Members(object *jsontree.Value) map[string]any {
	if object == nil {
		return nil
	}
	split := make(map[string]any, len(object.Members))
	for _, m := range object.Members {
		split[m.Key] = json.RawMessage(m.Value.Append(nil))
	}
	return split
}

// ComparableArguments evens out key order, spaces and escapes, which change when a client or an SDK encodes a call again.
// Numbers keep their digits, and what is not JSON stays as it is. MCP's signed state covers this text, so it must never change.
func ComparableArguments(arguments []byte) string {
	if json.Valid(arguments) {
		var decoded any
		decoder := json.NewDecoder(bytes.NewReader(arguments))
		decoder.UseNumber()
		_ = decoder.Decode(&decoded) // It is valid, and what has been decoded can be encoded.
		arguments, _ = json.Marshal(decoded)
	}
	if len(arguments) == 0 || string(arguments) == "null" {
		return "{}"
	}
	return string(arguments)
}

// Map converts each element of a list. It returns nil for an empty one, which JSON and the SDKs then leave out.
func Map[From, To any](list []From, convert func(From) To) []To {
	return lists.Map(list, convert)
}

type value = jsontree.Value

// object makes a JSON object with one member.
func object(key string, v *value) *value { return jsontree.NewObject().Set(key, v) }

// keys returns the keys of an object's members, as JSON strings.
func keys(members []jsontree.Member) []*value {
	return Map(members, func(m jsontree.Member) *value { return jsontree.NewString(m.Key) })
}

func isScalar(v *value) bool { return v.Kind != jsontree.Array && v.Kind != jsontree.Object }
