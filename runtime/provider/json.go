package provider

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

type value = jsontree.Value

func field(key string, v *value) jsontree.Member { return jsontree.Member{Key: key, Value: v} }

func text(key, s string) jsontree.Member { return field(key, jsontree.NewString(s)) }

// optional is a field that object leaves out if s is empty.
func optional(key, s string) jsontree.Member {
	if s == "" {
		return field(key, nil)
	}
	return text(key, s)
}

// object makes a JSON object of the fields that have a value.
func object(fields ...jsontree.Member) *value {
	v := jsontree.NewObject()
	v.Members = slices.DeleteFunc(fields, func(m jsontree.Member) bool { return m.Value == nil })
	return v
}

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

func texts(list []string) *value {
	array := jsontree.NewArray()
	for _, s := range list {
		array.Items = append(array.Items, jsontree.NewString(s))
	}
	return array
}

// holds reports whether v is the string s, or an array with s in it.
func holds(v *value, s string) bool {
	if is(v, jsontree.String) {
		return v.Text == s
	}
	return slices.ContainsFunc(items(v), func(item *value) bool { return holds(item, s) })
}

func isScalar(v *value) bool { return v.Kind != jsontree.Array && v.Kind != jsontree.Object }

func all(values []*value, ok func(*value) bool) bool {
	return !slices.ContainsFunc(values, func(v *value) bool { return !ok(v) })
}

func integer(n int64) *value { return &value{Kind: jsontree.Number, Text: strconv.FormatInt(n, 10)} }

func is(v *value, kind jsontree.Kind) bool { return v != nil && v.Kind == kind }

func textOf(v *value) string {
	if is(v, jsontree.String) {
		return v.Text
	}
	return ""
}

// first returns the first item of an array, or nil.
func first(v *value) *value {
	if len(items(v)) == 0 {
		return nil
	}
	return v.Items[0]
}

// raw returns the JSON of v, or nil if it is absent.
func raw(v *value) []byte {
	if v == nil {
		return nil
	}
	return v.Append(nil)
}

func encode(values []*value) []json.RawMessage {
	encoded := make([]json.RawMessage, len(values))
	for i, v := range values {
		encoded[i] = raw(v)
	}
	return encoded
}
