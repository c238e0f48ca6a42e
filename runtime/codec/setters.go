package codec

// SetTo reads a T into a wrapper such as ogen's OptInt.
func SetTo[T any](v interface{ SetTo(value T) }, read func(*T)) {
	var value T
	read(&value)
	v.SetTo(value)
}

// SetToOrNull reads null or a T into a wrapper such as ogen's OptNilString.
func SetToOrNull[T any](r *Reader, v interface {
	SetTo(value T)
	SetToNull()
}, read func(*T),
) {
	if r.Null() {
		v.SetToNull()
		return
	}
	SetTo(v, read)
}

// WriteHeld writes what a wrapper's Get method gives, or null if it holds nothing.
func WriteHeld[T, Status any](w *Writer, get func() (T, Status), write func(*T)) {
	if value := WrapperValue(get()); value != nil {
		write(value)
	} else {
		w.Null()
	}
}
