package codec

import (
	"unsafe"

	"github.com/toolgen/toolgen/internal/wire"
)

// Null reads null if that is the next value, and reports whether it did.
func (r *Reader) Null() bool {
	if r.peek() != 'n' {
		return false
	}
	r.literal("null")
	return true
}

// Wrapped checks that the next value is null or a T, and then hands it to the UnmarshalJSON
// of a type with a wrapper directive, with the repairs made and the defaults filled in.
func Wrapped[T any](r *Reader, v interface{ UnmarshalJSON([]byte) error }, read func(*T)) {
	r.wrapper(v, func() {
		if !r.Null() {
			read(Reserve(r, new(T)))
		}
	})
}

func (r *Reader) wrapper(v interface{ UnmarshalJSON([]byte) error }, check func()) {
	if r.wrapped { // The outermost wrapper's method decodes all that is inside it.
		check()
		return
	}
	r.peek()
	start, problems := r.pos, r.problems
	r.wrapped = true
	value, valid := r.capture(forText, check)
	if valid && r.hasProperties() { // It is the argument struct, with a fields directive.
		value = r.forTool(value)
		r.withoutProperties(func() { value = r.completed(value, check) })
	} else if valid && r.options.Rewrite != wire.WithDefaults {
		value = r.completed(value, check)
	}
	if r.wrapped = false; r.problems > problems || r.broken {
		return
	}
	r.converted = true
	r.poll()
	if err := v.UnmarshalJSON([]byte(value)); err != nil {
		r.rejected(start, err)
	}
}

// completed returns a valid value with its defaults, and with integers in the plain digits that
// encoding/json needs. It is a second read, since the rest of the call is judged without defaults.
func (r *Reader) completed(value string, read func()) string {
	before, rewrite, recording := r.checkpoint(), r.options.Rewrite, r.recording
	r.options.Rewrite, r.recording = wire.WithDefaults, forText
	r.exactly(func() { value = r.within(value, read) })
	r.options.Rewrite, r.recording = rewrite, recording
	if r.problems == before.problems && !r.broken {
		r.rewind(before)
	}
	return value
}

// Nullable reads null or a T into oapi-codegen's Nullable.
func Nullable[T any](r *Reader, v interface {
	Set(value T)
	SetNull()
}, read func(*T),
) {
	var value T
	r.spend(mapBytes + entryBytes(1, int(unsafe.Sizeof(value))+wordBytes)) // It is a map.
	if r.Null() {
		v.SetNull()
		return
	}
	read(&value)
	v.Set(value)
}

// WriteNullable writes oapi-codegen's Nullable. As with its MarshalJSON, one that was never set is T's zero value.
func WriteNullable[T any](w *Writer, v interface {
	Get() (T, error)
	IsNull() bool
}, write func(*T),
) {
	if v.IsNull() {
		w.Null()
		return
	}
	value, _ := v.Get()
	write(&value)
}

// WrapperValue returns a pointer to a copy of what a wrapper holds, or nil.
// status is a bool or an error, and is true or nil if the wrapper holds a value.
func WrapperValue[T any](value T, status any) *T {
	if status == nil || status == true {
		return &value
	}
	return nil
}
