package codec

import (
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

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
func (r *Reader) Object(properties []Property, read func(name string)) {
	if r.peek() != '{' {
		if !r.unquote(TypeObject, func() { r.Object(properties, read) }) {
			r.mismatch("an object")
		}
		return
	}
	var few [32]presence
	states := few[:]
	if len(properties) > len(few) {
		states = make([]presence, len(properties))
	}
	tag, count, next := r.takeTag(), 0, 0
	for more := r.open('}'); more; more = r.nextMember() || r.more('}') {
		start, first := r.pos, len(r.notes)
		i, size := spelledProperty(r.data[start:], properties, states, next)
		if i >= 0 && !r.full() {
			r.pos += size
		} else if i = r.unusualKey(properties, states, &tag); i < 0 {
			continue
		}
		p := &properties[i]
		states[i], next = present, i+1
		count++
		switch c := r.peek(); {
		case c == 'n' && p.Nullable:
			r.literal("null")
		case !p.Required && (c == 'n' || c == '"' && p.NeverBlank) && r.absent(start):
			states[i] = blank
			count--
		default:
			read(p.Name)
		}
		r.under(first, p.Name)
	}
	if count < len(properties) && !r.broken {
		r.complete(properties, states, read)
	}
	if tag.seen {
		count++
	}
	r.properties = count
}

// spelledProperty finds the unseen property whose exact name and colon text starts with,
// and how long those are. It tries next first, since keys mostly come in the schema's order.
func spelledProperty(text string, properties []Property, states []presence, next int) (i, size int) {
	if len(text) < len(`"k":0`) || text[0] != '"' {
		return -1, 0
	}
	text = text[1:]
	for range properties {
		if next >= len(properties) {
			next = 0
		}
		if name := properties[next].Name; name[0] == text[0] && len(name)+len(`": `) <= len(text) {
			if after := text[len(name):]; after[:2] == `":` && states[next] == unseen && text[:len(name)] == name {
				if size = len(name) + len(`"":`); after[2] == ' ' {
					size++
				}
				return next, size
			}
		}
		next++
	}
	return -1, 0
}

// nextMember is the usual case of more, short enough to be inlined.
func (r *Reader) nextMember() bool {
	if strings.HasPrefix(r.data[r.pos:], `, "`) {
		r.pos += len(`, `)
		return true
	}
	return false
}

// unusualKey reads a key that is escaped, spaced from its colon, misspelt, repeated, unknown or the discriminator.
// It returns the property that the value is for, or deals with the value and returns -1.
func (r *Reader) unusualKey(properties []Property, states []presence, tag *tag) int {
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
	found, similar := -1, 0
	for i := range n {
		if name(i) == word {
			return i
		}
		if loosely && wire.SameName(name(i), word) {
			found = i
			similar++
		}
	}
	if similar != 1 {
		return -1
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
