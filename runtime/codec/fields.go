package codec

// Fields checks the next value with read, which decodes a struct field by field. It then hands the value to
// the struct's own UnmarshalJSON, with the repairs made and the defaults filled in.
func Fields[T any, P interface {
	*T
	UnmarshalJSON([]byte) error
}](r *Reader, v P, read func(*T)) {
	readFields(r, (*T)(v), v, read)
}

// FieldsWith is [Fields] for a struct whose method only encoding/json can call.
func FieldsWith[T any](r *Reader, v *T, unmarshal func([]byte, any) error, read func(*T)) {
	readFields(r, v, UnmarshalWith(unmarshal, v), read)
}

func readFields[T any](r *Reader, v *T, method interface{ UnmarshalJSON([]byte) error }, read func(*T)) {
	tag := r.tag // The value is read more than once, and a variant holds its discriminator each time.
	check := func() {
		r.tag = tag
		read(Reserve(r, new(T)))
	}
	if !r.options.SkipSecrets {
		r.wrapper(method, check)
		return
	}
	// The method may refuse a value without its secrets. A preview is then given the fields as they were sent.
	var refusal error
	start := r.checkpoint()
	r.wrapper(unmarshalFunc(func(data []byte) error {
		refusal = method.UnmarshalJSON(data)
		return refusal
	}), check)
	if refusal != nil {
		r.rewind(start)
		*v, r.tag = *new(T), tag
		read(v)
	}
}
