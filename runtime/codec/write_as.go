package codec

import (
	"slices"
	"strings"
	"unsafe"
)

// WriteAs writes value, and reports true, if it is a T, a pointer to one, or a slice or map of those.
//
// A file calls it for each of its types, and the compiler copies it as often. So it only finds
// where the values are, and leaves the writing to code that does not depend on T.
func WriteAs[T any](w *Writer, value any, write func(*Writer, *T)) bool {
	// A *T and an unsafe.Pointer are passed in the same way.
	u := untyped{w, *(*func(*Writer, unsafe.Pointer))(unsafe.Pointer(&write)), unsafe.Sizeof(*new(T))}
	switch v := value.(type) {
	case *T:
		u.pointer(unsafe.Pointer(v))
	case []T:
		u.values(unsafe.Pointer(unsafe.SliceData(v)), len(v))
	case []*T:
		u.pointers(*(*[]unsafe.Pointer)(unsafe.Pointer(&v)))
	case map[string]T:
		entries, items, i := make([]untypedEntry, len(v)), make([]T, len(v)), 0
		for entries[i].key, items[i] = range v {
			entries[i].value = unsafe.Pointer(&items[i])
			i++
		}
		u.entries(entries)
	case map[string]*T:
		entries, i := make([]untypedEntry, len(v)), 0
		for key, item := range v {
			entries[i] = untypedEntry{key, unsafe.Pointer(item)}
			i++
		}
		u.entries(entries)
	case T:
		// Every value is an any, so writing one as such would never end.
		if _, isAny := any((*T)(nil)).(*any); isAny {
			return false
		}
		u.pointer(unsafe.Pointer(&v))
	default:
		return false
	}
	return true
}

// untyped writes values of one type, given their addresses. Inlining its methods would undo its purpose.
type untyped struct {
	w     *Writer
	write func(*Writer, unsafe.Pointer)
	size  uintptr
}

type untypedEntry struct {
	key   string
	value unsafe.Pointer
}

//go:noinline
func (u untyped) pointer(value unsafe.Pointer) {
	if value == nil {
		u.w.Null()
	} else {
		u.write(u.w, value)
	}
}

//go:noinline
func (u untyped) values(first unsafe.Pointer, n int) {
	u.w.Array(n, func(i int) { u.write(u.w, unsafe.Add(first, uintptr(i)*u.size)) })
}

//go:noinline
func (u untyped) pointers(values []unsafe.Pointer) {
	u.w.Array(len(values), func(i int) { u.pointer(values[i]) })
}

//go:noinline
func (u untyped) entries(entries []untypedEntry) {
	if !u.w.beginMap(len(entries)) {
		return
	}
	slices.SortFunc(entries, func(a, b untypedEntry) int { return strings.Compare(a.key, b.key) })
	for i := 0; i < len(entries) && u.w.mapKey(entries[i].key); i++ {
		u.pointer(entries[i].value)
	}
	u.w.endMap(len(entries))
}
