package codec

import (
	"math"
	"strconv"

	"github.com/toolgen/toolgen/internal/wire"
)

// checkEvery is how many bytes are written between two looks at the limit and the context.
const checkEvery = 32 << 10

// A cycle shows as endless depth. The other limits stop one that carries large maps, or
// large values where no size is set, before it fills memory.
const (
	maxResultDepth  = 10_000
	suspiciousDepth = 128
	suspiciousBytes = 64 << 20
	suspiciousKeys  = 1 << 20
)

func (w *Writer) fail(message string, cause error) {
	if w.fault == nil {
		w.fault, w.checkAt = &wire.Note{Message: message, Cause: cause}, -1
	}
}

// proceeds reports whether to write on.
func (w *Writer) proceeds() bool { return len(w.buf) <= w.checkAt || w.check() }

// check looks at the limit and the context now, and reports whether to write on.
func (w *Writer) check() bool {
	if closed(w.done) {
		w.fail("the call ended before it was encoded", nil)
	}
	if !w.fits(0) {
		return false
	}
	if len(w.buf) > checkEvery {
		w.grow(2 * checkEvery)
	}
	w.checkAt = len(w.buf) + checkEvery
	return true
}

// fits reports whether n more bytes may be written, and fails the result if not.
func (w *Writer) fits(n int) bool {
	w.limit(len(w.buf) + n - len(","))
	return w.fault == nil
}

// fitsEntries is fits for a map of n entries, before its keys are gathered: those of all the open maps take some bytes each.
func (w *Writer) fitsEntries(n int) bool {
	w.limit((w.keys + n) * len(`"":0`))
	return w.fault == nil
}

// limit fails a result that will have at least size bytes, if that is too many.
func (w *Writer) limit(size int) {
	if w.maxBytes > 0 && size > w.maxBytes {
		w.fail("it is too large: its JSON is over the limit of "+strconv.Itoa(w.maxBytes)+" bytes", nil)
	}
}

// grow makes room for n more bytes. It doubles, since append would copy a large result five times over.
func (w *Writer) grow(n int) {
	if cap(w.buf)-len(w.buf) >= n {
		return
	}
	size := 2 * min(cap(w.buf), math.MaxInt/4)
	if w.maxBytes > 0 && size > w.maxBytes {
		size = w.maxBytes + 4*checkEvery
	}
	w.buf = append(make([]byte, 0, max(size, len(w.buf)+n+wordBytes)), w.buf...)
}

// descend goes one level down, unless the result has failed.
func (w *Writer) descend() bool {
	if w.depth > suspiciousDepth &&
		(w.depth >= maxResultDepth || w.keys > suspiciousKeys || w.maxBytes == 0 && len(w.buf) > suspiciousBytes) {
		w.fail("it holds a cycle, or nests too deep", nil)
	}
	if !w.proceeds() {
		return false
	}
	w.depth++
	return true
}
