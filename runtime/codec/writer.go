package codec

import (
	"math"
	"sync"

	"github.com/toolgen/toolgen/internal/wire"
)

// Writer encodes one result as encoding/json would, with no HTML escaping.
//
// Every value is written with a comma after it, and closing a container takes
// back the last one. No write returns an error: the first fault is kept.
type Writer struct {
	buf      []byte
	depth    int
	keys     int // held by the open maps
	fault    *wire.Note
	tag      string // the discriminator that the next object starts with
	content  any
	fallback wire.Fallback
	results  block

	maxBytes int
	done     <-chan struct{}
	checkAt  int // the length past which to look at those two; -1 after a fault
}

var writers = sync.Pool{New: func() any { return new(Writer) }}

// Encode is for the dispatcher, not for generated code. It puts what write wrote in out, or returns write's error.
func Encode(out *wire.Output, fallback wire.Fallback, write func(*Writer) error) error {
	w, _ := writers.Get().(*Writer)
	w.fallback, w.maxBytes, w.done, w.checkAt = fallback, out.MaxBytes, out.Done, checkEvery
	err := write(w)
	w.fits(0)
	out.Content, out.Fault = w.content, w.fault
	if err == nil && w.fault == nil && len(w.buf) > 0 {
		out.JSON = w.results.cloneBytes(w.buf[:len(w.buf)-1])
	}
	if w.buf = w.buf[:0]; w.fault != nil || w.content != nil || cap(w.buf) > pooledBytes {
		*w = Writer{}
	}
	writers.Put(w)
	return err
}

func (w *Writer) begin(opener byte) bool {
	if !w.descend() {
		return false
	}
	w.buf = append(w.buf, opener)
	return true
}

func (w *Writer) end(closer byte) {
	w.depth--
	if last := &w.buf[len(w.buf)-1]; *last == ',' {
		*last = closer
	} else {
		w.buf = append(w.buf, closer)
	}
	w.buf = append(w.buf, ',')
}

// BeginObject starts an object, and reports false if the result has already failed.
func (w *Writer) BeginObject() bool {
	if w.depth <= suspiciousDepth && len(w.buf) <= w.checkAt && w.tag == "" { // the usual case of what follows
		w.depth++
		w.buf = append(w.buf, '{')
		return true
	}
	ok := w.begin('{')
	if w.tag != "" {
		w.buf, w.tag = append(append(w.buf, w.tag...), ','), ""
	}
	return ok
}

// EndObject ends the object that BeginObject started.
func (w *Writer) EndObject() { w.end('}') }

// Key writes a property's name, given with its quotes and colon.
func (w *Writer) Key(key string) {
	// Storing only the new length spares a write barrier, which is slow while the collector runs.
	if buf := append(w.buf, key...); cap(buf) == cap(w.buf) { //nolint:gocritic // Both branches assign it.
		w.buf = w.buf[:len(buf)]
	} else {
		w.buf = buf
	}
}

// Member is Key, and returns w for the value.
func (w *Writer) Member(key string) *Writer {
	w.Key(key)
	return w
}

// Tag makes the next object start with a discriminator, given as JSON.
func (w *Writer) Tag(member string) { w.tag = member }

// Array writes an array, by calling write for each of n items.
func (w *Writer) Array(n int, write func(i int)) {
	if w.begin('[') {
		for i := 0; i < n && w.proceeds(); i++ {
			write(i)
		}
		w.end(']')
	}
}

// Null writes null.
func (w *Writer) Null() { w.buf = append(w.buf, "null,"...) }

// Bool writes a boolean.
func (w *Writer) Bool(v bool) {
	// Unlike a string, single bytes are appended with no write barrier.
	if v {
		w.buf = append(w.buf, 't', 'r', 'u', 'e', ',')
	} else {
		w.buf = append(w.buf, 'f', 'a', 'l', 's', 'e', ',')
	}
}

// window is room for one short value. A word fits at any uint8, so that its stores need no bounds checks.
type window [math.MaxUint8 + 1 + wordBytes]byte

// window returns the bytes after the buffer's end, to be filled and then taken with endValue.
func (w *Writer) window() *window {
	if cap(w.buf)-len(w.buf) < len(window{}) {
		w.buf = append(w.buf, make([]byte, len(window{}))...)[:len(w.buf)]
	}
	return (*window)(w.buf[len(w.buf) : len(w.buf)+len(window{})])
}

// endValue takes the first n bytes of the window, and a comma.
func (w *Writer) endValue(out *window, n uint8) {
	out[n] = ','
	w.buf = w.buf[:len(w.buf)+int(n)+1]
}

// Quoted writes, inside a string, the scalar that write writes.
func (w *Writer) Quoted(write func()) {
	start := len(w.buf)
	if write(); w.fault != nil {
		return
	}
	value := string(w.buf[start : len(w.buf)-1])
	w.buf = w.buf[:start]
	w.String(value)
}

// Content makes a tool.Content the result, in place of JSON.
func (w *Writer) Content(content any) { w.content = content }

// NoVariant fails the result, for a union that holds a type outside its oneOf directive.
func (w *Writer) NoVariant() {
	w.fail("it holds a value that is none of its union's types", nil)
}
