package codec

import "unsafe"

// WriteOptionalString writes a string property, unless v is nil.
func WriteOptionalString[T ~string](w *Writer, key string, v *T) {
	if v != nil {
		w.Member(key).String(string(*v))
	}
}

// WriteOptionalBool writes a boolean property, unless v is nil.
func WriteOptionalBool[T ~bool](w *Writer, key string, v *T) {
	if v != nil {
		w.Member(key).Bool(bool(*v))
	}
}

// WriteOptionalInt writes an integer property, unless v is nil.
func WriteOptionalInt[T integer](w *Writer, key string, v *T) {
	switch {
	case v == nil:
	case *v < 0:
		w.Member(key).Int(int64(*v))
	default:
		w.Member(key).Uint(uint64(*v))
	}
}

// WriteOptionalFloat writes a number property, unless v is nil.
func WriteOptionalFloat[T ~float32 | ~float64](w *Writer, key string, v *T) {
	switch {
	case v == nil:
	case unsafe.Sizeof(*v) == unsafe.Sizeof(float32(0)):
		w.Member(key).Float32(float32(*v))
	default:
		w.Member(key).Float64(float64(*v))
	}
}
