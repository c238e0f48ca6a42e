package dialect

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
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

// Map converts each element of a list. It returns nil for an empty one, which JSON and the SDKs then leave out.
func Map[From, To any](list []From, convert func(From) To) (converted []To) {
	for _, element := range list {
		converted = append(converted, convert(element))
	}
	return converted
}

type value = jsontree.Value

// object makes a JSON object with one member.
func object(key string, v *value) *value { return jsontree.NewObject().Set(key, v) }

func members(v *value) []jsontree.Member {
	if v == nil {
		return nil
	}
	return v.Members
}

func items(v *value) []*value {
	if v == nil {
		return nil
	}
	return v.Items
}

// keys returns the keys of an object, as a JSON array.
func keys(v *value) *value {
	names := jsontree.NewArray()
	for _, m := range members(v) {
		names.Items = append(names.Items, jsontree.NewString(m.Key))
	}
	return names
}

// holds reports whether v is the string s, or an array with s in it.
func holds(v *value, s string) bool {
	if is(v, jsontree.String) {
		return v.Text == s
	}
	return slices.ContainsFunc(items(v), func(item *value) bool { return holds(item, s) })
}

func isScalar(v *value) bool { return v.Kind != jsontree.Array && v.Kind != jsontree.Object }

func all[T any](values []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(values, func(v T) bool { return !ok(v) })
}

func integer(n int64) *value { return &value{Kind: jsontree.Number, Text: strconv.FormatInt(n, 10)} }

func is(v *value, kind jsontree.Kind) bool { return v != nil && v.Kind == kind }
