package codec

import (
	"time"
	"unsafe"
)

// Any writes a dynamic value, which must be of one of the types. It knows plain
// JSON values, and slices and maps of them. It offers any other value to
// generated, which holds the file's own encoders, and then to the fallback.
func (w *Writer) Any(value any, types Types, generated func(*Writer, any) bool) {
	start := len(w.buf)
	switch v := value.(type) {
	case nil:
		w.Null()
	case string:
		w.String(v)
	case float64:
		w.Float64(v)
	case bool:
		w.Bool(v)
	case int:
		w.Int(int64(v))
	case []any:
		w.Array(len(v), func(i int) { w.Any(v[i], AnyType, generated) })
	case map[string]any:
		WriteMap(w, v, func(item *any) { w.Any(*item, AnyType, generated) })
	default:
		// A pointer to an interface can make a cycle that opens no container.
		if w.descend() {
			if !w.plain(value, generated) && !generated(w, value) {
				w.foreign(value)
			}
			w.depth--
		}
	}
	w.checkTypes(start, types)
}

func (w *Writer) plain(value any, generated func(*Writer, any) bool) bool {
	if v, ok := value.([]byte); ok {
		WriteBytes(w, v)
		return true
	}
	return deep(w, value, func(w *Writer, v *string) { w.String(*v) }) ||
		deep(w, value, func(w *Writer, v *any) { w.Any(*v, AnyType, generated) }) ||
		deep(w, value, func(w *Writer, v *float64) { w.Float64(*v) }) || deep(w, value, writeSigned[int]) ||
		nested(w, value, func(w *Writer, v *bool) { w.Bool(*v) }) || nested(w, value, writeSigned[int64]) ||
		nested(w, value, func(w *Writer, v *float32) { w.Float32(*v) }) ||
		WriteAs(w, value, writeSigned[int8]) || WriteAs(w, value, writeSigned[int16]) || WriteAs(w, value, writeSigned[int32]) ||
		WriteAs(w, value, writeUnsigned[uint]) || WriteAs(w, value, writeUnsigned[uint8]) || WriteAs(w, value, writeUnsigned[uint16]) ||
		WriteAs(w, value, writeUnsigned[uint32]) || WriteAs(w, value, writeUnsigned[uint64]) ||
		WriteAs(w, value, func(w *Writer, v *time.Time) { w.Time(*v) }) ||
		WriteAs(w, value, func(w *Writer, v *time.Duration) { w.String(v.String()) })
}

func writeSigned[T integer](w *Writer, v *T) { w.Int(int64(*v)) }

func writeUnsigned[T integer](w *Writer, v *T) { w.Uint(uint64(*v)) }

// deep writes T, and slices and maps of it three levels deep. Without reflection, the depth has to end somewhere.
func deep[T any](w *Writer, value any, write func(*Writer, *T)) bool {
	return WriteAs(w, value, write) ||
		nested(w, value, func(w *Writer, v *[]T) { writeSlice(w, *v, write) }) ||
		nested(w, value, func(w *Writer, v *map[string]T) { WriteMap(w, *v, func(item *T) { write(w, item) }) })
}

// nested writes T, and slices and maps of it two levels deep.
func nested[T any](w *Writer, value any, write func(*Writer, *T)) bool {
	return WriteAs(w, value, write) ||
		WriteAs(w, value, func(w *Writer, v *[]T) { writeSlice(w, *v, write) }) ||
		WriteAs(w, value, func(w *Writer, v *map[string]T) { WriteMap(w, *v, func(item *T) { write(w, item) }) })
}

func writeSlice[T any](w *Writer, items []T, write func(*Writer, *T)) {
	w.Array(len(items), func(i int) { write(w, &items[i]) })
}

func (w *Writer) foreign(value any) {
	// A json.Number and a json.RawMessage are plain JSON too, but cannot be named here.
	switch v := value.(type) {
	case interface {
		String() string
		Float64() (float64, error)
		Int64() (int64, error)
	}:
		w.Number(v.String())
		return
	case jsonMarshaler:
		if holdsNil(value) {
			w.nilMarshaler(v)
		} else {
			w.JSON(v, AnyType)
		}
		return
	}
	if w.fallback == nil {
		w.fail("a dynamic value in it has no encoder; its author can give the result a concrete type, "+
			"or set the option tool.Fallback(json.Marshal)", nil)
		return
	}
	if w.check() {
		data, err := w.fallback(value)
		w.raw(data, err, AnyType)
	}
}

// holdsNil reports whether value is a nil pointer or map, by the data word of the interface.
func holdsNil(value any) bool { return (*[2]unsafe.Pointer)(unsafe.Pointer(&value))[1] == nil }

// nilMarshaler writes null where the method cannot take a nil pointer, as encoding/json
// does. It must try the method, since without reflection a nil map looks the same.
func (w *Writer) nilMarshaler(v jsonMarshaler) {
	defer func() {
		if recover() != nil {
			w.Null()
		}
	}()
	w.JSON(v, AnyType)
}
