package codec

import "unsafe"

// OptionalString writes a string property, unless v is nil.
func OptionalString[T ~string](w *Writer, key string, v *T) {
	if v != nil {
		w.Member(key).String(string(*v))
	}
}

// OptionalBool writes a boolean property, unless v is nil.
func OptionalBool[T ~bool](w *Writer, key string, v *T) {
	if v != nil {
		w.Member(key).Bool(bool(*v))
	}
}

// OptionalInt writes an integer property, unless v is nil.
func OptionalInt[T integer](w *Writer, key string, v *T) {
	switch {
	case v == nil:
	case *v < 0:
		w.Member(key).Int(int64(*v))
	default:
		w.Member(key).Uint(uint64(*v))
	}
}

// OptionalFloat writes a number property, unless v is nil.
func OptionalFloat[T ~float32 | ~float64](w *Writer, key string, v *T) {
	switch {
	case v == nil:
	case unsafe.Sizeof(*v) == unsafe.Sizeof(float32(0)):
		w.Member(key).Float32(float32(*v))
	default:
		w.Member(key).Float64(float64(*v))
	}
}
