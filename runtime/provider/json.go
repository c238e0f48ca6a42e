package provider

import (
	"encoding/json"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
)

type value = jsontree.Value

// object makes a JSON object of the fields that have a value.
func object(fields ...jsontree.Member) *value {
	return &value{Kind: jsontree.Object, Members: slices.DeleteFunc(fields, func(m jsontree.Member) bool { return m.Value == nil })}
}

func field(key string, v *value) jsontree.Member { return jsontree.Member{Key: key, Value: v} }

func text(key, s string) jsontree.Member { return field(key, jsontree.NewString(s)) }

func nested(key string, fields ...jsontree.Member) jsontree.Member {
	return field(key, object(fields...))
}

// when is a field that object leaves out unless present is true. So are optional, flag and list, when they are empty.
func when(present bool, key string, v *value) jsontree.Member {
	if !present {
		v = nil
	}
	return field(key, v)
}

func optional(key, s string) jsontree.Member { return when(s != "", key, jsontree.NewString(s)) }

func flag(key string, set bool) jsontree.Member { return when(set, key, jsontree.NewBool(true)) }

func list(key string, items []*value) jsontree.Member {
	return when(len(items) > 0, key, jsontree.NewArray(items...))
}

// first returns the first of some items, or nil.
func first(items []*value) *value {
	if len(items) == 0 {
		return nil
	}
	return items[0]
}

// parse returns nil for what is not JSON.
func parse(source string) *value {
	v, _ := jsontree.Parse(source)
	return v
}

// raw returns the JSON of v, or nil if it is absent.
func raw(v *value) json.RawMessage {
	if v == nil {
		return nil
	}
	return v.Append(nil)
}

// encode never returns nil, so that an empty list is [] as JSON.
func encode(values []*value) []json.RawMessage {
	return append([]json.RawMessage{}, dialect.Map(values, raw)...)
}
