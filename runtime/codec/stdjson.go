package codec

// MarshalJSONTo and UnmarshalJSONFrom name types of encoding/json, which links reflect, and which
// only Go 1.27 has. So generated code hands over json.Marshal or json.Unmarshal, which call them.

// Marshaler is a function that serves as a MarshalJSON method.
type Marshaler func() ([]byte, error)

// MarshalJSON calls m.
func (m Marshaler) MarshalJSON() ([]byte, error) { return m() }

// MarshalWith returns the encoding of v by marshal.
func MarshalWith(marshal func(any) ([]byte, error), v any) Marshaler {
	return func() ([]byte, error) { return marshal(v) }
}

// Unmarshaler is a function that serves as an UnmarshalJSON method.
type Unmarshaler func([]byte) error

// UnmarshalJSON calls u.
func (u Unmarshaler) UnmarshalJSON(data []byte) error { return u(data) }

// UnmarshalWith returns the decoding into v by unmarshal.
func UnmarshalWith(unmarshal func([]byte, any) error, v any) Unmarshaler {
	return func(data []byte) error { return unmarshal(data, v) }
}
