// Package jsontree holds JSON with its key order and the text of its numbers
// intact, for code that reads, rewrites or compares schemas and results. It links no reflect.
package jsontree

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Kind is the JSON type of a Value.
type Kind uint8

// The JSON types.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String returns the type's name in JSON Schema.
func (k Kind) String() string {
	return [...]string{Null: "null", Bool: "boolean", Number: "number", String: "string", Array: "array", Object: "object"}[k]
}

// KindOf returns the type of the JSON that starts with first.
func KindOf(first byte) Kind {
	switch first {
	case '{':
		return Object
	case '[':
		return Array
	case '"':
		return String
	case 't', 'f':
		return Bool
	case 'n':
		return Null
	}
	return Number
}

// Value is one JSON value. Its readers accept nil, which stands for an absent value.
type Value struct {
	Kind    Kind
	Text    string // a string's content, or a number or boolean as written
	Items   []*Value
	Members []Member
}

// Member is one property of an object.
type Member struct {
	Key   string
	Value *Value
}

// NewString returns a JSON string.
func NewString(s string) *Value { return &Value{Kind: String, Text: s} }

// NewNumber returns the JSON number that is written as text.
func NewNumber(text string) *Value { return &Value{Kind: Number, Text: text} }

// NewInt returns a JSON integer.
func NewInt[T int | int64](n T) *Value { return NewNumber(strconv.FormatInt(int64(n), 10)) }

// NewBool returns a JSON boolean.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewArray returns a JSON array.
func NewArray(items ...*Value) *Value { return &Value{Kind: Array, Items: items} }

// NewObject returns an empty JSON object.
func NewObject() *Value { return &Value{Kind: Object} }

// Is reports whether v is present, and of that kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Holds reports whether v is the string s, or an array with s in it, as "type" and "required" may be.
func (v *Value) Holds(s string) bool {
	isS := func(v *Value) bool { return v.Is(String) && v.Text == s }
	return isS(v) || v != nil && slices.ContainsFunc(v.Items, isS)
}

// Texts returns the Text of each item of an array, or of any other value by itself, as for "type".
func (v *Value) Texts() []string {
	if v == nil || v.Kind == Array {
		return Texts(cmp.Or(v, &absent).Items)
	}
	return []string{v.Text}
}

// HasAny reports whether an object has one of the keys.
func (v *Value) HasAny(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return v.Get(key) != nil })
}

// Get returns the property key of an object, or nil.
func (v *Value) Get(key string) *Value {
	if v != nil {
		for _, m := range v.Members {
			if m.Key == key {
				return m.Value
			}
		}
	}
	return nil
}

// Index is an object's properties as they were at one time, for code that looks up many of them.
type Index struct {
	members []Member
	byKey   map[string]*Value // nil if there are few enough to search
}

// Index returns an index of v's properties, which later changes to v do not reach.
func (v *Value) Index() Index {
	const few = 16
	if len(v.Members) <= few {
		return Index{members: slices.Clone(v.Members)}
	}
	byKey := make(map[string]*Value, len(v.Members))
	for _, m := range slices.Backward(v.Members) {
		byKey[m.Key] = m.Value
	}
	return Index{byKey: byKey}
}

// Get is [Value.Get] in constant time.
func (x Index) Get(key string) *Value {
	if x.byKey != nil {
		return x.byKey[key]
	}
	return (&Value{Members: x.members}).Get(key)
}

// GetText returns the Text of the property key, or "".
func (v *Value) GetText(key string) string { return cmp.Or(v.Get(key), &absent).Text }

// GetItems returns the Items of the property key, or nil.
func (v *Value) GetItems(key string) []*Value { return cmp.Or(v.Get(key), &absent).Items }

// GetMembers returns the Members of the property key, or nil.
func (v *Value) GetMembers(key string) []Member { return cmp.Or(v.Get(key), &absent).Members }

var absent Value

// Texts returns the Text of each value, or nil if there are none.
func Texts(values []*Value) []string {
	return lists.Map(values, func(v *Value) string { return v.Text })
}

// Ensure returns the property key, after making it an empty array or object unless it is of that kind already.
func (v *Value) Ensure(key string, kind Kind) *Value {
	if !v.Get(key).Is(kind) {
		v.Set(key, &Value{Kind: kind})
	}
	return v.Get(key)
}

// Set replaces the property key where it stands, or adds it at the end. It returns v.
func (v *Value) Set(key string, value *Value) *Value {
	for i, m := range v.Members {
		if m.Key == key {
			v.Members[i].Value = value
			return v
		}
	}
	v.Members = append(v.Members, Member{key, value})
	return v
}

// Delete removes the property key, and returns what it held, or nil.
func (v *Value) Delete(key string) *Value {
	old := v.Get(key)
	v.Members = slices.DeleteFunc(v.Members, func(m Member) bool { return m.Key == key })
	return old
}

// Clone returns a copy that shares nothing with v.
func (v *Value) Clone() *Value {
	if v == nil {
		return nil
	}
	clone := &Value{Kind: v.Kind, Text: v.Text, Items: slices.Clone(v.Items), Members: slices.Clone(v.Members)}
	for i, item := range v.Items {
		clone.Items[i] = item.Clone()
	}
	for i, m := range v.Members {
		clone.Members[i].Value = m.Value.Clone()
	}
	return clone
}

// Walk visits v and every value inside it, outer ones first. path has the keys and indexes that lead to it, and is reused.
func (v *Value) Walk(visit func(path []string, inner *Value)) {
	var path []string // It is shared, or each item of a deep array could get a copy.
	var walk func(v *Value, depth int)
	walk = func(v *Value, depth int) {
		visit(path, v)
		for i, item := range v.Items {
			path = append(path[:depth], strconv.Itoa(i))
			walk(item, depth+1)
		}
		for _, m := range v.Members {
			path = append(path[:depth], m.Key)
			walk(m.Value, depth+1)
		}
	}
	if v != nil {
		walk(v, 0)
	}
}
