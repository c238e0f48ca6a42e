package codec

import (
	"strconv"
	"unsafe"

	"github.com/toolgen/toolgen/internal/wire"
)

// What values take beyond their own size, on a 64-bit machine.
const (
	headerBytes   = 16 // of a string or an interface
	propertyBytes = 16 // a guess at one field of a struct whose size is not known
	mapBytes      = 48
	groupSlots    = 8   // a map makes room for this many entries at once
	largestSlot   = 144 // and keeps a larger one behind a pointer
)

// stop abandons the call with one problem. It unwinds to Decode, so that no union or repair can undo it.
func (r *Reader) stop(report *wire.Report, message string) {
	report.Problems = []wire.Note{{Message: message}}
	r.stopped = report
	panic(report)
}

// step counts a value, and polls at every 256th.
func (r *Reader) step() {
	if r.steps++; r.steps == 0 {
		r.poll()
	}
}

// poll stops if the call's context has ended.
//
//go:noinline
func (r *Reader) poll() {
	if closed(r.options.Done) {
		r.stop(&wire.Report{Canceled: true}, "the call ended before its arguments were read")
	}
}

func closed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// spend counts memory toward the limit.
func (r *Reader) spend(bytes int) {
	if r.room -= bytes; r.room < 0 {
		r.tooLarge()
	}
}

//go:noinline
func (r *Reader) tooLarge() {
	r.stop(&wire.Report{}, "the JSON is too large: decoded, and with its defaults, it takes more than the limit of "+
		strconv.Itoa(r.options.MaxDecodedBytes)+" bytes; send fewer or shorter values"+r.phrase(" in each call", ""))
}

// holds notes that the value at pos goes into counted memory of the given size. Object guesses
// the size of any other struct, since a pointer or a union allocates it out of the reader's sight.
func (r *Reader) holds(size int) {
	if size > headerBytes {
		r.countedAt = r.pos + 1
	}
}

// entryBytes is what a map grows by with its nth entry, given the size of a key and a value.
func entryBytes(n, size int) int {
	slot := min(size, largestSlot)
	switch {
	case n == 1:
		return groupSlots*slot + size - slot
	case n <= groupSlots:
		return size - slot
	}
	return size + slot/2
}

// Reserve counts *v, which was allocated for the next value, toward the limit on memory. It returns v.
func Reserve[T any](r *Reader, v *T) *T {
	size := int(unsafe.Sizeof(*v))
	r.spend(size)
	r.peek()
	r.holds(size)
	return v
}
