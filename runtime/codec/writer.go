package codec

import (
	"math"
	"strconv"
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
}

var writers = sync.Pool{New: func() any { return new(Writer) }}

// Encode is the dispatcher's way in, and is not for generated code. It returns what write wrote, or write's error.
func Encode(fallback wire.Fallback, write func(*Writer) error) (wire.Output, error) {
	w, _ := writers.Get().(*Writer)
	w.fallback = fallback
	err := write(w)
	out := wire.Output{Content: w.content, Fault: w.fault}
	if err == nil && w.fault == nil && len(w.buf) > 0 {
		written := w.buf[:len(w.buf)-1]
		json := make([]byte, len(written))
		copy(json, written)
		out.JSON = json
	}
	buf := w.buf[:0]
	*w = Writer{}
	if cap(buf) <= pooledBytes {
		w.buf = buf
	}
	writers.Put(w)
	return out, err
}

func (w *Writer) fail(message string, cause error) {
	if w.fault == nil {
		w.fault = &wire.Note{Message: message, Cause: cause}
	}
}

// A cycle shows as endless depth. The other limits stop one that carries large values or maps before it fills memory.
const (
	maxResultDepth  = 10_000
	suspiciousDepth = 128
	suspiciousBytes = 64 << 20
	suspiciousKeys  = 1 << 20
)

// descend goes one level down, unless the result has failed.
func (w *Writer) descend() bool {
	if w.depth > suspiciousDepth && (w.depth >= maxResultDepth || len(w.buf) > suspiciousBytes || w.keys > suspiciousKeys) {
		w.fail("it holds a cycle, or nests too deep", nil)
	}
	if w.fault != nil {
		return false
	}
	w.depth++
	return true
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
	if last := len(w.buf) - 1; w.buf[last] == ',' {
		w.buf = w.buf[:last]
	}
	w.buf = append(w.buf, closer, ',')
}

// BeginObject starts an object, and reports false if the result has already failed.
func (w *Writer) BeginObject() bool {
	ok := w.begin('{')
	if w.tag != "" {
		w.buf, w.tag = append(append(w.buf, w.tag...), ','), ""
	}
	return ok
}

// EndObject ends the object that BeginObject started.
func (w *Writer) EndObject() { w.end('}') }

// Key writes a property's name, given with its quotes and colon.
func (w *Writer) Key(key string) { w.buf = append(w.buf, key...) }

// Tag makes the next object start with a discriminator, given as JSON.
func (w *Writer) Tag(member string) { w.tag = member }

// Array writes an array, by calling write for each of n items.
func (w *Writer) Array(n int, write func(i int)) {
	if w.begin('[') {
		for i := 0; i < n && w.fault == nil; i++ {
			write(i)
		}
		w.end(']')
	}
}

// Null writes null.
func (w *Writer) Null() { w.buf = append(w.buf, "null,"...) }

// Bool writes a boolean.
func (w *Writer) Bool(v bool) { w.buf = append(strconv.AppendBool(w.buf, v), ',') }

// Int writes a signed integer.
func (w *Writer) Int(v int64) { w.buf = append(strconv.AppendInt(w.buf, v, 10), ',') }

// Uint writes an unsigned integer.
func (w *Writer) Uint(v uint64) { w.buf = append(strconv.AppendUint(w.buf, v, 10), ',') }

// Float32 writes the shortest number that reads back as v.
func (w *Writer) Float32(v float32) {
	size := max(v, -v)
	w.float(float64(v), 32, size != 0 && (size < 1e-6 || size >= 1e21))
}

// Float64 writes the shortest number that reads back as v.
func (w *Writer) Float64(v float64) {
	size := math.Abs(v)
	w.float(v, 64, size != 0 && (size < 1e-6 || size >= 1e21))
}

func (w *Writer) float(v float64, bits int, exponent bool) {
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		w.fail("it holds "+strconv.FormatFloat(v, 'g', -1, bits)+", which JSON cannot carry", nil)
	case exponent:
		w.buf = strconv.AppendFloat(w.buf, v, 'e', -1, bits)
		if n := len(w.buf); string(w.buf[n-4:n-1]) == "e-0" {
			w.buf = append(w.buf[:n-2], w.buf[n-1])
		}
	default:
		w.buf = strconv.AppendFloat(w.buf, v, 'f', -1, bits)
	}
	w.buf = append(w.buf, ',')
}

// String writes a string. Invalid UTF-8 becomes the replacement character.
func (w *Writer) String(v string) { w.buf = append(appendQuoted(w.buf, v), ',') }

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
