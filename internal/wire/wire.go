// Package wire holds what passes between package codec and its two drivers,
// the dispatcher and the generator. Being internal, it is free to change.
package wire

// The limits on what one call reports. They keep hostile input from growing a result.
const (
	MaxProblems = 20
	MaxRepairs  = 100
)

// DefaultMaxDepth is how deep arguments may nest unless an option says otherwise.
const DefaultMaxDepth = 128

// SharedInput is the largest input whose decoded strings may be slices of it. Past it,
// each is a copy: a short string that a tool keeps must not hold a long input in memory.
const SharedInput = 8 << 10

// DurationPattern matches the text of a time.Duration.
const DurationPattern = `^-?([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$`

// Options say how to read one call's arguments.
type Options struct {
	MaxDepth int
	Repair   bool
	ReadOnly bool // the tool changes nothing, so "" may mean absent
	Rewrite  Rewrite
}

// Rewrite asks for the arguments back as JSON. It is for input that is known to be valid.
type Rewrite uint8

// The forms in which arguments can be had back.
const (
	NoRewrite    Rewrite = iota
	Repaired             // compact, with the repairs made
	WithDefaults         // as Repaired, and with the defaults filled in
)

// Note is a problem or a repair.
type Note struct {
	Path      string // a JSON Pointer
	Message   string
	InDefault bool  // it is about a default, and not about what was sent
	Cause     error // what the user's own decoding code returned, if it was that
}

// Report is what reading found, beyond the value.
type Report struct {
	Problems, Repairs         []Note
	MoreProblems, MoreRepairs bool // some were left out
	JSON                      string
}

// Output is what a tool's call gave.
type Output struct {
	JSON    []byte // nil if the tool has no result
	Content any    // a tool.Content, in place of JSON
	Fault   *Note  // why the result could not be encoded
}

// Fallback encodes a value that has no generated encoder.
type Fallback func(value any) ([]byte, error)
