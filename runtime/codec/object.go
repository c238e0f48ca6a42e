package codec

import (
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/toolgen/toolgen/internal/wire"
)

// ObjectRules list the properties of an object. A nil *ObjectRules admits only an empty one.
type ObjectRules struct {
	Properties []Property

	keys atomic.Pointer[[]keyWords] // made at first use
}

var noProperties ObjectRules

// Property is one property of an object.
type Property struct {
	Name       string
	Required   bool
	Nullable   bool   // null is a value, which leaves the field nil
	NeverBlank bool   // "" is no value of it, so a read-only tool may take that as absent
	Default    string // JSON, read in place of an absent value
}

type presence uint8

const (
	unseen presence = iota
	blank           // its key came, with a value that means absent
	present
)

// Object reads an object. It calls read once for each property that has a value
// or a default, with the reader at that value.
func (r *Reader) Object(rules *ObjectRules, read func(name string)) {
	if r.peek() != '{' {
		if !r.unquote(TypeObject, func() { r.Object(rules, read) }) {
			r.mismatch("an object")
		}
		return
	}
	if rules == nil {
		rules = &noProperties
	}
	properties, keys := rules.Properties, rules.keys.Load()
	if keys == nil {
		keys = rules.index()
	}
	var few [32]presence
	states := few[:]
	if len(properties) > len(few) {
		states = make([]presence, len(properties))
	}
	tag, count := r.takeTag(), 0
	for more := r.open('}'); more; more = r.nextMember() || r.more('}') {
		first := len(r.notes)
		i, size := plainMember(r.data[r.pos:], *keys, properties)
		if i >= 0 && states[i] == unseen && !r.full() {
			r.pos += size
		} else if i = r.otherMember(properties, states, &tag, &count); i < 0 {
			continue
		}
		states[i] = present
		count++
		name := properties[i].Name
		read(name)
		r.under(first, name)
	}
	if count < len(properties) && !r.broken {
		r.complete(properties, states, read)
	}
	if tag.seen {
		count++
	}
	r.properties = count
}

// otherMember reads a key, and returns the property whose value is still to be read.
// If there is none, as for null, it deals with the value and returns -1.
func (r *Reader) otherMember(properties []Property, states []presence, tag *tag, count *int) int {
	start, first := r.pos, len(r.notes)
	i := r.property(properties, states, tag)
	if i < 0 {
		return -1
	}
	switch p, c := &properties[i], r.peek(); {
	case c == 'n' && p.Nullable:
		r.literal("null")
		states[i] = present
		*count++
	case !p.Required && (c == 'n' || c == '"' && p.NeverBlank) && r.absent(start):
		states[i] = blank
	default:
		return i
	}
	r.under(first, properties[i].Name)
	return -1
}

// nextMember is the usual case of more, short enough to be inlined.
func (r *Reader) nextMember() bool {
	if rest := r.data[r.pos:]; len(rest) > 2 && rest[:2] == ", " && rest[2] == '"' {
		r.pos += 2
		return true
	}
	return false
}

// property reads a key, which may be escaped, misspelt, repeated, unknown or the discriminator.
// It returns the property that the value is for, or deals with the value and returns -1.
func (r *Reader) property(properties []Property, states []presence, tag *tag) int {
	start, first := r.pos, len(r.notes)
	key := r.key()
	if r.broken || r.full() {
		r.skip(lax)
		return -1
	}
	name, i := key, findName(key, len(properties), func(i int) string { return properties[i].Name }, r.options.Repair)
	isTag := i < 0 && tag.names != nil && (key == tag.key || r.options.Repair && wire.SameName(key, tag.key))
	switch {
	case isTag:
		name = tag.key
	case i >= 0:
		name = properties[i].Name
	}
	switch {
	case !isTag && i < 0:
		r.problem(unknownProperty(key, properties))
		r.skip(lax)
	case isTag && tag.seen || i >= 0 && states[i] != unseen:
		r.problem("two keys mean this one property; send it once")
		r.skip(lax)
	default:
		if name != key {
			r.repaired(func() string { return "read the key " + quoted(key) + " as " + quoted(name) })
			r.replace(start, quote(name)+":")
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

func unknownProperty(key string, properties []Property) string {
	if len(properties) == 0 {
		return "unknown property; this object takes none"
	}
	names := make([]string, len(properties))
	for i, p := range properties {
		names[i] = p.Name
	}
	if hint := didYouMean(key, names); hint != "" {
		return "unknown property" + hint
	}
	return "unknown property; the properties are " + list(names, verbatim)
}

// absent moves past a value that stands for none, and drops the member that began at start.
func (r *Reader) absent(start int) bool {
	switch rest := r.data[r.pos:]; {
	case strings.HasPrefix(rest, "null"):
		r.pos += len("null")
	case r.options.Repair && r.options.ReadOnly && strings.HasPrefix(rest, `""`):
		r.pos += len(`""`)
		r.repaired(func() string { return `read "" as absent` })
	default:
		return false
	}
	if n := len(r.edits); n > 0 && r.edits[n-1].start == start {
		r.edits = r.edits[:n-1] // the key's own repair
	}
	r.replace(start, "")
	return true
}

// complete reports the missing properties of the object that just ended, and reads its defaults.
func (r *Reader) complete(properties []Property, states []presence, read func(name string)) {
	for i := range properties {
		p := &properties[i]
		if states[i] == present || !p.Required && p.Default == "" {
			continue
		}
		first := len(r.notes)
		if p.Required {
			r.problem("this required property is missing")
		} else {
			r.fill(p, read)
			for i := first; i < len(r.notes); i++ {
				r.notes[i].InDefault = true
			}
		}
		r.under(first, p.Name)
	}
}

func (r *Reader) fill(p *Property, read func(name string)) {
	value := p.Default
	if !p.Nullable || value != "null" {
		// A default is not the model's input, so its levels have an allowance of their own.
		limit, filling := r.options.MaxDepth, r.filling
		if !filling {
			r.options.MaxDepth, r.filling = r.depth+wire.DefaultMaxDepth, true
		}
		r.depth++ // Its object has closed, and a default that holds itself must still reach the limit.
		value = r.within(value, func() { read(p.Name) })
		r.depth--
		r.options.MaxDepth, r.filling = limit, filling
	}
	if r.options.Rewrite == wire.WithDefaults {
		closer := r.pos - 1
		r.edit(closer, closer, ","+quote(p.Name)+":"+value)
	}
}

// Counted bounds how many properties the object that read reads may hold.
func (r *Reader) Counted(size Range, read func()) {
	r.properties = -1
	read()
	if r.properties >= 0 {
		r.checkProperties(size, r.properties)
	}
}

func (r *Reader) checkProperties(size Range, n int) {
	if !size.holds(n) {
		r.problem("expected an object" + size.describe("property", "properties") + ", got " + strconv.Itoa(n))
	}
}
