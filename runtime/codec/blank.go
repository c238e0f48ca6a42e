package codec

import "strings"

// A model that has nothing to send for an optional property often sends a placeholder: "" or "null".
// Whether the property can hold one shows only by reading it, which may leave a pointer set.
// So a first pass marks those that were refused, and a second reads the call without them.

const (
	emptyString = `""`
	nullString  = `"null"`
)

// placeholderAt returns the placeholder that text starts with, or "".
func placeholderAt(text string) string {
	for _, placeholder := range [...]string{emptyString, nullString} {
		if strings.HasPrefix(text, placeholder) {
			return placeholder
		}
	}
	return ""
}

// offsets is a set of places in the input.
type offsets []uint64

func (o offsets) has(at int) bool { return at/64 < len(o) && o[at/64]>>(at%64)&1 != 0 }

func (o *offsets) add(at int) {
	for at/64 >= len(*o) {
		*o = append(*o, 0)
	}
	(*o)[at/64] |= 1 << (at % 64)
}

// placeholder deals with a placeholder for a property that may be absent or null, whose member began at start.
func (r *Reader) placeholder(p *Property, text string, start int, read func(name string)) presence {
	// Where null does not come to the same as absent, "null" has two readings.
	twoReadings := text == nullString && (p.ReadsNull || p.Nullable && p.Default != "")
	droppable := r.options.Repair && r.options.ReadOnly && !twoReadings && !p.Required
	at := r.origin + r.pos
	switch {
	case droppable && (text == emptyString && p.NeverBlank || r.blanks.has(at)):
	case droppable && !r.secondPass:
		if r.succeeds(func() { read(p.Name) }) {
			return present
		}
		r.blanks.add(at)
	default:
		problems := r.problems
		if read(p.Name); r.problems > problems && !r.muted() && !r.broken {
			r.notes[len(r.notes)-1].Message += "; " + p.howToSendNothing()
		}
		return present
	}
	r.pos += len(text)
	r.repaired(func() string { return "read " + text + " as absent" })
	r.replace(start, "")
	return blank
}

// howToSendNothing tells null from absent wherever they differ: leaving a property out does not clear it.
func (p *Property) howToSendNothing() string {
	switch {
	case p.Required:
		return "to send no value, write null without quotes"
	case p.Default != "" && (p.Nullable || p.ReadsNull):
		return "write null without quotes for no value, or leave the property out for its default"
	case p.ReadsNull:
		return "write null without quotes to clear it, or leave the property out to leave it unchanged"
	}
	return "to send no value, leave the property out"
}
