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
	HasOneof   bool // some property has a Oneof

	index atomic.Pointer[objectIndex] // made at first use
}

var noProperties ObjectRules

// Property is one property of an object.
type Property struct {
	Name       string
	Required   bool
	Nullable   bool   // null is a value, which leaves the field nil
	ReadsNull  bool   // null is a value, which is read like any other
	NeverBlank bool   // "" is not a value of it, which spares a read-only tool from trying it
	Default    string // JSON, read in place of an absent value

	// For a field of a protobuf message:
	JSONName string // another name for it, which is repaired
	Oneof    string // at most one property of a oneof may be sent

	isAdded bool // by the deployment, so a person must see even its default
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
	if !r.at('{') && r.peek() != '{' {
		r.notObject(rules, read)
		return
	}
	if rules == nil {
		rules = &noProperties
	}
	if r.hasProperties() {
		r.outerObject(rules, read)
		return
	}
	index := rules.index.Load()
	if index == nil {
		index = rules.makeIndex()
	}
	r.step()
	start, width := r.pos, len(rules.Properties)
	if start+1 != r.countedAt {
		r.spend(propertyBytes * width)
	}
	var few [32]presence
	states := few[:]
	if width > len(few) {
		r.states = append(r.states, make([]presence, width)...)
		states = r.states[len(r.states)-width:]
	}
	tag, count := r.takeTag(), 0
	for more := r.open('}'); more; more = r.nextMember() || !r.closes('}') && r.more('}') {
		first := len(r.notes)
		var name string
		var value int
		key, i := findSpelling(index.keys, r.data, r.pos)
		if key != nil && states[i] == unseen && !r.full() {
			value = plainValue(r.data, r.pos+len(key.text), key.takesAll)
		}
		if value > 0 { // the usual case of otherMember
			states[i], name, r.pos = present, key.value, value
		} else if i = r.otherMember(rules.Properties, states, &tag, &count, read); i >= 0 {
			states[i], name = present, rules.Properties[i].Name
		} else {
			continue
		}
		count++
		read(name)
		r.under(first, name)
	}
	if rules.HasOneof && count > 1 {
		r.checkExclusive(rules.Properties, states)
	}
	if count < width && !r.broken {
		r.complete(rules.Properties, index.needed, states, start, read)
	}
	if width > len(few) {
		r.states = r.states[:len(r.states)-width]
	}
	if tag.seen {
		count++
	}
	r.properties = count
}

func (r *Reader) notObject(rules *ObjectRules, read func(name string)) {
	if !r.unquote(TypeObject, func() { r.Object(rules, read) }) {
		r.mismatch("an object")
	}
}

// otherMember reads a key, and returns the property whose value is still to be read.
// If there is none, as for null, it deals with the value and returns -1.
func (r *Reader) otherMember(properties []Property, states []presence, tag *tag, count *int, read func(name string)) int {
	r.step()
	start, first := r.pos, len(r.notes)
	i := r.property(properties, states, tag)
	if i < 0 {
		return -1
	}
	p, c := &properties[i], r.peek()
	switch rest := r.data[r.pos:]; {
	case c == 'n' && p.Nullable:
		r.literal("null")
		states[i] = present
	case c == 'n' && (p.Required || p.ReadsNull), p.Required && !p.Nullable && !p.ReadsNull:
		return i
	case strings.HasPrefix(rest, "null"):
		if r.pos += len("null"); r.listsNulls {
			r.repaired(func() string { return "read null as absent" })
		}
		r.replace(start, "")
		states[i] = blank
	case placeholderAt(rest) != "" && !r.filling:
		states[i] = r.placeholder(p, placeholderAt(rest), start, read)
	default:
		return i
	}
	if states[i] == present {
		*count++
	}
	r.under(first, p.Name)
	return -1
}

// nextMember is the usual case of more, short enough to be inlined.
func (r *Reader) nextMember() bool {
	data, i := r.data, r.pos
	if i < 0 || i >= len(data)-2 || data[i] != ',' {
		return false
	}
	c, next := data[i+1], i+1
	if c == ' ' {
		c, next = data[i+2], i+2
	}
	if c == '"' {
		r.pos = next
	}
	return c == '"'
}

// complete reports the missing properties of the object just read, from start, and reads its defaults.
func (r *Reader) complete(properties []Property, needed []int, states []presence, start int, read func(name string)) {
	for _, i := range needed {
		if states[i] == present {
			continue
		}
		p := &properties[i]
		first := len(r.notes)
		if p.Required && r.options.Partial && r.depth == 0 {
			continue
		}
		if p.Required {
			r.missing(p.Name, start)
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
		limit, filling, copies := r.options.MaxDepth, r.filling, r.copies
		r.copies = false // A string may share the default's text.
		if !filling {
			r.options.MaxDepth, r.filling = r.depth+wire.DefaultMaxDepth, true
		}
		r.depth++ // Its object has closed, and a default that is recursive must still reach the limit.
		value = r.within(value, func() { read(p.Name) })
		r.depth--
		r.options.MaxDepth, r.filling, r.copies = limit, filling, copies
	}
	if r.options.Rewrite == wire.WithDefaults || p.isAdded && r.wantsCanonical() {
		r.filled += len(`,"":`) + len(p.Name) + len(p.Default)
		if limit := r.options.MaxDecodedBytes; limit > 0 && r.filled > limit {
			r.tooLarge()
		}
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
