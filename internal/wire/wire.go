// Package wire holds what passes between package codec and its two drivers,
// the dispatcher and the generator. Released adapters use some of it, so it may only grow.
package wire

// The limits on what one call reports. They keep hostile input from growing a result.
const (
	MaxProblems = 20
	MaxRepairs  = 100
)

// DefaultMaxDepth is how deep arguments may nest unless an option says otherwise.
const DefaultMaxDepth = 128

// The limits on memory, unless an option says otherwise.
const (
	DefaultMaxDecodedBytes = 128 << 20
	DefaultMaxEncodedBytes = 256 << 20
)

// SharedInput is the largest input whose decoded strings may be slices of it. Past it,
// each is a copy: a short string that a tool keeps must not hold a long input in memory.
const SharedInput = 8 << 10

// DurationPattern matches the text of a time.Duration.
const DurationPattern = `^-?([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$`

// ProtoDurationPattern matches the text of a google.protobuf.Duration.
const ProtoDurationPattern = `^-?(0|[1-9][0-9]*)(\.[0-9]{1,9})?s$`

// Options say how to read one call's arguments.
type Options struct {
	MaxDepth        int
	MaxDecodedBytes int // the memory that the values may take, and under WithDefaults the text of the defaults; 0 for no limit
	Repair          bool
	ReadOnly        bool // the tool changes nothing, so "" and "null" may mean absent
	Borrowed        bool // the input may change after it is read, so no decoded string may be a slice of it
	IsOutput        bool // the input is a model's structured output, so no message speaks of a call
	Partial         bool // the outermost object may lack required properties
	Rewrite         Rewrite

	HasSecrets    bool // the input may hold a secret, so no message or path may quote it
	SkipSecrets   bool // each secret is left zero. It is for valid input that needs no repair
	KeepConverted bool // Report.Converted is wanted

	// Secrets, unless it is nil, gets the place of each secret. It is for valid input that needs no repair.
	Secrets *[]Span

	Done <-chan struct{} // reading stops soon after it is closed
	Tool *Tool           // nil turns off the repairs that need it

	Properties *Properties // nil unless some are added or fixed

	// EnumValues returns the values of an enumFrom source. It is asked at most once for each
	// source that the input uses. If it is nil, such a string is checked by its other rules alone.
	EnumValues func(source string) ([]string, error)

	// Long, unless it is nil, gets each string of more than SharedInput bytes that is decoded for the tool.
	Long *[]LongString
}

// Span is a range of bytes in the input.
type Span struct{ Start, End int }

// LongString is a decoded string, and the slice of the input that it was read from, quotes included.
type LongString struct{ Quoted, Value string }

// Tool is what the repairs of the outermost object need to know.
type Tool struct {
	Names  []string // its name and aliases, one of which may stand beside arguments in an envelope
	Ignore []string // the properties to drop, unless the tool declares them

	OuterLevels int // the levels of MaxDepth that are an envelope's, and that a message does not count

	// Declared is for a tool whose decoder takes any object. It returns the properties
	// that the schema names, and whether the schema refuses all others. It is seldom called.
	Declared func() (properties []string, closed bool)
}

// Rewrite asks for the arguments back as JSON. It is for input that is known to be valid.
type Rewrite uint8

// The forms in which arguments can be had back.
const (
	NoRewrite    Rewrite = iota
	Repaired             // with the repairs made, and otherwise as written
	Canonical            // as Repaired, with no needless escape or space, and numbers as an encoder writes them
	WithDefaults         // as Canonical, and with the defaults filled in
)

// MissingProperty is the problem with a required property that is absent.
const MissingProperty = "this required property is missing"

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

	Converted []Converted
	Added     []AddedValue

	// Either of these comes with one problem, so that the arguments are never taken for valid.
	Canceled bool  // Options.Done was closed
	Failure  error // what Options.EnumValues returned
}

// Output is what a tool's call gave. The caller sets MaxBytes and Done beforehand.
type Output struct {
	MaxBytes int             // the most JSON to write; 0 for no limit
	Done     <-chan struct{} // writing stops, with a Fault, soon after it is closed

	JSON    []byte // nil if the tool has no result
	Content any    // a tool.Content, in place of JSON
	Fault   *Note  // why the result could not be encoded
}

// Fallback encodes a value that has no generated encoder.
type Fallback func(value any) ([]byte, error)
