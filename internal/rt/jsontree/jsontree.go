// Package jsontree holds JSON with its key order and the text of its numbers
// intact, for code that rewrites or compares schemas. No call of a tool goes through it.
package jsontree

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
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

// NewBool returns a JSON boolean.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewArray returns a JSON array.
func NewArray(items ...*Value) *Value { return &Value{Kind: Array, Items: items} }

// NewObject returns an empty JSON object.
func NewObject() *Value { return &Value{Kind: Object} }

// Parse reads exactly one JSON value.
func Parse(text string) (*Value, error) {
	// Unmarshal reports trailing text and bounds the depth; the token reader does neither.
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return parse(decoder)
}

func parse(decoder *json.Decoder) (*Value, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case string:
		return NewString(token), nil
	case bool:
		return NewBool(token), nil
	case json.Number:
		return &Value{Kind: Number, Text: token.String()}, nil
	case json.Delim:
		var items []*Value
		for decoder.More() {
			item, err := parse(decoder)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		if _, err := decoder.Token(); err != nil {
			return nil, err
		}
		if token == '[' {
			return NewArray(items...), nil
		}
		object := NewObject()
		for pair := range slices.Chunk(items, 2) {
			object.Members = append(object.Members, Member{pair[0].Text, pair[1]})
		}
		return object, nil
	}
	return &Value{Kind: Null}, nil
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

// GetText returns the Text of the property key, or "".
func (v *Value) GetText(key string) string {
	if value := v.Get(key); value != nil {
		return value.Text
	}
	return ""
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

// String returns compact JSON, with no HTML escaping.
func (v *Value) String() string {
	var out bytes.Buffer
	v.write(&out)
	return out.String()
}

func (v *Value) write(out *bytes.Buffer) {
	switch {
	case v == nil || v.Kind == Null:
		out.WriteString("null")
	case v.Kind == String:
		writeString(out, v.Text)
	case v.Kind == Array:
		out.WriteByte('[')
		for i, item := range v.Items {
			if i > 0 {
				out.WriteByte(',')
			}
			item.write(out)
		}
		out.WriteByte(']')
	case v.Kind == Object:
		out.WriteByte('{')
		for i, m := range v.Members {
			if i > 0 {
				out.WriteByte(',')
			}
			writeString(out, m.Key)
			out.WriteByte(':')
			m.Value.write(out)
		}
		out.WriteByte('}')
	default:
		out.WriteString(v.Text)
	}
}

func writeString(out *bytes.Buffer, s string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // A string always encodes.
	out.Truncate(out.Len() - len("\n"))
}
