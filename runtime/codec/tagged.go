package codec

import "github.com/toolgen/toolgen/internal/wire"

// tag is a union's discriminator, which the variant's own decoder does not know of.
type tag struct {
	key   string
	names *StringRules
	seen  bool
}

func (r *Reader) takeTag() (t tag) {
	if r.tag.names != nil {
		t, r.tag = r.tag, t
	}
	return t
}

// Tagged reads a union whose property key holds one of names, by calling read with that name.
func (r *Reader) Tagged(key string, names *StringRules, read func(name string)) {
	if r.peek() != '{' {
		if !r.unquote(TypeObject, func() { r.Tagged(key, names, read) }) {
			r.mismatch("an object whose " + quoted(key) + " is " + names.describe())
		}
		return
	}
	var name, fault string
	r.lookAhead(func(found string) bool {
		if found != key && (!r.options.Repair || !wire.SameName(found, key)) {
			return true
		}
		first := len(r.notes)
		if name = r.String(names); name == "" && len(r.notes) > first {
			fault = r.notes[len(r.notes)-1].Message
		}
		return false
	})
	if name != "" {
		r.tag = tag{key: key, names: names}
		read(name)
		return
	}
	if fault == "" && !r.muted() {
		fault = wire.MissingProperty + "; expected " + names.describe()
	}
	r.skip(lax)
	if first := len(r.notes); !r.broken {
		r.problem(fault)
		r.under(first, key)
	}
}
