package codec

// MarshalJSONTo and UnmarshalJSONFrom name types of encoding/json, which links reflect, and which
// only Go 1.27 has. So generated code hands over json.Marshal or json.Unmarshal, which call them.

// MarshalWith returns a value whose MarshalJSON encodes v with marshal.
func MarshalWith(marshal func(any) ([]byte, error), v any) interface{ MarshalJSON() ([]byte, error) } {
	return marshalFunc(func() ([]byte, error) { return marshal(v) })
}

// UnmarshalWith returns a value whose UnmarshalJSON decodes into v with unmarshal.
func UnmarshalWith(unmarshal func([]byte, any) error, v any) interface{ UnmarshalJSON([]byte) error } {
	return unmarshalFunc(func(data []byte) error { return unmarshal(data, v) })
}

type marshalFunc func() ([]byte, error)

func (f marshalFunc) MarshalJSON() ([]byte, error) { return f() }

type unmarshalFunc func([]byte) error

func (f unmarshalFunc) UnmarshalJSON(data []byte) error { return f(data) }
