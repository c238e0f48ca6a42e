package codec

import (
	"slices"

	"github.com/toolgen/toolgen/internal/wire"
)

// Some clients add properties of their own to the outermost object, and some models wrap it in another.

const nameKey = "name"

func isEnvelopeKey(key string) bool {
	return key == "arguments" || key == "parameters" || key == "input"
}

// atTop reports whether the reader is among the members of the outermost object, and may repair them.
func (r *Reader) atTop() bool { return r.depth == 1 && r.options.Repair && r.options.Tool != nil }

func (r *Reader) ignores(key string) bool { return slices.Contains(r.options.Tool.Ignore, key) }

// undeclared keeps a key that the tool does not declare, if it could be part of an envelope.
func (r *Reader) undeclared(key string) {
	if (isEnvelopeKey(key) || key == nameKey || r.ignores(key)) && !slices.Contains(r.strays, key) {
		r.strays = append(r.strays, key)
	}
}

// drop moves past the value of an ignored property, whose member began at start.
func (r *Reader) drop(key string, start int) {
	r.undeclared(key)
	r.skip(lax)
	r.dropped()
	r.replace(start, "")
}

func (r *Reader) dropped() { r.repaired(func() string { return "dropped a property that is ignored" }) }

// RawObject reads any object, and returns its JSON.
func (r *Reader) RawObject() []byte {
	value, valid := r.capture(forText, r.anyObject)
	if valid && r.hasProperties() {
		value = r.forTool(value)
	}
	r.spend(len(value))
	return []byte(value)
}

func (r *Reader) anyObject() {
	tool := r.options.Tool
	repairs := tool != nil && tool.Declared != nil && r.options.Repair && r.depth == 0
	if !repairs && !r.hasProperties() {
		r.Skip(TypeObject)
		return
	}
	if r.peek() != '{' {
		if !r.unquote(TypeObject, r.anyObject) {
			r.mismatch("an object")
		}
		return
	}
	var seen keySet
	var outer *outerMembers
	if r.hasProperties() {
		outer = r.outerMembers()
	}
	for more := r.open('}'); more; more = r.more('}') {
		before := r.checkpoint()
		start, key := before.pos, r.key()
		if outer != nil && outer.take(r, key, before) {
			continue
		}
		first := len(r.notes)
		declared, closed := true, false
		if repairs && (isEnvelopeKey(key) || key == nameKey || r.ignores(key)) {
			var properties []string
			properties, closed = tool.Declared()
			declared = slices.Contains(properties, key)
		}
		if !declared && r.ignores(key) {
			r.drop(key, start)
		} else {
			if !declared && closed { // To an open schema, an envelope is a valid call.
				r.undeclared(key)
			}
			if !seen.add(key) {
				r.problem(repeatedKey)
			}
			r.skip(strict)
		}
		r.underSent(first, key)
	}
	if outer != nil {
		outer.complete(r)
	}
}

// envelope is an outermost object that only wraps the arguments.
type envelope struct {
	key, arguments string
	named          bool
	ignored        []string
}

// openEnvelope narrows the input to the arguments inside its envelope, if it has one, and returns to before.
func (r *Reader) openEnvelope(before checkpoint) bool {
	if !slices.ContainsFunc(r.strays, isEnvelopeKey) {
		return false
	}
	var e envelope
	if !r.eachMember(r.data[before.pos:], func(key string) bool { return e.add(r, key) }) || e.key == "" {
		return false
	}
	hasName := false
	isObject := r.eachMember(e.arguments, func(key string) bool {
		hasName = hasName || wire.SameName(key, nameKey)
		r.skip(lax)
		return true
	})
	// If the tool has a name property that the inner object lacks, the outer one may be meant for it.
	if !isObject || e.named && !hasName && !slices.Contains(r.strays, nameKey) {
		return false
	}
	r.rewind(before)
	r.repaired(func() string { return "read the object in " + quoted(e.key) + " as the arguments" })
	for _, key := range e.ignored {
		first := len(r.notes)
		r.dropped()
		r.under(first, key)
	}
	r.narrow(e.arguments)
	return true
}

// add reads the value of one member, and reports whether an envelope may have it.
func (e *envelope) add(r *Reader, key string) bool {
	isString := r.peek() == '"'
	start, stray := r.pos, slices.Contains(r.strays, key)
	switch {
	case stray && r.ignores(key):
		e.ignored = append(e.ignored, key)
		r.skip(lax)
	case stray && isEnvelopeKey(key) && e.key == "":
		r.skip(lax)
		e.key, e.arguments = key, r.data[start:r.pos]
	case key == nameKey && isString && !e.named:
		e.named = true
		return slices.Contains(r.options.Tool.Names, r.text())
	default:
		return false
	}
	return true
}

// eachMember has read take each value of the object that text is, or holds as a string.
// It reports whether that is a well-formed object and read always returned true, and leaves the reader as it was.
func (r *Reader) eachMember(text string, read func(key string) bool) (all bool) {
	before := r.checkpoint()
	r.within(text, func() {
		if r.peek() == '"' {
			content, _ := typeInside(r.text())
			r.data, r.pos, r.edits = content, 0, nil
		}
		if all = r.peek() == '{'; all {
			r.members(func(key string) {
				if all = all && read(key); !all {
					r.halt("")
				}
			})
		}
	})
	all = all && !r.broken
	r.rewind(before)
	return all
}
