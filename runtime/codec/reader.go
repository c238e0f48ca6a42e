package codec

import (
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/wire"
)

// Reader decodes and validates one call's arguments in a single pass.
//
// No read returns an error. A wrong value is noted and skipped, so that one pass
// finds every problem; after a syntax error every read does nothing.
type Reader struct {
	data   string
	pos    int
	large  bool // the input is past wire.SharedInput
	copies bool // nothing that is returned may be a slice of the input

	options wire.Options
	depth   int  // open arrays and objects
	nesting int  // open strings that hold JSON
	origin  int  // where in the input the innermost of those starts
	filling bool // reading a default
	trying  bool // any problem will be undone
	wrapped bool // checking a value that a wrapper's method will decode

	room      int          // the memory that values may still take
	countedAt int          // one past the start of the last value whose memory is known to be counted
	filled    int          // the text of the defaults that were written out
	steps     uint8        // counts values, so that every 256th looks at the context
	stopped   *wire.Report // why reading was abandoned

	// A note starts with an empty path, and gains a segment as each container
	// around it returns. So a clean call never builds a path.
	notes    []note
	problems int
	repairs  int
	broken   bool

	recording purpose // why repairs are kept as edits
	edits     []edit
	inUnique  bool // rewriting an array that allows no repeats

	blanks     offsets  // the placeholders that their properties refused
	secondPass bool     // reading again, without those
	strays     []string // the outermost keys that may make an envelope
	enums      *callerEnums

	tag        tag         // the discriminator that the next object holds
	properties int         // how many the last object held
	converted  bool        // a value has been through a parser, which may not give equal results for equal text
	ends       map[int]int // where large containers end, learnt by looking ahead
	states     []presence  // of the open objects that have many properties
	onlyFloats bool        // an any holds every number as a float64
	listsNulls bool        // see Revise

	revising *wire.Properties // those that reviseWithProperties has applied already
	scratch  []byte
	kept     block
}

type noteKind uint8

const (
	problemNote noteKind = iota
	syntaxNote
	repairNote
	convertedNote
	addedNote // its message is the value of an added property
)

type note struct {
	wire.Note
	kind     noteKind
	segments []string         // of its path, the innermost first
	walk     func(*wire.Walk) // of a convertedNote
}

// placed returns the note with its path.
func (n note) placed() wire.Note {
	path := slices.Clone(n.segments)
	slices.Reverse(path)
	n.Path = wire.ShownPath(path...) + n.Path
	return n.Note
}

// checkpoint is a state that the reader can return to.
type checkpoint struct{ pos, notes, problems, repairs, edits, room int }

func (r *Reader) checkpoint() checkpoint {
	return checkpoint{r.pos, len(r.notes), r.problems, r.repairs, len(r.edits), r.room}
}

func (r *Reader) rewind(c checkpoint) {
	r.pos, r.problems, r.repairs, r.room, r.broken = c.pos, c.problems, c.repairs, c.room, false
	r.notes, r.edits = r.notes[:c.notes], r.edits[:c.edits]
}

// full reports whether more problems would be left out anyway, so that only the syntax is still worth checking.
func (r *Reader) full() bool { return r.problems > wire.MaxProblems }

// muted reports whether a problem's message would be thrown away, and so is not worth writing.
func (r *Reader) muted() bool { return r.trying || r.full() }

func (r *Reader) problem(message string) { r.refuse(message, nil) }

func (r *Reader) refuse(message string, cause error) {
	if r.broken || r.options.SkipSecrets && !r.trying { // The input is valid, so only a missing secret is at fault.
		return
	}
	if r.problems++; !r.full() {
		r.notes = append(r.notes, note{Note: wire.Note{Message: message, Cause: cause}, kind: problemNote})
	}
}

// halt notes a fault past which nothing can be read.
func (r *Reader) halt(message string) {
	if !r.broken {
		r.broken = true
		r.problems++
		r.notes = append(r.notes, note{Note: wire.Note{Message: message}, kind: syntaxNote})
	}
	r.pos = len(r.data)
}

// expected notes that the value just read, from start, is not what it should be.
func (r *Reader) expected(what string, start int) {
	if r.muted() {
		r.problem("")
		return
	}
	r.problem("expected " + what + ", got " + r.excerpt(start))
}

// mismatch skips a value of the wrong type, and notes it.
func (r *Reader) mismatch(what string) {
	r.peek()
	start := r.pos
	r.skip(lax)
	r.expected(what, start)
}

const excerptBytes = 60

func (r *Reader) excerpt(start int) string {
	return r.sent(wire.Excerpt(r.data[start:r.pos], excerptBytes))
}

// repaired counts a repair, and notes it while there is room.
func (r *Reader) repaired(message func() string) {
	if r.repairs++; r.repairs <= wire.MaxRepairs {
		r.notes = append(r.notes, note{Note: wire.Note{Message: message()}, kind: repairNote})
	}
}

// under puts the notes made since first beneath a property.
func (r *Reader) under(first int, key string) {
	if len(r.notes) > first {
		r.prefix(first, key)
	}
}

// underIndex puts the notes made since first beneath an array item.
func (r *Reader) underIndex(first, index int) {
	if len(r.notes) > first {
		r.prefix(first, strconv.Itoa(index))
	}
}

//go:noinline
func (r *Reader) prefix(first int, segment string) {
	for i := first; i < len(r.notes); i++ {
		r.notes[i].segments = append(r.notes[i].segments, segment)
	}
}

func quoted(s string) string { return wire.Excerpt(quote(wire.Cut(s, 2*excerptBytes)), excerptBytes) }
