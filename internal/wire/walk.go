package wire

import (
	"context"
	"strconv"
	"strings"
)

// Validator is a value with a Validate method.
type Validator interface{ Validate() error }

// Walk is one pass of generated code over the guarded values in a call's arguments.
// The dispatcher sets the fields for what the pass is to do.
type Walk struct {
	Validate func(Validator) // gets each value whose Validate method is to run; it may call Path
	Match    func(value any) // gets a pointer to each value that tool.ApproveWhen applies to

	// With a Context, the approvalWhen functions run, until one fails.
	Context       context.Context
	NeedsApproval bool
	Err           error

	HasSecrets bool         // as in Options
	Prefix     string       // the JSON Pointer of where the pass starts
	Segments   []Segment    // from there to the current value
	Seen       map[any]bool // pointers to the values that may be in a cycle
}

// Segment is one step of a path. Text is made of it only for an error, so that a long key is not copied for each value beneath it.
type Segment struct {
	Name  string
	Index int // of an item; otherwise Property or Key
}

// The Index of a Segment that has a Name.
const (
	Property = -1 - iota // a name that the schema has
	Key                  // a map's key, which the model chose
)

// HiddenKey stands in a path for a key that must not be quoted, or whose text is not known.
const HiddenKey = "*"

// Path returns the JSON Pointer of the current value.
func (w *Walk) Path() string {
	var path strings.Builder
	path.WriteString(w.Prefix)
	for _, s := range w.Segments {
		switch {
		case s.Index >= 0:
			s.Name = strconv.Itoa(s.Index)
		case s.Index == Key && w.HasSecrets:
			s.Name = HiddenKey
		}
		path.WriteString(ShownPath(s.Name))
	}
	return path.String()
}

// Converted is a value that a codec's function was given. The arguments hold only what that made of it.
type Converted struct {
	Path string
	Walk func(*Walk)
}
