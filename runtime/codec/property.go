package codec

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/internal/wire"
)

// property reads a key, which may be escaped, misspelt, repeated, unknown or the discriminator.
// It returns the property that the value is for, or deals with the value and returns -1.
func (r *Reader) property(properties []Property, states []presence, tag *tag) int {
	start, first := r.pos, len(r.notes)
	key := r.key()
	if r.broken || r.full() {
		r.skip(lax)
		return -1
	}
	if r.atTop() && r.ignores(key) && (tag.names == nil || key != tag.key) &&
		!slices.ContainsFunc(properties, func(p Property) bool { return p.Name == key }) {
		r.drop(key, start)
		r.under(first, key)
		return -1
	}
	name, i := key, findName(key, len(properties), func(i int) string { return properties[i].Name }, r.options.Repair)
	if i < 0 && r.options.Repair && key != "" {
		i = slices.IndexFunc(properties, func(p Property) bool { return p.JSONName == key })
	}
	isTag := i < 0 && tag.names != nil && (key == tag.key || r.options.Repair && wire.SameName(key, tag.key))
	switch {
	case isTag:
		name = tag.key
	case i >= 0:
		name = properties[i].Name
	}
	switch {
	case !isTag && i < 0:
		if r.atTop() {
			r.undeclared(key)
		}
		r.unknown(key, properties)
		r.skip(lax)
		r.underSent(first, key)
		return -1
	case isTag && tag.seen || i >= 0 && states[i] != unseen:
		r.problem("two keys mean this one property; send it once")
		r.skip(lax)
	default:
		if name != key {
			r.repaired(func() string { return "read the key " + r.sent(quoted(key)) + " as " + quoted(name) })
			if r.recording != notRecording {
				r.replace(start, quote(name)+":")
			}
		}
		if !isTag {
			return i
		}
		tag.seen = true
		r.String(tag.names)
	}
	r.under(first, name)
	return -1
}

// findName returns the index of word among n names. If loosely, it settles for
// the one name that differs only in letter case and separators. Else it returns -1.
func findName(word string, n int, name func(int) string, loosely bool) int {
	for i := range n {
		if name(i) == word {
			return i
		}
	}
	found := -1
	for i := 0; loosely && i < n; i++ {
		if wire.SameName(name(i), word) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

func (r *Reader) unknown(key string, properties []Property) {
	if r.muted() {
		r.problem("")
	} else {
		r.problem(suggest.UnknownProperty(key, lists.Map(r.sendable(properties), func(p Property) string { return p.Name }), quoted))
	}
}
